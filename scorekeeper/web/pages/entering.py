"""Entering and correcting a hand on plain forms: player by player, or everyone's totals at once."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.entry.fields import write_entry
from scorekeeper.rummy.game.model import Hand, Seat
from scorekeeper.storage.ledger.saving import save_from_form
from scorekeeper.sync.doubts import Doubt

from .. import phone
from ..context import plain_author
from ..forms.entry import HandForm, PlayerForm, TotalsRow
from ..urls import HAND, hand_at, redirect_to, redirect_to_game, seat_asked

blueprint = Blueprint("entering", __name__)


@blueprint.get(HAND + "/edit")
def edit(number: int) -> ResponseReturnValue:
    hand = hand_at(number)
    if hand is None:
        return redirect_to_game()
    seats = g.game.seats_in(hand)
    asked = seat_asked()
    waiting = [seat for seat in (phone.seat(), *seats) if seat and seat.id in hand.waiting]
    current = asked if asked in seats else (waiting or seats)[0]
    return render_template("entry.html", hand=hand, players=_players(hand), current=current)


@blueprint.post(HAND + "/edit")
def save(number: int) -> ResponseReturnValue:
    seat = seat_asked() or abort(422, "The form does not say which seat it is for.")
    form = HandForm(PlayerForm, hand_at(number), [seat])
    if hand := _save(form):
        return _to_next_player(hand, seat)
    for player in form.sent.values():
        player.ask_open_questions()
    players = _players(form.hand) | form.sent
    page = render_template("entry.html", hand=form.hand, players=players, current=seat, form=form)
    return page, form.status


@blueprint.get(HAND + "/totals")
def totals(number: int) -> ResponseReturnValue:
    hand = hand_at(number)
    # Back must not bring up a saved hand, over which the next one would then be typed.
    if hand is None or ("next" in request.args and hand.complete):
        return redirect_to_game()
    return render_template("totals.html", hand=hand, rows=_rows(hand))


@blueprint.post(HAND + "/totals")
def save_totals(number: int) -> ResponseReturnValue:
    form = HandForm(TotalsRow, hand_at(number), list(g.game.seats))
    if _save(form):
        return redirect_to_game()
    rows = _rows(form.hand) | form.sent
    return render_template("totals.html", hand=form.hand, rows=rows, form=form), form.status


def _save(form: HandForm) -> Hand | None:
    """Returns the hand as it now stands. A doubt goes back on the form, and nothing waits."""
    if not form.validate_on_submit():
        return None
    if not form.sent:
        return form.hand
    try:
        return save_from_form(plain_author(), form.as_sent(), form.answers)
    except Doubt as doubt:
        form.show(doubt)
        return None


def _players(hand: Hand) -> dict[int, PlayerForm]:
    players = {}
    for seat in g.game.seats_in(hand):
        saved = write_entry(hand.entries[seat.id]) if seat.id in hand.entries else {}
        playing = "playing" in request.args and seat.id in hand.waiting
        players[seat.id] = PlayerForm.initial(hand, seat, playing=playing, **saved)
    return players


def _rows(hand: Hand) -> dict[int, PlayerForm]:
    """Returns blank rows, so that saving changes only the rows that were typed in."""
    return {seat.id: TotalsRow.initial(hand, seat) for seat in g.game.seats_in(hand)}


def _to_next_player(hand: Hand, seat: Seat) -> ResponseReturnValue:
    seats = g.game.seats[seat.number :] + g.game.seats[: seat.number - 1]
    waiting = [other for other in seats if other.id in hand.waiting]
    if not waiting or seat.id in hand.waiting or phone.seat() == seat:
        return redirect_to_game()
    return redirect_to("entering.edit", number=hand.number, seat=waiting[0].number)
