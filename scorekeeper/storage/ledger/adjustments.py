"""Penalties and agreed points."""

from datetime import UTC

import sqlalchemy as sa

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.rummy.text import name_with_score, signed

from ..database import db
from ..models import AdjustmentRow
from ..tables import Change
from .author import Author
from .storing import store_game


def adjust(author: Author, game: Game, seat: Seat, points: int, note: str) -> None:
    store_game(
        author, game, game.with_adjustment(seat.id, points, note, author.now.replace(tzinfo=UTC))
    )
    newest = sa.select(sa.func.max(AdjustmentRow.id)).filter_by(table_id=author.table.id)
    text = f"Adjustment: {_describe(seat, points, note)}"
    author.commit(text, game.number, adjustment=db.session.scalar(newest))


def remove_adjustment(author: Author, game: Game, adjustment_id: int) -> None:
    adjustment = next(
        (adjustment for adjustment in game.adjustments if adjustment.id == adjustment_id), None
    )
    if adjustment is None:
        return
    author.update(AdjustmentRow, {"removed": True}, id=adjustment.id)
    seat = game.seat[adjustment.seat]
    text = f"Adjustment deleted: {_describe(seat, adjustment.points, adjustment.note)}"
    author.commit(text, game.number, adjustment=adjustment.id, undo="removal")


def restore_adjustment(author: Author, game: Game, change: Change) -> None:
    adjustment = db.session.get_one(AdjustmentRow, change.adjustment)
    if adjustment.seat not in game.seat:
        raise InputError("That adjustment cannot come back, as its player has been removed.")
    since = (each for each in game.adjustments if each.entered and each.entered > change.at)
    if any((each.seat, each.points) == (adjustment.seat, adjustment.points) for each in since):
        raise InputError(
            "The same adjustment has been entered again since, so it would count twice. If there"
            " were two, add the second under Penalty or adjustment."
        )
    game.check_room_for_adjustment()
    author.update(AdjustmentRow, {"removed": False}, id=adjustment.id)
    seat = game.seat[adjustment.seat]
    text = f"Adjustment brought back: {_describe(seat, adjustment.points, adjustment.note)}"
    author.commit(text, game.number, adjustment=adjustment.id)


def _describe(seat: Seat, points: int, note: str) -> str:
    return f"{name_with_score(seat.name, signed(points))}, {note}"
