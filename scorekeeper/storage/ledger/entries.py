"""Appending entries to a hand, and undoing that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.game.seating import keep_absences
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import listed, name_with_score, signed

from ..games import entry_history
from ..rows import Revision
from ..tables import Change, last_change_to_hand
from .author import Author
from .storing import append_entries, store_game, store_hand


def undo_entries(author: Author, game: Game, change: Change) -> None:
    """Put back what the change replaced, if the entries are as it left them."""
    hand = game.find_hand(change.hand or 0)
    if hand is None:
        raise InputError("That hand has been deleted. Undo the deletion first.")
    history = entry_history(author.table, game, hand.id)
    written = [(each.seat, each.number) for each in history if each.change == change.version]
    append_to_hand(author, game, hand, entries_before(game, hand, history, written), "undo, ")
    author.finish()


def entries_before(
    game: Game, hand: Hand, history: Sequence[Revision], newest_first: Sequence[tuple[int, int]]
) -> dict[int, Entry | None]:
    """Returns what each seat had before some revisions, which are given as seat and number.

    It raises an InputError if one has been changed since, or the earlier one is no longer legal.
    """
    entry_at = {(revision.seat, revision.number): revision.entry for revision in history}
    earlier: dict[int, Entry | None] = {}
    for seat, number in newest_first:
        if seat not in hand.players:
            raise InputError(f"That player is not in hand {hand.number} any more.")
        name = game.seat[seat].name
        if earlier.get(seat, hand.entries.get(seat)) != entry_at[seat, number]:
            raise InputError(f"{name}’s score has changed since. Undo the later change first.")
        earlier[seat] = entry = entry_at.get((seat, number - 1))
        if entry:
            _check_fits_rules(entry, hand, name)
    return earlier


def _check_fits_rules(entry: Entry, hand: Hand, name: str) -> None:
    try:
        check_entry(entry, hand.rules)
    except InputError as error:
        raise InputError(
            f"The rules have changed since {name}’s earlier score. {error}"
            " Fix it on the score sheet."
        ) from error


def append_to_hand(
    author: Author,
    game: Game,
    hand: Hand,
    entries: Mapping[int, Entry | None],
    heading: str = "",
    undo: str | None = "entries",
) -> Hand:
    """Adds a revision of each entry, and returns the hand as it now stands. It does not commit.

    The hand is stored as it is given, which may be with other players or rules than it had.
    """
    kept = {seat: entry for seat, entry in {**hand.entries, **entries}.items() if entry}
    after = store_hand(author, game, replace(hand, entries=kept))
    after = replace(after, revisions=append_entries(author, game, hand, kept))
    if hand.id > game.hands_dealt and (seats := _sit_out_later(author, game, hand)):
        saved = game.with_saved_hand(after)
        store_game(author, saved, keep_absences(saved, hand.id, seats))
    descriptions = listed(_describe(game.seat[seat], hand, after) for seat in entries)
    author.record(heading + descriptions, game.number, hand=hand.id, undo=undo)
    return after


def _sit_out_later(author: Author, game: Game, hand: Hand) -> list[int]:
    """Returns the seats whose sit-out has this new hand's id, but was meant for one after it."""
    if hand.goes_before:
        return list(game.seat)
    played = [seat for seat in hand.players if hand.id in game.seat[seat].sits_out]
    asked = last_change_to_hand(author.table, game.number, hand.id) if played else None
    return played if asked and hand.entered and asked > hand.entered else []


def _describe(seat: Seat, before: Hand, after: Hand) -> str:
    now = name_with_score(seat.name, _points(after, seat))
    return f"{now} (was {_points(before, seat)})" if seat.id in before.entries else now


def _points(hand: Hand, seat: Seat) -> str:
    if seat.id not in hand.entries:
        return "cleared"
    points = signed(hand.scores[seat.id].points)
    return f"{points} so far" if hand.entries[seat.id].playing else points
