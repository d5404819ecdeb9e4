"""Changes to a hand as a whole."""

from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import NOBODY, Game, Hand

from ..games import load_deleted_hand
from ..models import HandRow
from ..received import received_where
from ..tables import Change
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
    for row in received_where(author.table, game=game.number, meant_for=hand_id, moved="hand"):
        if (row.answer or 0) > change.version and (number := game.hand_number(row.hand or 0)):
            raise InputError(
                f"A phone’s entry for that hand has been saved as hand {number} since, so it would"
                " count twice. Undo that answer first."
            )
    store_game(author, game, seating.restore_hand(game, hand))
    author.commit("brought back", game.number, hand=hand_id)
