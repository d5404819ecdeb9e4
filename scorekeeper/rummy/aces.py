"""Finding the melds in a player's cards, and from them which aces are low."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import ACE, JOKER, End, Group, Pile
from .melds import LONGEST, SHORTEST, readings, readings_in_order
from .rules import Rules

_EITHER: frozenset[End] = frozenset({"low", "high"})


class Piece(NamedTuple):
    """A meld or one loose card, `group[start:stop]`, with what an ace in it could be."""

    start: int
    stop: int
    ends: frozenset[End]

    @property
    def loose(self) -> bool:
        return self.stop - self.start == 1


def read_aces(pile: Pile, rules: Rules) -> tuple[End | None, ...]:
    """Low or high for each ace in turn, or None where the cards leave it open."""
    found: list[End | None] = []
    for group in pile:
        for at, card in enumerate(group):
            if card.rank == ACE:
                pieces = best_pieces(group, rules)
                ends = {end for p in pieces if p.start <= at < p.stop for end in p.ends}
                found.append(card.mark or (ends.pop() if len(ends) == 1 else None))
    return tuple(found)


def split(pile: Pile, rules: Rules) -> Pile:
    """The same cards in the same order, with each meld and loose card set apart."""
    parts = []
    for group in pile:
        # Pieces come shortest first, so the longest from each place is the one kept.
        stops = {piece.start: piece.stop for piece in best_pieces(group, rules)}
        start = 0
        while start < len(group):
            parts.append(group[start : stops[start]])
            start = stops[start]
    return tuple(parts)


@lru_cache(maxsize=512)
def best_pieces(group: Group, rules: Rules) -> list[Piece]:
    """Every piece of every split that leaves the fewest cards loose."""
    size = len(group)
    whole = frozenset(reading.ace for reading in readings(group, rules))
    if len(whole) == 1:
        return [Piece(0, size, whole)]
    pieces = list(_pieces(group, rules))
    loose_before = [0] + [size] * size
    for start, stop, _ in pieces:
        loose_before[stop] = min(loose_before[stop], loose_before[start] + (stop - start == 1))
    loose_after = [size] * size + [0]
    for start, stop, _ in reversed(pieces):
        loose_after[start] = min(loose_after[start], loose_after[stop] + (stop - start == 1))
    return [
        piece
        for piece in pieces
        if loose_before[piece.start] + piece.loose + loose_after[piece.stop] == loose_after[0]
    ]


def _pieces(group: Group, rules: Rules) -> Iterator[Piece]:
    for start in range(len(group)):
        yield Piece(start, start + 1, _EITHER)
        for stop in range(start + SHORTEST, min(start + LONGEST, len(group)) + 1):
            cards = group[start:stop]
            if found := readings_in_order(cards, rules):
                yield Piece(start, stop, frozenset(reading.ace for reading in found))
            elif any(card.rank != JOKER and not card.mark for card in cards):
                break  # more cards cannot mend it
