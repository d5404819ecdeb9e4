"""A game's players: names, seats, the dealer, comings and goings, and adjustments."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.entering import read_signed
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Game, Hand, Seat
from scorekeeper.rummy.text import MAX_NOTE, read_line
from scorekeeper.storage.ledger import games, people, seating

from ..addresses import GAME, integer_parameter, redirect_to, redirect_to_game, seat_asked
from ..forms.players import AdjustmentForm, LatecomerForm, NameForm
from ..scope import author

pages = Blueprint("players", __name__)

_MOVES = {"deal": seating.choose_dealer, "come-back": seating.come_back}
_ABSENCES = {"sit-out": seating.sit_out, "leave": seating.leave}


def _seat() -> Seat:
    return seat_asked() or abort(422, "This game has no such seat.")


def _missed_hand(seat: Seat) -> Hand:
    """The hand that the button named, unless the table has played it meanwhile."""
    game: Game = g.game
    named = integer_parameter("hand_id") or game.blank_hand.id
    for hand in (game.current_hand, game.next_hand):
        if hand.id == named and seat.id not in hand.entries:
            return hand
    raise Fault(f"That hand has been scored meanwhile. Choose again for {seat.name}.")


@pages.route(GAME + "/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    form = LatecomerForm(request.form)
    if request.method == "POST":
        with form.catching():
            total = read_signed(form.typed, "total") or 0
            seating.add_latecomer(author(), g.game, form.name.data or "", total, seat_asked())
            return redirect_to_game()
    return render_template("players.html", game=g.game, form=form), form.status


@pages.route(GAME + "/player", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    seat, move = _seat(), request.form.get("move", "")
    form = NameForm(request.form if "name" in request.form else None, name=seat.name)
    if request.method == "POST":
        with form.catching():
            if move in _MOVES:
                _MOVES[move](author(), g.game, seat)
            elif move in _ABSENCES:
                _ABSENCES[move](author(), g.game, seat, _missed_hand(seat))
            elif number := integer_parameter("to"):
                seating.move_seat(author(), g.game, seat, number)
            else:
                people.rename(author(), seat.person, form.name.data or "")
            return redirect_to("players.players")
    return render_template("player.html", game=g.game, seat=seat, form=form), form.status


@pages.route(GAME + "/adjustments", methods=["GET", "POST"])
def adjustments() -> ResponseReturnValue:
    form = AdjustmentForm(request.form)
    if request.method == "POST":
        with form.catching():
            points = read_signed(form.typed, "points")
            if not points:
                raise Fault("Give the points to add, or with a minus to take away.", "points")
            note = read_line(form.note.data or "", "The note", MAX_NOTE, "note")
            games.adjust(author(), g.game, _seat(), points, note)
            return redirect_to_game()
    return render_template(
        "adjustments.html", game=g.game, form=form, chosen=seat_asked()
    ), form.status


@pages.post(GAME + "/adjustments/<number:adjustment>/delete")
def remove_adjustment(adjustment: int) -> ResponseReturnValue:
    games.remove_adjustment(author(), g.game, adjustment)
    return redirect_to_game()
