"""The hand that a phone means. One that it dealt itself is found from the hands before it."""

from collections.abc import Iterator, Sequence

from scorekeeper.rummy.game.model import Game
from scorekeeper.sync.changes import SaveEntry
from scorekeeper.sync.sent import Intended

from ..games import entry_history, load_game
from ..received import Received, batch_of_moved_hand, received_in_batch, received_where
from ..tables import Table
from .game_ids import game_named


def intended_place(
    table: Table, row: Received, batch: Sequence[Received], own_hands: set[int]
) -> Intended:
    entry = row.entry
    if placed := _placed(batch):
        return Intended(placed.game, placed.hand)
    if isinstance(entry.hand.id, int):
        return _known_hand(table, game_named(table, entry.game), entry.hand.id)
    return _place_after(table, row, own_hands)


def _known_hand(table: Table, number: int | None, hand_id: int) -> Intended:
    """A correction follows its hand, if that has been moved to a later game."""
    game = load_game(table, number)
    if game and not game.find_hand(hand_id):
        moved = _placed(received_in_batch(table, batch_of_moved_hand(game.number, hand_id)))
        if moved:
            return Intended(moved.game, moved.hand)
    return Intended(number, hand_id)


def is_behind(table: Table, waiting: Sequence[Received]) -> bool:
    """Whether the phone's hand before this one waits too, and must be answered first."""
    for earlier in _hands_before(table, waiting[0]):
        if any(row.state == "waiting" for row in earlier):
            return True
        if _placed(earlier):
            break
    return False


def own_hands_before(table: Table, row: Received) -> set[int]:
    """Returns the ids of the phone's earlier hands, if an answer may have put them out of order."""
    if not isinstance(row.entry.hand.after, str):
        return set()
    in_game = received_where(table, game=row.game)
    if not any(each.answer for each in in_game):
        return set()
    earlier = {batch[0].batch for batch in _hands_before(table, row)}
    return {each.hand for each in in_game if each.hand and each.batch in earlier}


def _placed(batch: Sequence[Received]) -> Received | None:
    return next((row for row in reversed(batch) if row.hand), None)


def _hands_before(table: Table, row: Received) -> Iterator[list[Received]]:
    """Yields the batch of each hand that the phone dealt before this one, going backwards.

    It only goes to batches that arrived earlier, so junk cannot make it go round in a circle.
    """
    deal, arrived = row.entry.hand, row.position
    while isinstance(deal.id, str) and isinstance(deal.after, str):
        earlier = received_in_batch(table, deal.after)
        if not earlier or deal.after == row.batch or earlier[0].position >= arrived:
            return
        if not isinstance(earlier[0].change, SaveEntry):
            return
        yield earlier
        deal, arrived = earlier[0].change.hand, earlier[0].position


def _place_after(table: Table, row: Received, own_hands: set[int]) -> Intended:
    """Finds where a hand that the phone dealt would come, from the hand that it follows.

    A hand before it that was dropped says nothing of that. Nor does one that was added as another
    hand, since the phones may have missed different hands. So the search goes on back from those.
    If the phone's hand 2 was added as hand 5, its hand 3 may still be the server's hand 2.
    """
    entry = row.entry
    number, after = game_named(table, entry.game), entry.hand.after
    intended = Intended(number, None, True, previous_is_saved=isinstance(entry.game, str))
    for earlier in _hands_before(table, row):
        placed = _placed(earlier)
        if placed and placed.hand and (placed.moved != "hand" or placed.game != number):
            intended, after = (
                intended._replace(game=placed.game, previous_is_saved=True),
                placed.hand,
            )
            break
        intended = intended._replace(previous_was_added=intended.previous_was_added or bool(placed))
        after = earlier[0].entry.hand.after
    if isinstance(after, str):
        return intended._replace(previous_is_saved=False)
    if after == 0 and isinstance(entry.game, str) and not intended.previous_was_added:
        intended = intended._replace(began_a_game=True)
    game = load_game(table, intended.game)
    # A hand that was saved late is followed by the one that it goes before.
    if game and intended.previous_is_saved and (last := game.find_hand(after)) and last.goes_before:
        intended, after = intended._replace(previous_was_added=True), last.goes_before - 1
    hand_id = after + 1
    while game and _is_passed_over(table, game, hand_id, own_hands, intended):
        hand_id += 1
    return intended._replace(hand_id=hand_id)


def _is_passed_over(
    table: Table, game: Game, hand_id: int, own_hands: set[int], intended: Intended
) -> bool:
    """Whether a hand that the phone dealt cannot be the one with this id.

    A deleted hand is asked about, unless the table has answered for that or it was emptied.
    """
    if hand_id > game.hands_dealt:
        return False
    if hand := game.find_hand(hand_id):
        return bool(hand.goes_before) or hand_id in own_hands
    return intended.previous_was_added or _was_emptied(table, game, hand_id)


def _was_emptied(table: Table, game: Game, hand_id: int) -> bool:
    """Whether a hand's entries were all taken back, as when it was dropped or undone."""
    latest = {each.seat: each.entry for each in entry_history(table, game, hand_id)}
    return bool(latest) and not any(latest.values())
