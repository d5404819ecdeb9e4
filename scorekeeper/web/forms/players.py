"""A game's players and adjustments."""

from functools import partial

from flask import g
from wtforms import HiddenField, RadioField, StringField, ValidationError
from wtforms.validators import AnyOf

from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.rummy.text import (
    MAX_NOTE,
    name_with_score,
    read_line,
    read_name,
    read_number,
    signed,
    tidy,
)
from scorekeeper.storage.tables import adjustments_changed_since

from ..urls import integer_parameter
from .base import NUMBER_PAD, Form, ParsedField, choices, tick_field
from .people import RenameForm
from .stamped import StampedForm

MOVES = ("deal", "sit-out", "leave", "come-back", "remove")


def _read_points(text: str) -> int:
    return read_number(text) if text.strip() else 0


class LatecomerForm(Form):
    name = ParsedField("Name", read_name)
    total = ParsedField("Starting total", _read_points, render_kw=NUMBER_PAD | {"placeholder": "0"})
    minus = tick_field("Below zero")

    @property
    def starting_total(self) -> int:
        return -abs(self.total.value) if self.minus.data else self.total.value


class AdjustmentForm(StampedForm):
    seat_id = StringField("Who")
    direction = RadioField(
        "Take away or give?",
        choices=choices({"take": "Take away", "give": "Give"}),
        validate_choice=False,
    )
    points = ParsedField("Points", _read_points, render_kw=NUMBER_PAD)
    note = ParsedField(
        "What for",
        partial(read_line, what="The note", limit=MAX_NOTE),
        render_kw={"placeholder": "Such as a misdeal"},
        description="Say what it is for, in a word or two.",
    )

    def __init__(self, seat: Seat | None) -> None:
        super().__init__()
        self.seat = seat

    def validate_seat_id(self, _field: StringField) -> None:
        if self.seat is None:
            raise ValidationError("Choose whose points they are.")

    def validate_points(self, field: ParsedField[int]) -> None:
        if not field.errors and not field.value:
            raise ValidationError("Say how many points.")

    def validate(self, extra_validators: None = None) -> bool:
        if not super().validate(extra_validators):
            return False
        if len(self._directions) > 1:
            self.direction.errors = ["Your + or − says the opposite. Change one."]
        elif not self._directions:
            self.direction.errors = ["Say whether these points are taken away or given."]
        return not self.errors

    def changed_meanwhile(self) -> str | None:
        """Two people who heard the same penalty may each be writing it down."""
        if restored := super().changed_meanwhile():
            return restored
        unseen = adjustments_changed_since(g.table, self.stamp.data or "")
        for other in g.game.adjustments:
            if self.seat and other.id in unseen and other.seat == self.seat.id:
                return (
                    f"{name_with_score(self.seat.name, signed(other.points))} has just been put on"
                    f" the sheet, for “{other.note}”. If yours is another one, add it again."
                )
        return None

    @property
    def _directions(self) -> set[str]:
        """Which ways the form says the points go. Both, if the sign and the choice disagree."""
        said = {self.direction.data} & {"take", "give"}
        if self.points.value < 0:
            said.add("take")
        elif tidy(self.points.data or "").startswith("+"):
            said.add("give")
        return said

    @property
    def signed_points(self) -> int:
        points = abs(self.points.value)
        return -points if "take" in self._directions else points


def seat_order(game: Game) -> str:
    return " ".join(str(seat.id) for seat in game.seats)


class SeatForm(RenameForm):
    """Changes one seat: by a `move`, `to` another number, or to a new `name`."""

    move = HiddenField(default="", validators=[AnyOf(["", *MOVES], "There is no such move.")])
    order = HiddenField()  # This is the seating order that the page showed.

    def __init__(self, game: Game, seat: Seat) -> None:
        super().__init__(seat.name)
        self.game, self.seat = game, seat
        self.to, self.hand_id = integer_parameter("to"), integer_parameter("hand_id")

    def changed_meanwhile(self) -> str | None:
        if conflict := super().changed_meanwhile():
            return conflict
        game, seat = self.game, self.seat
        if self.move.data == "deal" and self.hand_id not in (None, game.current_hand.id):
            return "That hand has just been scored. Choose the dealer again."
        if self.to and self.to != seat.number and self.order.data not in (None, seat_order(game)):
            return "The seats have just changed. Choose again."
        return None
