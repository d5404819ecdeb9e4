"""What counts as a set or a run. Both scoring and the meld checker rely on this."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .cards import ACE, JOKER, SUITS, Card, End
from .rules import Rules

SHORTEST, LONGEST = 3, 13
FOUR = 4  # A set of this size can count double.


class MeldShape(NamedTuple):
    """A set of the rank `start`, or a run that rises from the position `start`.

    A position is a rank, except that it goes on past the king: 14 is the ace, and 15 is the two.
    """

    kind: Literal["set", "run"]
    start: int

    @property
    def ace(self) -> End:
        """Whether an ace in this meld would be low or high."""
        return "low" if self == ("run", ACE) else "high"


def rank_at(position: int) -> int:
    return (position - 1) % 13 + 1


def indexes_of_four(last: int) -> range:
    return range(last + 1 - FOUR, last + 1)


def suit_copies(rules: Rules) -> int:
    """How often one suit may appear in a set."""
    return rules.deck_count if rules.duplicate_suits else 1


def largest_set(rules: Rules) -> int:
    return len(SUITS) * suit_copies(rules)


def run_starts(length: int, rules: Rules) -> range:
    return range(ACE, 14 if rules.wrap else 16 - length)


def meld_shapes(cards: Sequence[Card], rules: Rules) -> list[MeldShape]:
    """Every meld that the cards make, taken in any order."""
    if not SHORTEST <= len(cards) <= LONGEST or all(map(rules.is_wild, cards)):
        return []
    known = [card for card in _as_played(cards, rules) if card]
    ranks = {card.rank for card in known}
    if JOKER in ranks:  # Jokers that are not wild meld only with each other.
        only_jokers = all(card.rank == JOKER for card in cards)
        return [MeldShape("set", JOKER)] if only_jokers and len(cards) <= largest_set(rules) else []
    suits = [card.suit for card in known if card.suit]
    found = []
    if len(ranks) == 1:
        repeats = max(map(suits.count, suits), default=0)
        if len(cards) <= largest_set(rules) and repeats <= suit_copies(rules):
            found.append(MeldShape("set", known[0].rank))
    if len(ranks) == len(known) and len(set(suits)) <= 1:
        found += [
            MeldShape("run", start)
            for start in run_starts(len(cards), rules)
            if all((rank - start) % 13 < len(cards) for rank in ranks)
        ]
    marked_ends = {card.end for card in known if card.end}
    return [shape for shape in found if marked_ends <= {shape.ace}]


def is_set(cards: Sequence[Card], rules: Rules) -> bool:
    return any(shape.kind == "set" for shape in meld_shapes(cards, rules))


def meld_shapes_in_order(cards: Sequence[Card], rules: Rules) -> list[MeldShape]:
    """The melds that the cards make as they lie: a set, or a run rising or falling."""
    return [
        shape
        for shape in meld_shapes(cards, rules)
        if shape.kind == "set"
        or _rises_from(shape.start, cards, rules)
        or _rises_from(shape.start, cards[::-1], rules)
    ]


def ranks_in_run(cards: Sequence[Card], start: int, rules: Rules) -> list[int]:
    """Returns the rank that each card plays in a run.

    If they are unordered, wild cards fill the gaps.
    """
    rising = [rank_at(start + step) for step in range(len(cards))]
    if _rises_from(start, cards, rules):
        return rising
    if _rises_from(start, cards[::-1], rules):
        return rising[::-1]
    played = _as_played(cards, rules)
    taken = {card.rank for card in played if card}
    gaps = (rank for rank in rising if rank not in taken)
    return [card.rank if card else next(gaps) for card in played]


def suit_of_run(cards: Sequence[Card], rules: Rules) -> str:
    return next((card.suit for card in _as_played(cards, rules) if card and card.suit), "")


def _as_played(cards: Sequence[Card], rules: Rules) -> list[Card | None]:
    """Replaces each wild card with the card that it was named as, or else with None."""
    return [card.stands_for if rules.is_wild(card) else card for card in cards]


def _rises_from(start: int, cards: Sequence[Card], rules: Rules) -> bool:
    played = _as_played(cards, rules)
    return all(not card or card.rank == rank_at(start + step) for step, card in enumerate(played))
