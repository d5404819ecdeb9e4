"""A game's players: names, seats, the dealer, comings and goings, and adjustments."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Field

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Seat
from scorekeeper.rummy.text import MAX_NOTE, read_line, read_number
from scorekeeper.storage.ledger import games, people, seating

from ..forms import AdjustmentForm, LatecomerForm, NameForm
from ..scope import GAME, author, seat_asked, see, to_game, whole

pages = Blueprint("players", __name__)

_MOVES = {
    "deal": seating.choose_dealer,
    "sit-out": seating.sit_out,
    "leave": seating.leave,
    "come-back": seating.come_back,
}


def _seat() -> Seat:
    return seat_asked() or abort(422, "This game has no such seat.")


def _signed(field: Field, minus: Field) -> int:
    points = read_number(field.data.strip() or "0", field.name) if field.data else 0
    return -abs(points) if minus.data else points


@pages.route(GAME + "/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    form = LatecomerForm(request.form)
    if request.method == "POST":
        with form.catching():
            total = _signed(form.total, form.minus)
            seating.add_latecomer(author(), g.game, form.name.data or "", total, seat_asked())
            return to_game()
    return render_template("players.html", game=g.game, form=form), form.status


@pages.route(GAME + "/player", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    seat = _seat()
    form = NameForm(request.form if "name" in request.form else None, name=seat.name)
    if request.method == "POST":
        with form.catching():
            if move := _MOVES.get(request.form.get("move", "")):
                move(author(), g.game, seat)
            elif number := whole("to"):
                seating.move_seat(author(), g.game, seat, number)
            else:
                people.rename(author(), seat.person, form.name.data or "")
            return see("players.players")
    return render_template("player.html", game=g.game, seat=seat, form=form), form.status


@pages.route(GAME + "/adjustments", methods=["GET", "POST"])
def adjustments() -> ResponseReturnValue:
    form = AdjustmentForm(request.form)
    if request.method == "POST":
        with form.catching():
            points = _signed(form.points, form.minus)
            if not points:
                raise Fault("Give the points to add, or with a minus to take away.", "points")
            note = read_line(form.note.data or "", "The note", MAX_NOTE, "note")
            games.adjust(author(), g.game, _seat(), points, note)
            return to_game()
    return render_template(
        "adjustments.html", game=g.game, form=form, chosen=seat_asked()
    ), form.status


@pages.post(GAME + "/adjustments/<number:adjustment>/delete")
def remove_adjustment(adjustment: int) -> ResponseReturnValue:
    games.remove_adjustment(author(), g.game, adjustment)
    return to_game()
