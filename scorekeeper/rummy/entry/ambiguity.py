"""Refuses typing that could mean two things, with a message that names both."""

import re

from scorekeeper.rummy.card_words import (
    COUNTS,
    NAMES,
    PLURALS,
    RANK,
    SUIT,
    SUIT_WORDS,
    SYMBOLS,
    read_word,
)
from scorekeeper.rummy.cards import ACE, ENDS, JOKER, KING, RANK_NAMES, RANKS, Card, plural
from scorekeeper.rummy.errors import AmbiguousCards, InputError, UnreadableCards
from scorekeeper.rummy.melds import meld_shapes, meld_shapes_in_order
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import listed, quote

from .sums import read_sum

# These rules accept the most runs, and are used to tell what looks like a meld.
LENIENT = Rules(wrap=True)

_TIMES = re.compile(
    rf"(?<!\S)(?:({RANK}){SUIT}? ?[x*] ?([2-9])|([2-9]) ?[x*] ?({RANK})s?)(?!\S)",
)
_WHERE_POINTS_GO = "Points go in a total field, or on their own line under Type."
_SPELLED_NUMBERS = {word for word, rank in NAMES.items() if 2 <= rank <= 10}


def refuse_points(text: str) -> None:
    """Refuses numbers that may be points rather than cards, such as 45 or -5."""
    if re.fullmatch(r"[0-9 +x*×-]+=[0-9 -]+", text):
        read_sum(text)  # If the answer after = is wrong, this says so first.
        raise UnreadableCards(f"{quote(text)} is a sum, not cards. {_WHERE_POINTS_GO}")
    if re.fullmatch(r"- ?[0-9]{1,4}|0", text):
        _refuse_total(text)
    totals = [
        word
        for word in re.findall(r"(?<![^\s,;/+()-])[0-9]{2,3}(?![^\s,;/+()-])", text)
        if word != "10" and not meld_shapes(read_word(word), LENIENT)
    ]
    if totals and re.fullmatch(r"[0-9 ]+([+-][0-9 ]+)+", text):
        _refuse_sum(text)
    if totals:
        _refuse_total(totals[0])
    if minus := re.search(r"(?:^|\s)-\w+|\s- ?[0-9]+$", text):
        raise AmbiguousCards(
            f"{quote(minus[0])} could be a card, or points taken away."
            " Leave out the dash, or put cards left in hand in their own field."
        )
    if aside := re.search(r"\([0-9]\)|(?<![0-9.])[0-9]\.[0-9](?![0-9.])", text):
        raise AmbiguousCards(
            f"{quote(aside[0])} could be cards, or a number. Type each card, with spaces."
        )


def _refuse_total(number: str) -> None:
    cards = read_word(number.lstrip("- "))
    if not cards:
        raise UnreadableCards(f"There are no such cards as {number}. {_WHERE_POINTS_GO}")
    raise AmbiguousCards(
        f"{quote(number)} could be {listed(f'a {card}' for card in cards)}, or a total of {number}."
        f" Type cards as {' '.join(map(str, cards))}. {_WHERE_POINTS_GO}"
    )


def _refuse_sum(text: str) -> None:
    terms = [read_word(number) for number in re.findall(r"[0-9]+", text)]
    try:
        total = read_sum(text).total
    except InputError:
        return
    if not all(terms):
        raise UnreadableCards(f"{quote(text)} is a sum, not cards. {_WHERE_POINTS_GO}")
    count = sum(map(len, terms))
    raise AmbiguousCards(
        f"{quote(text)} could be {RANK_NAMES[count] if count <= 10 else count} cards,"
        f" or {total} points. Type cards with spaces between them. {_WHERE_POINTS_GO}"
    )


def refuse_range(cards: list[Card], words: list[str], at: int) -> None:
    following = read_word("".join(words[at + 1 : at + 2]))
    chained = "-" in words[max(at - 2, 0) : at] + words[at + 2 : at + 3]
    if not cards or len(following) != 1 or chained or meld_shapes_in_order(cards[-3:], LENIENT):
        return
    first, last = cards[-1], following[0]
    neighbours = abs(first.rank - last.rank) <= 1 or (first.rank, last.rank) == (KING, ACE)
    if not neighbours and JOKER not in (first.rank, last.rank):
        raise AmbiguousCards(
            f"“{first}-{last}” could be two cards, or the whole range from {first} to {last}."
            " Type each card, with spaces."
        )


def refuse_times(part: str) -> None:
    """Refuses typing such as “K x3”, where the x could be a joker or mean “times”."""
    for match in _TIMES.finditer(part.replace("×", "x")):
        rank, count = SYMBOLS[match[1] or match[4]], int(match[2] or match[3])
        spaces = match[0].count(" ")
        melds = meld_shapes_in_order(read_word(match[0].replace(" ", "")), LENIENT)
        spaced_out = spaces == 2 and (melds or match[0] != part)
        in_a_run = spaces == 0 and any(shape.kind == "run" for shape in melds)
        if "×" in part or not (spaced_out or in_a_run):
            many = f"{RANK_NAMES[count]} {plural(rank)}"
            raise AmbiguousCards(
                f"{quote(match[0].upper())} could be a {RANKS[rank]} with a joker and a {count},"
                f" or {many}. Type the word joker, or {many}."
            )
    if times := re.search(r"(?<!\S)(?:[x*×][2-9]|[2-9][x*×])(?!\S)|×", part):
        raise AmbiguousCards(
            f"{quote(times[0])} could have a joker in it, or say how many."
            " Type each card, with spaces."
        )


def refuse_count_or_card(word: str, after: str) -> None:
    """Refuses typing such as “three 7”, which could be two cards or three sevens."""
    if word in COUNTS and not word.isdigit() and after in SYMBOLS and after not in ("a", "joker"):
        card = Card(SYMBOLS[after])
        raise AmbiguousCards(
            f"“{word} {card}” could be two cards, or {word} {plural(card.rank)}."
            f" Type {COUNTS[word]} {card}, or {word} {plural(card.rank)}."
        )


def refuse_one_as_ace(following: list[str]) -> None:
    """Refuses “one” where it could be an ace, and not a count as in “one king”."""
    phrase = _phrase(following)
    if not _is_one_card(phrase) or (len(phrase) == 1 and phrase[0] in _SPELLED_NUMBERS):
        raise AmbiguousCards(
            "“one” could be an ace, or a count. Type A for an ace, or leave it out."
        )


def is_article(typed: list[str], at: int, text: str) -> bool:
    """Whether the “a” at `typed[at]` is the English word, and not an ace."""
    words = [word.lower() for word in typed]
    rest = words[at + 1 :]
    if rest[:1] == ["pair"] or (rest[1:2] == ["ace"] and rest[0] in ENDS):
        return True
    phrase = _phrase(rest)
    if not phrase or phrase[0] == "a" or len(read_word(phrase[0])) != 1:
        return False
    spelled = NAMES.get(phrase[0], JOKER) != JOKER
    if not _is_one_card(phrase):
        as_ace = [card for word in ("a", *phrase) for card in read_word(word)]
        if not spelled or (typed[at] == "A" and meld_shapes(as_ace, LENIENT)):
            return False
    elif (verdict := _before_one_card(typed, at, text, spelled)) is not None:
        return verdict
    card = read_word(phrase[0])[0]
    raise AmbiguousCards(
        f"{quote(f'{typed[at]} {typed[at + 1]}')} could be an ace and a {card}, or just a {card}."
        f" Type ace {typed[at + 1]}, or {typed[at + 1]}."
    )


def _before_one_card(typed: list[str], at: int, text: str, spelled: bool) -> bool | None:
    """Whether an “a” before a single card is the English word. None means that it could be either.

    It goes by the writer's habits elsewhere: capitals, other articles, and spelled
    ranks.
    """
    starts = at == 0 or typed[at - 1].lower() == "and"
    after_and = starts and at > 0
    small_articles = len(re.findall(r"\b(?:an?|the) (?=\w)", text))
    if typed[at] == "A":
        if spelled:
            return True if at == 0 and small_articles else None
        return None if after_and or (starts and small_articles) else False
    if spelled:
        return True if starts or typed[0].lower() in ("a", "an") else None
    if not starts:
        return False
    words = re.findall(r"\w+", text.lower())
    in_words = any((NAMES | PLURALS).get(word, JOKER) != JOKER for word in words)
    in_capitals = re.search(r"[AJQK]", text) is not None
    if in_words and (after_and or small_articles > 1):
        return True
    if (after_and and in_capitals) or re.match(r"a joker and an? ", text):
        return True
    in_a_list = after_and or (small_articles > 1 and "and" in words)
    return None if in_words or in_capitals or in_a_list or typed[at + 1] == "joker" else False


def _phrase(words: list[str]) -> list[str]:
    """Returns the words before the next “and”, article or count."""
    for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False)):
        begins = word in ("and", "an", "the", "one") or (word == "a" and after in NAMES)
        if begins or (at > 0 and word in COUNTS and after in PLURALS):
            return words[:at]
    return words


def _is_one_card(phrase: list[str]) -> bool:
    if not phrase or len(read_word(phrase[0])) != 1:
        return False
    return all(word == "of" or word in SUIT_WORDS for word in phrase[1:])
