"""Cutting a player's melded cards, in the order entered, into melds and loose cards."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.cards import Group, Pile
from scorekeeper.rummy.melds import (
    FOUR,
    LONGEST,
    SHORTEST,
    MeldShape,
    meld_shapes,
    meld_shapes_in_order,
)
from scorekeeper.rummy.rules import Rules


class Piece(NamedTuple):
    """The cards in `group[start:stop]`: a meld with its possible shapes, or one loose card."""

    start: int
    stop: int
    shapes: tuple[MeldShape, ...] = ()

    @property
    def loose(self) -> bool:
        return self.stop - self.start == 1

    @property
    def may_be_set(self) -> bool:
        return any(shape.kind == "set" for shape in self.shapes)


def split(pile: Pile, rules: Rules) -> Pile:
    """Returns the same cards in the same order, with each meld and loose card in its own group."""
    parts = []
    for group in pile:
        # Pieces come shortest first, so the longest one from each start is kept.
        stops = {piece.start: piece.stop for piece in best_pieces(group, rules)}
        start = 0
        while start < len(group):
            parts.append(group[start : stops[start]])
            start = stops[start]
    return tuple(parts)


def pieces_holding(at: int, group: Group, rules: Rules) -> list[Piece]:
    return [piece for piece in best_pieces(group, rules) if piece.start <= at < piece.stop]


@lru_cache(maxsize=512)
def best_pieces(group: Group, rules: Rules) -> list[Piece]:
    """Returns every piece that is part of a best way to cut the group into melds.

    A best cut leaves the fewest loose cards. If the whole group is one meld in any order, and that
    settles its aces, the group is not cut at all.
    """
    size = len(group)
    whole = meld_shapes(group, rules)
    if len({shape.ace for shape in whole}) == 1 and not any(card.doubled for card in group):
        return [Piece(0, size, tuple(meld_shapes_in_order(group, rules) or whole))]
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
    """Yields every possible piece, ordered by start.

    Four cards marked doubled are always one piece.
    """
    done = 0
    for stop, card in enumerate(group, 1):
        if card.doubled and (start := stop - FOUR) >= done:
            yield from _pieces_between(done, start, group, rules)
            sets = (found for found in meld_shapes(group[start:stop], rules) if found.kind == "set")
            yield Piece(start, stop, tuple(sets))
            done = stop
    yield from _pieces_between(done, len(group), group, rules)


def _pieces_between(first: int, end: int, group: Group, rules: Rules) -> Iterator[Piece]:
    for start in range(first, end):
        yield Piece(start, start + 1)
        for stop in range(start + SHORTEST, min(start + LONGEST, end) + 1):
            cards = group[start:stop]
            if found := meld_shapes_in_order(cards, rules):
                yield Piece(start, stop, tuple(found))
            elif any(not rules.is_wild(card) and not card.end for card in cards):
                break  # Adding more cards cannot make these a meld.
