"""Reading and writing the options whose values are more than a number or a fixed choice."""

import re
from collections.abc import Mapping
from functools import lru_cache

from .card_words import NAMES, PLURALS, SUIT_WORDS, SYMBOLS
from .cards import KING, RANKS, Card, plural, written_card
from .errors import InputError
from .text import quote, read_number, tidy

POINTS = range(101)
MAX_SPECIAL_CARDS = 4
_MIDDLE_RANKS = range(2, KING + 1)  # Aces and jokers have options of their own.
_RANK_WORDS = {
    word: rank for word, rank in (SYMBOLS | NAMES | PLURALS).items() if rank in _MIDDLE_RANKS
}
# The longest words come first, or “sevens” would be read as the 7♠.
_RANK = "|".join(sorted(_RANK_WORDS, key=len, reverse=True))
_SPECIAL = re.compile(rf"({_RANK})(?: of | )?({'|'.join(SUIT_WORDS)})?\ufe0f?[ =:]+(\S+)")
WILD_RANKS = {None: "None"} | {RANKS[rank]: plural(rank).capitalize() for rank in _MIDDLE_RANKS}


def form_value(value: object) -> str:
    """An option's value as it appears in a form or an address."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def read_wild_rank(text: str) -> str | None:
    if text.lower() == "none":
        return None
    if text.lower() not in _RANK_WORDS:
        raise InputError(f"The wild rank can be one of 2 to K, or none, not {quote(text)}.")
    return RANKS[_RANK_WORDS[text.lower()]]


def read_special_cards(text: str) -> str | None:
    """Reads special cards as typed, and returns them as the app writes them: `Q♠ 40, 7 20`."""
    if text.lower() == "none":
        return None
    values: dict[Card, int] = {}
    for part in filter(None, map(tidy, re.split(r"[,;\n]", text))):
        match = _SPECIAL.fullmatch(part.lower())
        if not match:
            raise InputError(
                f"{quote(part)} is not a special card. Give a card or a rank from 2 to K,"
                " and then its value, as in QS 40, 7 20."
            )
        card = Card(_RANK_WORDS[match[1]], SUIT_WORDS.get(match[2], ""))
        if card in values:
            raise InputError(f"{card} is among the special cards twice. Give it one value.")
        values[card] = read_number(match[3])
        if values[card] not in POINTS:
            raise InputError(f"A special card can be worth from 0 to {POINTS[-1]}.")
    if len(values) > MAX_SPECIAL_CARDS:
        raise InputError(f"There can be up to {MAX_SPECIAL_CARDS} special cards.")
    return ", ".join(f"{card} {points}" for card, points in values.items()) or None


@lru_cache(maxsize=256)
def special_values(written: str | None) -> Mapping[Card, int]:
    """Parses what `read_special_cards` returned. A card with no suit stands for its whole rank."""
    pairs = [part.split() for part in written.split(", ")] if written else []
    return {written_card(face): int(points) for face, points in pairs}
