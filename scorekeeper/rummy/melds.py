"""The ways in which some cards can be read as one set or run."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .cards import ACE, JOKER, SUITS, Card, End
from .rules import Rules

SHORTEST, LONGEST = 3, 13


class Reading(NamedTuple):
    """A set of rank `start`, or a run rising from it. Past the king, 14 is the ace, 15 the 2."""

    kind: Literal["set", "run"]
    start: int

    @property
    def ace(self) -> End:
        """What an ace in this meld would be."""
        return "low" if self == ("run", ACE) else "high"


def rank_at(position: int) -> int:
    return (position - 1) % 13 + 1


def suit_copies(rules: Rules) -> int:
    """How often one suit may appear in a set."""
    return rules.deck_count if rules.duplicate_suits else 1


def largest_set(rules: Rules) -> int:
    return len(SUITS) * suit_copies(rules)


def run_starts(length: int, rules: Rules) -> range:
    return range(ACE, 14 if rules.wrap else 16 - length)


def readings(cards: Sequence[Card], rules: Rules) -> list[Reading]:
    """Every meld that the cards make, taken in any order."""
    naturals = [card for card in cards if card.rank != JOKER]
    if not naturals or not SHORTEST <= len(cards) <= LONGEST:
        return []
    ranks = {card.rank for card in naturals}
    suits = [card.suit for card in naturals if card.suit]
    found = []
    if len(ranks) == 1:
        repeats = max(Counter(suits).values(), default=0)
        if len(cards) <= largest_set(rules) and repeats <= suit_copies(rules):
            found.append(Reading("set", naturals[0].rank))
    if len(ranks) == len(naturals) and len(set(suits)) <= 1:
        found += [
            Reading("run", start)
            for start in run_starts(len(cards), rules)
            if all((rank - start) % 13 < len(cards) for rank in ranks)
        ]
    marks = {card.mark for card in naturals if card.mark}
    return [reading for reading in found if marks <= {reading.ace}]


def readings_in_order(cards: Sequence[Card], rules: Rules) -> list[Reading]:
    """The melds that the cards make as they lie: a set, or a run rising or falling."""
    return [
        reading
        for reading in readings(cards, rules)
        if reading.kind == "set"
        or rises_from(reading.start, cards)
        or rises_from(reading.start, cards[::-1])
    ]


def rises_from(start: int, cards: Sequence[Card]) -> bool:
    return all(card.rank in (JOKER, rank_at(start + i)) for i, card in enumerate(cards))
