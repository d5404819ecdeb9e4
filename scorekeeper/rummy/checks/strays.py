"""Naming the fewest cards that keep a hand's melds from being arranged, and whose they are."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from scorekeeper.rummy.cards import Card, Group
from scorekeeper.rummy.entry.pieces import split
from scorekeeper.rummy.melds import SHORTEST
from scorekeeper.rummy.rules import Rules

from .arrangement import unplaceable_cards

# The audit runs during a save, so the search for a shorter explanation is kept small.
_MOST_TRIES = 15
_STEPS_A_TRY = 300


class Stray(NamedTuple):
    seat: int
    card: Card


def fewest_strays(
    melded: Mapping[int, Group], suspects: Collection[Card], rules: Rules
) -> list[tuple[Stray, ...]]:
    """Returns the smallest sets of suspects whose removal lets the other cards form melds.

    Cards that lie loose among their player's melds are tried first. If no small set is found, the
    one answer is all the suspects together.
    """
    everyone = [Stray(s, card) for s, cards in melded.items() for card in cards if card in suspects]
    loose = [
        Stray(seat, piece[0])
        for seat, cards in melded.items()
        for piece in split((cards,), rules)
        if len(piece) == 1 and piece[0] in suspects
    ]
    for size in range(1, SHORTEST + 1):
        for among in (loose, everyone):
            tries = islice(dict.fromkeys(combinations(among, size)), _MOST_TRIES)
            if found := [strays for strays in tries if _fits_without(strays, melded, rules)]:
                return found
    return [tuple(everyone)]


def _fits_without(strays: Sequence[Stray], melded: Mapping[int, Group], rules: Rules) -> bool:
    rest = {seat: list(cards) for seat, cards in melded.items()}
    for seat, card in strays:
        rest[seat].remove(card)
    return (
        unplaceable_cards({s: tuple(cards) for s, cards in rest.items()}, rules, _STEPS_A_TRY) == ()
    )
