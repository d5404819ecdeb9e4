"""Changes to a hand as a whole."""

from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.after_win import as_hand_of, stranded_hands
from scorekeeper.rummy.game.model import NOBODY, Game, Hand
from scorekeeper.rummy.game.standings import standings

from ..games import load_deleted_hand, load_game
from ..models import HandRow
from ..received import received_where
from ..tables import Change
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


def move_stranded_hands(author: Author, game: Game, later: Game) -> None:
    """Moves the hands after a game's win into a later game."""
    for stranded in stranded_hands(standings(game)):
        moved = as_hand_of(later, game, stranded)
        heading = f"moved from game {game.number}, "
        append_to_hand(author, later, replace(moved, entries={}), moved.entries, heading, undo=None)
        author = author.for_next_change()
        store_game(author, game, seating.delete_hand(game, stranded))
        author.record(f"moved to game {later.number}", game.number, hand=stranded.id)
        author = author.for_next_change()
        game = load_game(author.table, game.number) or game
        later = load_game(author.table, later.number) or later
    author.finish()


def leave_stranded_hands(author: Author, game: Game) -> None:
    for hand in stranded_hands(standings(game)):
        author.update(HandRow, {"dismissed": True}, game=game.number, id=hand.id)
    author.commit("The hands after the win were left where they are", game.number)
