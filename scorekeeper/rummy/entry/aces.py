"""Which melded aces are low."""

from scorekeeper.rummy.cards import ACE, ENDS, End, Group, Pile
from scorekeeper.rummy.rules import Rules

from .pieces import pieces_holding


def read_aces(pile: Pile, rules: Rules) -> tuple[End | None, ...]:
    """Low or high for each ace in turn, or None where the cards leave it open."""
    return tuple(
        card.mark or _end_shown(at, group, rules)
        for group in pile
        for at, card in enumerate(group)
        if card.rank == ACE
    )


def _end_shown(at: int, group: Group, rules: Rules) -> End | None:
    ends: set[End] = set()
    for piece in pieces_holding(at, group, rules):
        ends.update([reading.ace for reading in piece.readings] or ENDS.values())
    return ends.pop() if len(ends) == 1 else None
