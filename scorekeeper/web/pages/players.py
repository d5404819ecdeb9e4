"""A game's players: names, seats, the dealer, comings and goings, and adjustments."""

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.storage.ledger import adjustments as adjusting
from scorekeeper.storage.ledger import people, seating

from ..context import author
from ..display.people import player_page, players_page
from ..forms.players import AdjustmentForm, LatecomerForm, SeatForm
from ..urls import GAME, redirect_to, redirect_to_game, seat_asked

blueprint = Blueprint("players", __name__)


@blueprint.route(GAME + "/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    form, partner = LatecomerForm(), seat_asked()
    if form.validate_on_submit():
        try:
            seating.add_latecomer(author(), g.game, form.name.value, form.starting_total, partner)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to_game()
    return players_page(g.game, latecomer=form, partner=partner), form.status


@blueprint.route(GAME + "/player", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    game: Game = g.game
    seat = seat_asked() or abort(422, "This game has no such seat. It may have been removed.")
    form = SeatForm(game, seat)
    if form.validate_on_submit():
        try:
            _change_player(game, seat, form)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to(".players")
    return player_page(seat.person, form, seat), form.status


def _change_player(game: Game, seat: Seat, form: SeatForm) -> None:
    hand_id = form.hand_id or game.first_blank_hand.id
    match form.move.data:
        case "deal":
            seating.choose_dealer(author(), game, seat)
        case "sit-out":
            seating.sit_out(author(), game, seat, hand_id)
        case "leave":
            seating.leave(author(), game, seat, hand_id)
        case "come-back":
            seating.come_back(author(), game, seat)
        case "remove":
            seating.remove_seat(author(), game, seat)
        case _ if form.to:
            seating.move_seat(author(), game, seat, form.to)
        case _:
            people.rename(author(), seat.person, form.new_name)


@blueprint.route(GAME + "/adjustments", methods=["GET", "POST"])
def adjustments() -> ResponseReturnValue:
    form = AdjustmentForm(seat_asked())
    if form.validate_on_submit() and form.seat:
        try:
            adjusting.adjust(author(), g.game, form.seat, form.signed_points, form.note.value)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to_game()
    return render_template("adjustments.html", game=g.game, form=form), form.status


@blueprint.post(GAME + "/adjustments/<number:adjustment>/delete")
def remove_adjustment(adjustment: int) -> ResponseReturnValue:
    adjusting.remove_adjustment(author(), g.game, adjustment)
    return redirect_to_game()
