"""Reading cards as people type them."""

import re
import unicodedata
from typing import NamedTuple

from .aces import best_pieces
from .cards import ACE, JOKER, RANK_NAMES, RANKS, SUITS, Card, End, Group, Pile, cards_in, plural
from .faults import AmbiguousCards, Fault, UnreadableCards
from .melds import readings, readings_in_order
from .rules import Rules
from .text import DASHES, listed, quote

MAX_TEXT, MAX_CARDS = 1000, 108

# Typing means the same at every table, so it is read under the most lenient rules.
_ANY = Rules(wrap=True)
_NAMES = {name: rank for rank, name in enumerate(RANK_NAMES)} | {"deuce": 2, "jkr": JOKER}
_PLURALS = {plural(rank): rank for rank in range(14)} | {"deuces": 2}
_RANKS = {rank.lower(): at for at, rank in enumerate(RANKS)} | dict.fromkeys("x*★🃏", JOKER)
_RANKS["t"] = 10
_SUITS = {word: suit for suit, name in SUITS.items() for word in (suit, name, name[:-1], name[0])}
_COUNTS = {word: n for n in range(2, 9) for word in (str(n), RANK_NAMES[n])} | {"pair": 2}
_MARKS: dict[str, End] = {"low": "low", "high": "high"}
_FILLERS = {"and", "of", "the", "an", "one", "-"}

_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict(zip("♤♡♧♢❤☆⭐×’、", "♠♥♣♦♥★★x',", strict=True))
    | dict.fromkeys('()[]"“”', " ")
    | dict.fromkeys("\ufe0e\ufe0f\u200b\ufeff", "")
    | {"&": " and ", "+": " and "}
)
_RANK = "10|[2-9atjqk]"
_CARD = re.compile(rf"({_RANK})([shcd♠♥♣♦]?)|(joker|[x*★🃏])")
_TIMES = re.compile(rf"(?<!\S)(?:({_RANK}) ?[x*] ?([2-4])|([2-4]) ?[x*] ?({_RANK})s?)(?!\S)")
_EXAMPLE = "Type cards like A 2 3, K K K or 7H 8H 9H."


class _Read(NamedTuple):
    cards: list[Card]
    used: int = 1  # how many words they took


def read_cards(text: str, field: str = "") -> Pile:
    """The cards in `text`, in the groups that the player set apart."""
    try:
        return _read_pile(text)
    except Fault as fault:
        fault.field = field
        raise


def _read_pile(text: str) -> Pile:
    if len(text) > MAX_TEXT:
        raise Fault(f"That is too long: cards can take up to {MAX_TEXT:,} characters.")
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = re.sub(r"\.{2,}(?=\s*\w)", "-", text).replace(".", " ").strip()
    if text.lower() in ("none", "nothing", "no cards", "-"):
        return ()
    _refuse_total(text)
    pile = tuple(group for piece in re.split(r"[,;/\r\n]", text) if (group := _read_group(piece)))
    cards = cards_in(pile)
    if len(cards) > MAX_CARDS:
        raise Fault(f"That is {len(cards)} cards, and two decks hold only {MAX_CARDS}.")
    if text and not cards:
        raise UnreadableCards(f"There are no cards in {quote(text)}. {_EXAMPLE}")
    return (cards,) if cards and len(cards) == len(pile) else pile


def _refuse_total(text: str) -> None:
    if not re.fullmatch(r"- ?[0-9]{1,4}|[0-9]{2,3}|0", text) or text == "10":
        return
    cards = _run_together(text.lstrip("- "))
    if not cards:
        raise UnreadableCards(f"There are no such cards as {text}. A total goes in a total field.")
    if text.startswith("-") or not readings(cards, _ANY):
        raise AmbiguousCards(
            f"{quote(text)} could be {listed(f'a {card}' for card in cards)}, or a total of {text}."
            f" Type cards as {' '.join(map(str, cards))}, or use a total field."
        )


def _read_group(piece: str) -> Group:
    typed = piece.replace("-", " - ").split()
    words = [word.lower() for word in typed]
    _refuse_times(" ".join(words))
    cards: list[Card] = []
    at = 0
    while at < len(words):
        word = words[at]
        if word == "-":
            _refuse_range(cards, words, at)
        if word in _FILLERS or _is_article(typed, words, at):
            at += 1
        elif word in _SUITS and cards and not cards[-1].suit:
            _give_suit(cards, _SUITS[word])
            at += 1
        elif word in _MARKS and _marks_last_card(cards, words[at + 1 : at + 3]):
            cards[-1] = cards[-1]._replace(mark=_MARKS[word])
            at += 1
        else:
            read = _read_next(words[at : at + 3], typed[at])
            cards += read.cards
            at += read.used
    return tuple(cards)


def _read_next(words: list[str], typed: str) -> _Read:
    word, after, last = [*words, "", ""][:3]
    if word in _MARKS and len(ace := _read_word(after)) == 1 and ace[0].rank == ACE:
        return _Read([ace[0]._replace(mark=_MARKS[word])], 2)
    if word in _COUNTS and (counted := _read_count(word, last if word == "pair" else after)):
        return _Read(counted, 3 if word == "pair" else 2)
    if word == "jk":
        raise AmbiguousCards(
            f"{quote(typed)} could be a jack and a king, or a joker. Type J K, or joker."
        )
    if cards := _read_word(word):
        return _Read(cards)
    if word in _PLURALS:
        raise UnreadableCards(f"How many {word}? Put the number first, as in three {word}.")
    if word in _MARKS:
        raise UnreadableCards(f"Only an ace can be {word}. Mark it like this: A {word}.")
    if re.fullmatch(r"\d+[shcd♠♥♣♦]?", word):
        raise UnreadableCards(f"{quote(typed)} has no such rank: cards are A, 2 to 10, J, Q and K.")
    if re.fullmatch(rf"({_RANK})[^\W\d]", word):
        raise UnreadableCards(f"{quote(typed)} has no such suit: use S, H, C or D, as in 7H.")
    raise UnreadableCards(f"{quote(typed)} is not a card. {_EXAMPLE}")


def _read_word(word: str) -> list[Card]:
    return [Card(_NAMES[word])] if word in _NAMES else _run_together(word)


def _run_together(word: str) -> list[Card]:
    found = list(_CARD.finditer(word))
    if sum(len(match[0]) for match in found) != len(word):
        return []
    return [Card(_RANKS[m[1] or m[3]], _SUITS.get(m[2], "")) for m in found]


def _read_count(count: str, word: str) -> list[Card]:
    """The cards of `three kings`, or none when `word` is no plural."""
    if word in _PLURALS:
        return [Card(_PLURALS[word])] * _COUNTS[count]
    match = re.fullmatch(rf"({_RANK})('?)s", word)
    if not match:
        return []
    card = Card(_RANKS[match[1]])
    if match[2] or not count.isdigit():
        return [card] * _COUNTS[count]
    if int(count) > 4:
        return []
    many = f"{RANK_NAMES[int(count)]} {plural(card.rank)}"
    raise AmbiguousCards(
        f"“{count} {word}” could be two cards, a {count} and the {card}♠, or {many}."
        f" Type {count} {card}♠, or {many}."
    )


def _is_article(typed: list[str], words: list[str], at: int) -> bool:
    if words[at] != "a" or at + 1 == len(words):
        return False
    before, rest = words[at - 1 : at], words[at + 1 :]
    if rest[0] == "pair" or (rest[0] in _MARKS and rest[1:2] == ["ace"]):
        return True
    if rest[0] in _NAMES and _NAMES[rest[0]] not in (JOKER, ACE):
        return True
    one_card = len(_read_word(rest[0])) == 1 and all(w == "of" or w in _SUITS for w in rest[1:])
    if before == ["and"] and one_card:
        return True
    # The app itself writes an ace and a joker as "A joker", so only the small letter is in doubt.
    if typed[at] == "a" and rest[0] == "joker" and at == 0 and rest[1:2] in ([], ["and"]):
        if rest[2:3] in (["a"], ["an"]):
            return True
        raise AmbiguousCards(
            "“a joker” could be one joker, or an ace and a joker. Type joker, or ace joker."
        )
    return False


def _marks_last_card(cards: list[Card], following: list[str]) -> bool:
    """Whether `low` belongs to the ace before it, and not to a word `ace` after it."""
    if not cards or cards[-1].rank != ACE or cards[-1].mark:
        return False
    return following[:1] != ["ace"] or following[-1] in _MARKS


def _give_suit(cards: list[Card], suit: str) -> None:
    """A suit standing alone belongs to the run, or else the card, just before it."""
    bare = max((at + 1 for at, card in enumerate(cards) if card.suit), default=0)
    bare = max(bare, len(cards) - 2 * 13)
    tail = tuple(cards[bare:])
    runs = [
        piece.start
        for piece in best_pieces(tail, _ANY)
        if piece.stop == len(tail)
        and any(reading.kind == "run" for reading in readings(tail[piece.start :], _ANY))
    ]
    for at in range(bare + min(runs, default=len(tail) - 1), len(cards)):
        if cards[at].rank != JOKER:
            cards[at] = cards[at]._replace(suit=suit)


def _refuse_range(cards: list[Card], words: list[str], at: int) -> None:
    following = _read_word("".join(words[at + 1 : at + 2]))
    chained = "-" in words[max(at - 2, 0) : at] + words[at + 2 : at + 3]
    if not cards or len(following) != 1 or chained or readings_in_order(cards[-3:], _ANY):
        return
    first, last = cards[-1], following[0]
    neighbours = abs(first.rank - last.rank) <= 1 or (first.rank, last.rank) == (13, ACE)
    if not neighbours and JOKER not in (first.rank, last.rank):
        raise AmbiguousCards(
            f"“{first}-{last}” could be two cards, or the whole range from {first} to {last}."
            " Type each card, with spaces."
        )


def _refuse_times(piece: str) -> None:
    for match in _TIMES.finditer(piece):
        rank, count = _RANKS[match[1] or match[4]], int(match[2] or match[3])
        spaces = match[0].count(" ")
        melds = readings_in_order(_run_together(match[0].replace(" ", "")), _ANY)
        if spaces == 2 and (melds or match[0] != piece):
            continue
        if spaces == 0 and any(reading.kind == "run" for reading in melds):
            continue
        many = f"{RANK_NAMES[count]} {plural(rank)}"
        raise AmbiguousCards(
            f"{quote(match[0].upper())} could be a {RANKS[rank]} with a joker and a {count},"
            f" or {many}. Type the word joker, or {many}."
        )
