"""Changes to a hand as a whole."""

from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import NOBODY, Game, Hand
from scorekeeper.sync.changes import SaveEntry

from ..games import load_deleted_hand
from ..models import HandRow
from ..received import received_where
from ..tables import Change, Table
from .author import Author
from .storing import store_game, store_hand


def say_who_went_out(author: Author, game: Game, hand: Hand, seat: int) -> None:
    if seat not in (NOBODY, *hand.could_be_out):
        raise InputError("That player has cards left, so cannot have gone out.")
    store_hand(author, game, replace(hand, said_out=seat))
    name = game.seat[seat].name if seat else "nobody"
    author.commit(f"{name} went out", game.number, hand=hand.id)


def dismiss_warnings(author: Author, game: Game, hand: Hand) -> None:
    author.update(HandRow, {"dismissed": True}, game=game.number, id=hand.id)
    author.commit("warnings dismissed", game.number, hand=hand.id)


def delete_hand(author: Author, game: Game, hand: Hand) -> None:
    store_game(author, game, seating.delete_hand(game, hand))
    author.commit("taken off the sheet", game.number, hand=hand.id, undo="deletion")


def restore_hand(author: Author, game: Game, change: Change) -> None:
    hand_id = change.hand or 0
    if game.find_hand(hand_id):
        raise InputError("That hand is back on the sheet already.")
    hand = load_deleted_hand(author.table, game, hand_id)
    restored = seating.restore_hand(game, hand)
    if number := _saved_again_as(author.table, game, restored.hand_number(hand_id), change):
        raise InputError(
            f"A phone’s entry for that hand has been saved as hand {number} since, so it would"
            " count twice. Undo that answer first."
        )
    store_game(author, game, restored)
    author.commit("brought back", game.number, hand=hand_id)


def _saved_again_as(table: Table, game: Game, number: int | None, deletion: Change) -> int | None:
    """Returns the number of the hand that an answer has added for the deleted one, if any."""
    for row in received_where(table, game=game.number, state="saved", moved="hand"):
        is_for_it = isinstance(row.change, SaveEntry) and row.change.hand.number == number
        is_since = (row.answer or 0) > deletion.version
        if is_for_it and is_since and (added := game.hand_number(row.hand or 0)):
            return added
    return None
