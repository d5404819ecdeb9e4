"""Penalties and agreed points."""

from scorekeeper.rummy.errors import Fault
from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.rummy.text import scored, signed

from ..database import db
from ..models import AdjustmentRow
from ..tables import Change
from .author import Author
from .storing import store_game


def adjust(author: Author, game: Game, seat: Seat, points: int, note: str) -> None:
    store_game(author, game, game.with_adjustment(seat.id, points, note))
    author.commit(f"Adjustment: {_describe(seat, points, note)}", game.number)


def remove_adjustment(author: Author, game: Game, adjustment_id: int) -> None:
    line = next((line for line in game.adjustments if line.id == adjustment_id), None)
    if line is None:
        return
    author.update(AdjustmentRow, {"removed": True}, id=line.id)
    text = f"Adjustment removed: {_describe(game.seat[line.seat], line.points, line.note)}"
    author.commit(text, game.number, adjustment=line.id, undo="removal")


def restore_adjustment(author: Author, game: Game, change: Change) -> None:
    line = db.session.get_one(AdjustmentRow, change.adjustment)
    if line.seat not in game.seat:
        raise Fault("That adjustment cannot come back, as its player has been removed.")
    game.check_room_for_adjustment()
    author.update(AdjustmentRow, {"removed": False}, id=line.id)
    text = f"Adjustment brought back: {_describe(game.seat[line.seat], line.points, line.note)}"
    author.commit(text, game.number)


def _describe(seat: Seat, points: int, note: str) -> str:
    return f"{scored(seat.name, signed(points))}, {note}"
