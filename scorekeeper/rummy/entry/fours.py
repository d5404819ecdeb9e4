"""Which sets of four were laid at once."""

from scorekeeper.rummy.cards import Group, Pile
from scorekeeper.rummy.melds import FOUR, is_set
from scorekeeper.rummy.rules import Rules

from .pieces import pieces_holding


def read_fours(pile: Pile, rules: Rules) -> dict[int, bool | None]:
    """For each four adjacent cards that make a set, by the last place. None where it is open."""
    found: dict[int, bool | None] = {}
    before = 0
    for group in pile:
        found |= {before + last: at_once for last, at_once in _fours_in(group, rules).items()}
        before += len(group)
    return found


def _fours_in(group: Group, rules: Rules) -> dict[int, bool | None]:
    cards = {last: group[last + 1 - FOUR : last + 1] for last in range(FOUR - 1, len(group))}
    possible = {last: _at_once(last, group, rules) for last in cards if is_set(cards[last], rules)}

    def precedence(last: int) -> tuple[bool, bool, int]:
        wild_cards = sum(map(rules.is_wild, cards[last]))
        return group[last].doubled is None, possible[last] is False, wild_cards

    # No card is in two fours.
    chosen: list[int] = []
    for last in sorted(possible, key=precedence):
        if all(abs(last - other) >= FOUR for other in chosen):
            chosen.append(last)
    return {last: possible[last] for last in sorted(chosen)}


def _at_once(last: int, group: Group, rules: Rules) -> bool | None:
    if group[last].doubled is not None:
        return group[last].doubled
    first = last + 1 - FOUR
    pieces = pieces_holding(last, group, rules)
    if not any(piece.may_be_set and piece.start <= first for piece in pieces):
        return False
    [piece, *others] = pieces
    only_this_set = not others and piece.stop - piece.start == FOUR and len(piece.readings) == 1
    return True if only_this_set else None
