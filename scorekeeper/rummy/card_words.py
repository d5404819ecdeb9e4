"""The words that people type for ranks, suits and counts, in lower case.

Add a new spelling here. `entry/notation.py` puts the words together.
"""

import re

from .cards import JOKER, KING, RANK_NAMES, RANKS, SUITS, Card, plural

SYMBOLS = {symbol.lower(): rank for rank, symbol in enumerate(RANKS)} | {"t": 10}
NAMES = {name: rank for rank, name in enumerate(RANK_NAMES)} | {"deuce": 2, "jkr": JOKER}
PLURALS = {plural(rank): rank for rank in range(KING + 1)} | {"deuces": 2}
SUIT_WORDS = {
    word: suit for suit, name in SUITS.items() for word in (suit, name, name[:-1], name[0])
}
COUNTS = {word: count for count in range(2, 9) for word in (str(count), RANK_NAMES[count])}

RANK = "10|[2-9atjqk]"
SUIT = "[shcd♠♥♣♦]"
_CARD = re.compile(rf"({RANK})({SUIT}?)|joker|[x*★🃏]")


def read_word(word: str) -> list[Card]:
    """Reads a card's name, or cards run together as in 7h8h9h. Any other word gives no cards."""
    if word in NAMES:
        return [Card(NAMES[word])]
    found = list(_CARD.finditer(word))
    if sum(len(match[0]) for match in found) != len(word):
        return []
    cards = [
        Card(SYMBOLS[match[1]], SUIT_WORDS.get(match[2], "")) if match[1] else Card(JOKER)
        for match in found
    ]
    return [] if _is_english(word, cards) else cards


def _is_english(word: str, cards: list[Card]) -> bool:
    """Whether a word such as “jacks” or “that” spells cards only by accident.

    The sign is that only some of its cards would have a suit.
    """
    suited = [bool(card.suit) for card in cards if card.rank != JOKER]
    uneven = any(suited[:-1]) and not all(suited)
    return word == "at" or (word.isalpha() and uneven)
