"""Checks an entry that `read_entry` did not just make: one imported, undone to, or rescored."""

from dataclasses import replace
from itertools import pairwise

from scorekeeper.rummy.cards import ACE, JOKER, cards_in, written_card
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.melds import FOUR, indexes_of_four, is_set
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry

from .notation import MAX_CARDS
from .questions import open_questions
from .sums import Sum, read_sum

_NEVER_ASKED = {
    "ace": "has an ace that is not marked low or high",
    "wild": "has a wild card that was never named",
    "four": "has four of a kind that may not have been laid at once",
    "special": "has a set that may hold a special card",
}


def why_unscorable(entry: Entry, rules: Rules) -> str:
    """Returns why the entry cannot be scored under these rules, or "" if it can."""
    if not rules.jokers and any(card.rank == JOKER for card in entry.cards):
        return "has a joker, which these rules do not allow"
    asked = open_questions(entry, rules)
    return _NEVER_ASKED[asked[0].kind] if asked else ""


def check_entry(entry: Entry, rules: Rules) -> None:
    """Raises an InputError unless the app could have saved the entry under these rules."""
    has_amount = entry.melded_amount is not None or entry.held_amount is not None
    has_sides = bool(entry.cards) or has_amount
    _require(has_sides != (entry.net is not None), "is blank, or gives its points twice")
    for pile in (entry.melded, entry.held):
        _require(all(pile) and len(cards_in(pile)) <= MAX_CARDS, "has too many cards, or a gap")
    _require(_sums_agree(entry), "has a sum that does not give its total")
    _require(_aces_agree(entry), "does not say what each melded ace is")
    _require(_wilds_agree(entry, rules), "names a card for one that is not wild")
    _require(_fours_agree(entry, rules), "has a four that is not a set of four")
    why = _why_unscorable_with_any_decks(entry, rules)
    _require(not why, why)


def _why_unscorable_with_any_decks(entry: Entry, rules: Rules) -> str:
    """Like `why_unscorable`, but allows for the hand having had one deck at the time."""
    why = why_unscorable(entry, rules)
    if why and rules.decks is None:
        return why_unscorable(entry, replace(rules, decks=1))
    return why


def _require(true: bool, otherwise: str) -> None:
    if not true:
        raise InputError(f"An entry {otherwise}.")


def _sums_agree(entry: Entry) -> bool:
    sums = [
        (entry.melded_amount, entry.melded_sum),
        (entry.held_amount, entry.held_sum),
        (entry.net, entry.net_sum),
    ]
    return all(total is not None and read_sum(s) == Sum(total, s) for total, s in sums if s)


def _aces_agree(entry: Entry) -> bool:
    marked_ends = [card.end for card in cards_in(entry.melded) if card.rank == ACE]
    return (
        not any(card.end and card.rank != ACE for card in entry.cards)
        and len(marked_ends) == len(entry.aces)
        and all(
            marked_end in (None, end)
            for marked_end, end in zip(marked_ends, entry.aces, strict=True)
        )
    )


def _wilds_agree(entry: Entry, rules: Rules) -> bool:
    cards = cards_in(entry.melded)
    try:
        named = [(index, written_card(text)) for index, text in entry.wilds]
    except ValueError:
        return False
    named += [(index, card.stands_for) for index, card in enumerate(cards) if card.stands_for]
    return all(
        0 <= index < len(cards)
        and rules.is_wild(cards[index])
        and card.rank != JOKER
        and (card.rank == ACE or not card.end)
        for index, card in named
    )


def _fours_agree(entry: Entry, rules: Rules) -> bool:
    cards = cards_in(entry.melded)
    lasts = [last for last, _ in entry.fours]
    # Whether suits may repeat can have changed since, so only the ranks are checked.
    return all(later - last >= FOUR for last, later in pairwise([-1, *lasts])) and all(
        last < len(cards)
        and is_set([cards[at].unmarked._replace(suit="") for at in indexes_of_four(last)], rules)
        for last in lasts
    )
