"""Keeping the melds that two phones each added for one player, in a hand scored turn by turn."""

from scorekeeper.rummy.cards import Pile, cards_in, regroup, write_cards
from scorekeeper.rummy.entry.fields import read_final_entry, write_as_read, write_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry

NOTHING_YET = Entry(playing=True)


def with_both_melds(before: Entry, saved: Entry, sent: Entry, rules: Rules) -> Entry | None:
    """Returns `saved` with what `sent` added, or None unless each only added melds to `before`."""
    # An entry made from nothing in one go is the whole hand, and has all of the melds already.
    still_playing = saved.playing + sent.playing
    if not before.playing or still_playing < (2 if before == NOTHING_YET else 1):
        return None
    if not (_adds_to(before, saved) and _adds_to(before, sent)):
        return None
    if _amount(saved) == _amount(sent) and (_begins_with(saved, sent) or _begins_with(sent, saved)):
        return None  # One of them has both already.
    last = sent if saved.playing else saved
    cards = filter(None, (write_as_read(saved), write_cards(_cards_added(before, sent))))
    amount = _amount(saved) + _amount(sent) - _amount(before)
    fields = write_entry(last) | {
        "melded": ", ".join(cards),
        "melded_amount": str(amount or ""),
        "melded_total": "",
        "playing": "yes" if last.playing else "",
    }
    try:
        return read_final_entry(fields, rules)
    except InputError:
        return None


def _amount(entry: Entry) -> int:
    return entry.melded_amount or 0


def _begins_with(entry: Entry, other: Entry) -> bool:
    ranks, first = ([card.rank for card in cards_in(each.melded)] for each in (entry, other))
    return ranks[: len(first)] == first


def _adds_to(before: Entry, after: Entry) -> bool:
    keeps_all = _begins_with(after, before) and _amount(after) >= _amount(before)
    has_more = not _begins_with(before, after) or _amount(after) > _amount(before)
    return after.net is None and keeps_all and has_more


def _cards_added(before: Entry, after: Entry) -> Pile:
    skipped = len(cards_in(before.melded))
    groups = []
    for group in regroup(after.as_read, after.melded):
        groups.append(group[skipped:])
        skipped = max(0, skipped - len(group))
    return tuple(filter(None, groups))
