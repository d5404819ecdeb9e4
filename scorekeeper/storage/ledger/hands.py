"""Changes to a hand as a whole."""

from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import NOBODY, Game, Hand

from ..games import load_deleted_hand, load_game
from ..models import HandRow
from ..received import batch_of_moved_hand, received_in_batch, received_where
from ..tables import Change, Table
from .author import Author
from .entries import append_to_hand
from .storing import store_game, store_hand


def say_who_went_out(author: Author, game: Game, hand: Hand, seat: int) -> None:
    if seat not in (NOBODY, *hand.could_be_out):
        raise InputError("That player has cards left, so cannot have gone out.")
    store_hand(author, game, replace(hand, said_out=seat))
    name = game.seat[seat].name if seat else "nobody"
    author.commit(f"{name} went out", game.number, hand=hand.id)


def dismiss_warnings(author: Author, game: Game, hand: Hand) -> None:
    author.update(HandRow, {"dismissed": True}, game=game.number, id=hand.id)
    author.commit("warnings hidden", game.number, hand=hand.id)


def keep_repeated_hand(author: Author, game: Game, hand: Hand) -> None:
    author.update(HandRow, {"is_no_repeat": True}, game=game.number, id=hand.id)
    author.commit("kept, though another hand has the same scores", game.number, hand=hand.id)


def delete_hand(author: Author, game: Game, hand: Hand) -> None:
    store_game(author, game, seating.delete_hand(game, hand))
    author.commit("taken off the sheet", game.number, hand=hand.id, undo="deletion")


def clear_hand(author: Author, game: Game, hand: Hand) -> None:
    """Unlike deleting it, this keeps the hand's own rules for when it is entered again."""
    append_to_hand(author, game, hand, dict.fromkeys(hand.entries))
    author.finish()


def restore_hand(author: Author, game: Game, change: Change) -> None:
    hand_id = change.hand or 0
    if game.find_hand(hand_id):
        raise InputError("That hand is back on the sheet already.")
    hand = load_deleted_hand(author.table, game, hand_id)
    _refuse_if_saved_again(author.table, game, hand_id, change)
    store_game(author, game, seating.restore_hand(game, hand))
    author.commit("brought back", game.number, hand=hand_id)


def _refuse_if_saved_again(table: Table, game: Game, hand_id: int, deletion: Change) -> None:
    for row in received_where(table, game=game.number, meant_for=hand_id, moved="hand"):
        if (row.answer or 0) > deletion.version and (number := game.hand_number(row.hand or 0)):
            raise InputError(
                f"Another copy of that hand has been saved as hand {number} since, so it would"
                " count twice. Undo that answer first."
            )
    for row in received_in_batch(table, batch_of_moved_hand(game.number, hand_id)):
        later = load_game(table, row.game)
        if row.state == "waiting" or (later and later.find_hand(row.hand or 0)):
            raise InputError(
                f"That hand was moved to game {row.game}, so it would count twice."
                " Delete it there first."
            )
