"""Appending entries to a hand, and undoing that."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import listed, name_with_score, signed

from ..games import entry_history
from ..tables import Change
from .author import Author
from .storing import append_entries, store_hand


def undo_entries(author: Author, game: Game, change: Change) -> None:
    """Put back what the change replaced, if the entries are as it left them."""
    hand = game.find_hand(change.hand or 0)
    if hand is None:
        raise InputError("That hand has been deleted. Undo the deletion first.")
    history = entry_history(author.table, game, hand.id)
    entry_at = {(revision.seat, revision.number): revision.entry for revision in history}
    earlier: dict[int, Entry | None] = {}
    for revision in history:
        if revision.change != change.version:
            continue
        if revision.seat not in hand.players:
            raise InputError(f"That player is not in hand {hand.number} any more.")
        name = game.seat[revision.seat].name
        if hand.entries.get(revision.seat) != revision.entry:
            raise InputError(f"{name}’s entry has changed since. Undo the later change first.")
        entry = entry_at.get((revision.seat, revision.number - 1))
        if entry:
            check_fits_rules(entry, hand, name)
        earlier[revision.seat] = entry
    append_to_hand(author, game, hand, earlier, "undo, ")
    author.finish()


def check_fits_rules(entry: Entry, hand: Hand, name: str) -> None:
    try:
        check_entry(entry, hand.rules)
    except InputError as error:
        raise InputError(
            f"The rules have changed since {name}’s earlier entry. {error}"
            " Correct it from the score sheet."
        ) from error


def append_to_hand(
    author: Author,
    game: Game,
    hand: Hand,
    entries: Mapping[int, Entry | None],
    heading: str = "",
    begun: datetime | None = None,
    undo: str | None = "entries",
) -> Hand:
    """Adds a revision of each entry, and returns the hand as it now stands. It does not commit.

    The hand is stored as it is given, which may be with other players or rules than it had.
    """
    kept = {seat: entry for seat, entry in {**hand.entries, **entries}.items() if entry}
    after = store_hand(author, game, replace(hand, entries=kept), begun)
    after = replace(after, revisions=append_entries(author, game, hand, kept))
    descriptions = listed(_describe(game.seat[seat], hand, after) for seat in entries)
    author.record(heading + descriptions, game.number, hand=hand.id, undo=undo)
    return after


def _describe(seat: Seat, before: Hand, after: Hand) -> str:
    now = name_with_score(seat.name, _points(after, seat))
    return f"{now} (was {_points(before, seat)})" if seat.id in before.entries else now


def _points(hand: Hand, seat: Seat) -> str:
    if seat.id not in hand.entries:
        return "cleared"
    points = signed(hand.scores[seat.id].points)
    return f"{points} so far" if hand.entries[seat.id].playing else points
