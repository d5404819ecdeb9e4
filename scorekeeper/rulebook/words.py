"""Turning table talk into terms: card notation, stems and slang."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import snowballstemmer

from scorekeeper.rummy.cards import RANKS, SUITS

_SLANG = tomllib.loads((Path(__file__).parent / "slang.toml").read_text("utf-8"))
_PLAIN = str.maketrans(
    {"'": "", "’": "", "🃏": " joker ", "★": " joker "}
    | {suit: f" {name} " for suit, name in SUITS.items()}
)
_WORD = re.compile(r"[^\W_]+")
_CARD = re.compile(r"(10|[2-9ajqk])([shcd]?)")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
_PLURAL = re.compile(r"\d+s")  # "7s" is a plural, while "7S" is the seven of spades.
_NAMES = {"a": "ace", "j": "jack", "q": "queen", "k": "king"}
_SUITS = {name[0]: name for name in SUITS.values()}
_NOT_CARDS = re.compile(r"\d\d|aha|ask|ac|ja[ck].*")
# Stemming would confuse the discards with discarding, and "twos wild" with "two wilds".
_PLURALS = {"discards": "pile", "twos": "deuces", "deuces": "deuces"}
_LADDER = "".join(RANKS[1:]).lower() * 2


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    # A stemmer keeps state as it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def words(text: str) -> list[str]:
    """The words of a text in lower case, with card notation spelled out."""
    typed = _WORD.findall(unicodedata.normalize("NFKC", text).translate(_PLAIN))
    lower = [word.lower() for word in typed]
    spelled: list[str] = []
    for at, word in enumerate(lower):
        if not _CARDS.fullmatch(word):
            spelled.append(word)
        elif _PLURAL.fullmatch(typed[at]):
            spelled.append("twos" if word == "2s" else word[:-1])
        elif _is_cards(word, lower[max(at - 1, 0) : at], lower[at + 1 : at + 3]):
            spelled += _spell(word)
        else:
            spelled.append(word)
    return spelled


def _is_cards(word: str, before: list[str], after: list[str]) -> bool:
    if word == "a":  # It is a card in "a 2 3" and "q k a", but not in "add a 2".
        return (
            after in (["2", "3"], ["k", "q"])
            or before in (["a"], ["an"], ["k"], ["the"], ["my"])
            or after[:1] in (["a"], ["of"], *([suit] for suit in _SUITS.values()))
        )
    if word in ("ad", "ah", "as"):  # They are cards in "as 2s 3s", but not in "2s as wilds".
        beside = {f"k{word[1]}", "ac", "ad", "ah", "as"}
        return after[:1] == [f"2{word[1]}"] or not beside.isdisjoint(before + after[:1])
    if word.isdigit() and word not in _LADDER and len(set(word)) > 1:
        return False  # 234 and 777 are cards, but 525 is a score.
    return not _NOT_CARDS.fullmatch(word)


def _spell(notation: str) -> Iterator[str]:
    for rank, suit in _CARD.findall(notation):
        yield _NAMES.get(rank, rank)
        if suit:
            yield _SUITS[suit]


_PHRASES = {
    tuple(map(stem, phrase.split())): tuple(map(stem, term.split()))
    for term, phrases in _SLANG["terms"].items()
    for phrase in phrases.split(",")
}
# This is the length of the longest phrase that begins with each word.
_LONGEST = {phrase[0]: len(phrase) for phrase in sorted(_PHRASES, key=len)}
_FILLER = frozenset(map(stem, _SLANG["filler"].split()))
COMMON = _FILLER.union(map(stem, _SLANG["common"].split()))
_OFF_TOPIC_TEXT = ",".join(_SLANG["off_topic"].values())
_OFF_TOPIC = {tuple(map(stem, phrase.split())) for phrase in _OFF_TOPIC_TEXT.split(",")}
_LONGEST_OFF_TOPIC = {phrase[0]: len(phrase) for phrase in sorted(_OFF_TOPIC, key=len)}
SLANG_WORDS = words(
    " ".join([_SLANG["filler"], _SLANG["common"], *_SLANG["terms"].values(), _OFF_TOPIC_TEXT])
)


def terms(said: list[str]) -> list[str]:
    """Returns the words' stems, with slang translated and filler dropped."""
    stems = tuple(map(stem, said))
    found: list[str] = []
    at = 0
    while at < len(stems):
        size = _LONGEST.get(stems[at], 1)
        while size > 1 and stems[at : at + size] not in _PHRASES:
            size -= 1
        phrase = stems[at : at + size]
        found += _PHRASES.get(phrase, phrase)
        at += size
    return [term for term in found if term not in _FILLER]


def is_off_topic(said: list[str]) -> bool:
    """Whether the words touch on something other than the rules, such as odds or another game."""
    stems = tuple(map(stem, said))
    return any(
        stems[at : at + size] in _OFF_TOPIC
        for at, first in enumerate(stems)
        if first in _LONGEST_OFF_TOPIC
        for size in range(1, _LONGEST_OFF_TOPIC[first] + 1)
    )
