"""Taking a phone's saved entries off the score sheet again, when they are dropped or undone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.scoring import Entry

from ..following import game_to_follow
from ..games import entry_history, hands_begun_after, load_deleted_hand, load_game
from ..models import ReceivedRow
from ..received import Received, find_received, received_where, received_with_id
from ..tables import Change, Table, find_change
from .author import Author
from .entries import append_to_hand, entries_before
from .games import remove_game
from .storing import store_game

_UNPLACED = dict.fromkeys(["hand", "seat", "revision", "moved", "meant_for", "answer"]) | {
    "wrote": False,
    "dealt_in": False,
}


def undo_answer(author: Author, change: Change) -> None:
    """Takes back all that an answer saved or discarded, so that its hands wait again."""
    answered = received_where(author.table, answer=change.version)
    if not answered or not all(row.change for row in answered):
        raise InputError("Those scores have been deleted or moved since, so they cannot come back.")
    for rows in _by_hand([row for row in answered if row.wrote]):
        game, hand = _hand_of(author.table, rows[0])
        if not (game and hand):
            raise InputError("That hand has been deleted. Undo the deletion first.")
        _put_back(author, game, hand, rows, _replaced_by(author.table, game, hand, rows))
        author = author.for_next_change()
    author.update(ReceivedRow, _UNPLACED | {"state": "waiting"}, answer=change.version)
    if any(row.moved == "copy" for row in answered):
        author = _bring_back_copy(author, change)
    for number in {row.game for row in answered if row.moved == "game"}:
        author = _remove_if_unplayed(author, number)
    author.record("An answer was undone, so that hand needs an answer again")
    author.finish()


def _bring_back_copy(author: Author, answer: Change) -> Author:
    """An answer that moves a hand deletes its copy first, so that is the next change listed."""
    deletion = find_change(author.table, answer.version + 1)
    game = load_game(author.table, deletion.game) if deletion else None
    if game and deletion and deletion.hand:
        hand = load_deleted_hand(author.table, game, deletion.hand)
        store_game(author, game, seating.restore_hand(game, hand))
        author.record("brought back", game.number, hand=hand.id)
    return author.for_next_change()


def drop(author: Author, ids: Sequence[str]) -> list[str]:
    """Takes back changes that their phone thought were unsent. It does not commit.

    It returns a sentence for each hand that had in fact arrived.
    """
    dropped = find_received(author.table, *ids).values()
    notices = []
    for rows in _by_hand([row for row in dropped if row.batch]):
        game, hand = _hand_of(author.table, rows[0])
        if game and hand and (written := [row for row in rows if row.wrote]):
            arrived = f"Hand {hand.number} of game {game.number} had been sent already."
            if not _drop_from(author, game, hand, written):
                notices.append(
                    f"{arrived} Another phone has changed it or played on from it, so it was not"
                    " deleted. If it is wrong, fix it on the score sheet."
                )
                continue
            notices.append(f"{arrived} What this phone deleted is now off the score sheet.")
        for row in rows:
            author.update(ReceivedRow, _UNPLACED | {"state": "discarded"}, id=row.id)
        author = author.for_next_change()
    for start in (row for row in dropped if not row.batch):
        author = remove_game_started_by(author, start.id)
    return notices


def _drop_from(author: Author, game: Game, hand: Hand, rows: Sequence[Received]) -> bool:
    """Takes the entries out and returns True, unless another phone has built on them."""
    try:
        earlier = _replaced_by(author.table, game, hand, rows)
    except InputError:
        return False
    own = {
        row.hand for row in received_where(author.table, game=game.number, browser=author.browser)
    }
    played_on = hands_begun_after(author.table, game, rows[-1].version) - own - {hand.id}
    if played_on or game_to_follow(author.table, game.number) != game.number:
        return False
    _put_back(author, game, hand, rows, earlier)
    return True


def remove_game_started_by(author: Author, start_id: str) -> Author:
    """Deletes a game that a start made needlessly, unless another phone started the same one."""
    start = received_with_id(author.table, start_id)
    if not (start and start.wrote):
        return author
    starts = received_where(author.table, game=start.game, batch=None)
    return _remove_if_unplayed(author, start.game) if len(starts) == 1 else author


def _remove_if_unplayed(author: Author, number: int | None) -> Author:
    game = load_game(author.table, number)
    if game and not game.hands and not game.adjustments:
        remove_game(author, game)
    return author.for_next_change()


def _by_hand(rows: list[Received]) -> list[list[Received]]:
    """Groups entries by the hand that they are in, with the newest first."""
    rows.sort(key=lambda row: (row.game or 0, row.hand or 0, row.revision or 0), reverse=True)
    return [list(in_hand) for _, in_hand in groupby(rows, lambda row: (row.game, row.hand))]


def _hand_of(table: Table, row: Received) -> tuple[Game | None, Hand | None]:
    game = load_game(table, row.game)
    return game, game.find_hand(row.hand or 0) if game else None


def _merged_with(table: Table, rows: Sequence[Received]) -> dict[str, str]:
    """For each of these that another phone's equal entry merged with, returns that entry's id."""
    if not rows:
        return {}
    own = {row.id for row in rows}
    others = received_where(table, game=rows[0].game, hand=rows[0].hand, state="saved")
    at = {(other.seat, other.revision): other.id for other in others if other.id not in own}
    return {row.id: at[row.seat, row.revision] for row in rows if (row.seat, row.revision) in at}


def _replaced_by(
    table: Table, game: Game, hand: Hand, rows: Sequence[Received]
) -> dict[int, Entry | None]:
    """Returns what each seat had before these entries. One that two phones sent must stand."""
    merged = _merged_with(table, rows)
    revisions = [(row.seat or 0, row.revision or 0) for row in rows if row.id not in merged]
    return entries_before(game, hand, entry_history(table, game, hand.id), revisions)


def _put_back(
    author: Author,
    game: Game,
    hand: Hand,
    rows: Sequence[Received],
    earlier: dict[int, Entry | None],
) -> None:
    for other in _merged_with(author.table, rows).values():
        author.update(ReceivedRow, {"wrote": True}, id=other)  # It is now that phone's to drop.
    if not earlier:
        return
    after = append_to_hand(author, game, hand, earlier, "taken back, ", undo=None)
    game = game.with_hand(after)
    dealt_in = {row.seat for row in rows if row.dealt_in} - set(after.entries)
    if not after.entries:
        store_game(author, game, seating.delete_hand(game, after))
    elif dealt_in and after.dealer not in dealt_in:
        players = tuple(seat for seat in after.players if seat not in dealt_in)
        if len(players) >= after.rules.variant.min_players:
            store_game(author, game, game.with_hand(replace(after, players=players)))
