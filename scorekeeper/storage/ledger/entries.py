"""Saving entries, and taking them back."""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Game, Hand
from scorekeeper.rummy.rescoring import obstacle
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import listed, scored, signed

from .. import rows, schema
from ..tables import Change
from .author import Author
from .hands import check_room, store_hand


class Edit(NamedTuple):
    entry: Entry
    revision: int  # the one that the form started from


class Conflict(Exception):
    """Someone else changed these seats' entries first."""

    def __init__(self, seats: list[int]) -> None:
        self.seats = seats


class TwoOut(Exception):
    """The hand would end with these seats all out."""

    def __init__(self, seats: list[int]) -> None:
        self.seats = seats


def save_entries(
    author: Author, game: Game, hand: Hand, edits: Mapping[int, Edit], confirmed: bool = False
) -> Hand:
    """Save all of `edits` or none, and return the hand as it now stands."""
    # An entry that arrives twice finds itself already there.
    news = {seat: edit for seat, edit in edits.items() if hand.entries.get(seat) != edit.entry}
    if not news:
        return hand
    if stale := [s for s, edit in news.items() if edit.revision != hand.revisions.get(s, 0)]:
        raise Conflict(stale)
    entries = {seat: edit.entry for seat, edit in news.items()}
    after = hand.with_entries(entries)
    asked_before = hand.complete and hand.seem_out == after.seem_out
    if after.complete and len(after.seem_out) > 1 and not (confirmed or asked_before):
        raise TwoOut(after.seem_out)
    if hand.id > game.hands_dealt:
        check_room(game)
    return _append(author, game, hand, entries, "Hand")


def undo_entries(author: Author, game: Game, change: Change) -> None:
    hand = game.find_hand(change.hand or 0)
    if hand is None:
        raise Fault("That hand has been deleted. Undo the deletion first.")
    history = author.select(schema.entries, game=game.number, hand=hand.id)
    earlier: dict[int, Entry | None] = {}
    for row in (row for row in history if row.change == change.version):
        name = game.seat[row.seat].name
        if hand.revisions[row.seat] != row.revision or row.seat not in hand.players:
            raise Fault(f"{name}’s entry has changed since. Correct it from the score sheet.")
        before = [r for r in history if (r.seat, r.revision) == (row.seat, row.revision - 1)]
        entry = rows.entry_from(*attrgetter(*rows.ENTRY_COLUMNS)(before[0])) if before else None
        if entry and (why := obstacle(entry, hand.rules)):
            raise Fault(f"{name}’s earlier entry {why}. Correct it from the score sheet.")
        earlier[row.seat] = entry
    _append(author, game, hand, earlier, "Undo in hand")


def _append(
    author: Author, game: Game, hand: Hand, entries: Mapping[int, Entry | None], heading: str
) -> Hand:
    kept = {seat: entry for seat, entry in {**hand.entries, **entries}.items() if entry}
    revisions = {**hand.revisions, **{seat: hand.revisions.get(seat, 0) + 1 for seat in entries}}
    after = store_hand(author, game, hand, replace(hand, entries=kept, revisions=revisions))
    appended = [
        rows.entry_columns(entry) | {"seat": seat, "revision": revisions[seat]}
        for seat, entry in entries.items()
    ]
    author.insert(schema.entries, appended, game=game.number, hand=hand.id, change=author.change)
    told = listed(
        scored(game.seat[seat].name, _points(after, seat))
        + (f" (was {_points(hand, seat)})" if seat in hand.entries else "")
        for seat in entries
    )
    author.commit(f"{heading} {hand.number}: {told}", game.number, hand=hand.id, undo="entries")
    return after


def _points(hand: Hand, seat: int) -> str:
    if seat not in hand.entries:
        return "cleared"
    return signed(hand.scores[seat].points) + (" so far" if hand.entries[seat].playing else "")
