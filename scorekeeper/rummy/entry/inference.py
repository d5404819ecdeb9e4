"""What melded cards show by their order: low aces, what wild cards stand for, and sets of four."""

from collections.abc import Mapping
from functools import lru_cache

from scorekeeper.rummy.cards import ACE, ENDS, KING, SUITS, Card, End, Group, Pile
from scorekeeper.rummy.melds import FOUR, MeldShape, is_set, ranks_in_run, suit_copies, suit_of_run
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_card, scores_as_card

from .pieces import pieces_holding


def read_aces(pile: Pile, rules: Rules) -> tuple[End | None, ...]:
    """Returns low or high for each ace in turn, or None where the cards do not show which."""
    return tuple(
        card.end or _end_shown(at, group, rules)
        for group in pile
        for at, card in enumerate(group)
        if card.rank == ACE
    )


def _end_shown(at: int, group: Group, rules: Rules) -> End | None:
    ends: set[End] = set()
    for piece in pieces_holding(at, group, rules):
        ends.update([shape.ace for shape in piece.shapes] or ENDS.values())
    return ends.pop() if len(ends) == 1 else None


def read_fours(pile: Pile, rules: Rules) -> dict[int, bool | None]:
    """Finds each four adjacent cards that make a set, and says whether they were laid at once.

    The key is the index of the fourth card. The value is None where the cards do not show it.
    """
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

    # Where two fours overlap, only the likelier one is kept.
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
    only_this_set = not others and piece.stop - piece.start == FOUR and len(piece.shapes) == 1
    return True if only_this_set else None


def read_wilds(pile: Pile, rules: Rules) -> dict[int, Card]:
    """Returns what each wild card stands for, by its index.

    A wild card is left out if the cards that it could stand for differ in their points.
    """
    return {
        index: cards[0]
        for index, cards in possible_wilds(pile, rules).items()
        if len({score_card(card, "melded", card.end, rules).points for card in cards}) == 1
    }


@lru_cache(maxsize=64)
def possible_wilds(pile: Pile, rules: Rules) -> Mapping[int, list[Card]]:
    """Returns the cards that each wild card could stand for, by its mark or its position."""
    indexes = ((group, at) for group in pile for at in range(len(group)))
    return {
        index: _could_be(at, group, rules)
        for index, (group, at) in enumerate(indexes)
        if scores_as_card(group[at], rules)
    }


def every_stand_in(rules: Rules) -> list[Card]:
    """One card for each value that a wild card could take."""
    aces = [Card(ACE, end=end) for end in ENDS.values()]
    special = [card for card in rules.special_cards if card.suit]
    return [aces[0], *map(Card, range(ACE + 1, KING + 1)), aces[1], *special]


def _could_be(at: int, group: Group, rules: Rules) -> list[Card]:
    named = group[at].stands_for
    if named and (named.rank != ACE or named.end):
        return [named]
    found = []
    for piece in pieces_holding(at, group, rules):
        if piece.loose:
            found += every_stand_in(rules)
        meld = group[piece.start : piece.stop]
        for shape in piece.shapes:
            found += stand_ins_at(at - piece.start, meld, shape, rules)
    if named:
        found = [named._replace(end=card.end) for card in found if card.rank == ACE]
    return list(dict.fromkeys(found))


def stand_ins_at(at: int, meld: Group, shape: MeldShape, rules: Rules) -> list[Card]:
    """Returns what the wild card at this index could stand for, if its meld has this shape."""
    if named := meld[at].stands_for:
        cards = [named]
    elif shape.kind == "run":
        cards = [Card(ranks_in_run(meld, shape.start, rules)[at], suit_of_run(meld, rules))]
    else:
        cards = list(dict.fromkeys(_missing_from_set(meld, shape.start, rules)))
    return [card._replace(end=shape.ace) if card.rank == ACE else card for card in cards]


def _missing_from_set(meld: Group, rank: int, rules: Rules) -> list[Card]:
    """Returns the cards that a set lacks.

    Only a special card keeps its suit, as only its suit matters.
    """
    taken = [card.suit for card in meld if not rules.is_wild(card)]
    if not all(taken):
        return [Card(rank)]
    taken += [card.stands_for.suit for card in meld if card.stands_for]
    free = [Card(rank, suit) for suit in SUITS if taken.count(suit) < suit_copies(rules)]
    return [card if card in rules.special_cards else Card(rank) for card in free]
