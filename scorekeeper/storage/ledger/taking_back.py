"""Taking a phone's saved entries off the score sheet again, when they are dropped or undone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.scoring import Entry

from ..games import entry_history, load_game
from ..models import ReceivedRow
from ..received import Received, received_where
from ..tables import Change
from .author import Author
from .entries import append_to_hand, check_fits_rules
from .games import remove_game
from .storing import store_game

UNPLACED = dict.fromkeys(["hand", "seat", "revision", "moved", "answer"]) | {
    "wrote": False,
    "dealt_in": False,
}


def undo_answer(author: Author, change: Change) -> None:
    """Takes back all that an answer saved or discarded, so that its hands wait again."""
    answered = received_where(author.table, answer=change.version)
    if not answered or not all(row.change for row in answered):
        raise InputError("Those scores have been deleted or moved since, so they cannot come back.")
    author = take_back(author, answered, insist=True)
    author.update(ReceivedRow, UNPLACED | {"state": "waiting"}, answer=change.version)
    for number in {row.game for row in answered if row.moved == "game"}:
        author = remove_if_unplayed(author, number)
    author.record("undo, the hand waits for an answer again")
    author.finish()


def remove_if_unplayed(author: Author, number: int | None) -> Author:
    """Deletes a game that was started by mistake, unless it has scores. It does not commit."""
    game = load_game(author.table, number)
    if game and not game.hands and not game.adjustments:
        remove_game(author, game)
    return author.for_next_change()


def take_back(author: Author, entries: Sequence[Received], insist: bool) -> Author:
    """Puts back what these entries replaced. It does not commit.

    An entry that has been changed since is left alone, or with `insist` is an InputError.
    """
    written = [row for row in entries if row.wrote]
    written.sort(key=lambda row: (row.game, row.hand, row.revision), reverse=True)
    for (number, hand_id), in_hand in groupby(written, lambda row: (row.game, row.hand)):
        game = load_game(author.table, number)
        hand = game.find_hand(hand_id or 0) if game else None
        if game and hand:
            _take_out_of_hand(author, game, hand, list(in_hand), insist)
            author = author.for_next_change()
        elif insist:
            raise InputError("That hand has been deleted. Undo the deletion first.")
    return author


def _take_out_of_hand(
    author: Author, game: Game, hand: Hand, newest_first: Sequence[Received], insist: bool
) -> None:
    history = entry_history(author.table, game, hand.id)
    entry_at = {(revision.seat, revision.number): revision.entry for revision in history}
    # An equal entry from another phone was merged with these, and must stand.
    own = {row.id for row in newest_first}
    others = received_where(author.table, game=game.number, hand=hand.id, state="saved")
    shared = {(row.seat, row.revision): row.id for row in others if row.id not in own}
    entries: dict[int, Entry | None] = {}
    for row in newest_first:
        seat, revision = row.seat or 0, row.revision or 0
        if (seat, revision) in shared:
            # It is now that phone's to take back.
            author.update(ReceivedRow, {"wrote": True}, id=shared[seat, revision])
            continue
        try:
            if entries.get(seat, hand.entries.get(seat)) != entry_at[seat, revision]:
                raise InputError("That hand has changed since. Undo the later change first.")
            if earlier := entry_at.get((seat, revision - 1)):
                check_fits_rules(earlier, hand, game.seat[seat].name)
            entries[seat] = earlier
        except InputError:
            if insist:
                raise
    if not entries:
        return
    after = append_to_hand(author, game, hand, entries, "taken back, ", undo=None)
    game = game.with_hand(after)
    dealt_in = {row.seat for row in newest_first if row.dealt_in} - set(after.entries)
    if not after.entries:
        store_game(author, game, seating.delete_hand(game, after))
    elif dealt_in and after.dealer not in dealt_in:
        players = tuple(seat for seat in after.players if seat not in dealt_in)
        if len(players) >= after.rules.variant.min_players:
            store_game(author, game, game.with_hand(replace(after, players=players)))
