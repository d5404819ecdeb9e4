"""One hand, card by card, and what can be done to it as a whole."""

from dataclasses import replace

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Hand
from scorekeeper.rummy.game.reach import reach_of_one_hand
from scorekeeper.rummy.game.rescoring import hand_under, unscorable_entries
from scorekeeper.rummy.game.rescoring_questions import with_answers
from scorekeeper.rummy.game.rule_changes import HandToCheck, describe_differences
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.teams import places_after
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, rules_from_text
from scorekeeper.storage.following import stranded_before
from scorekeeper.storage.ledger import hands, moving, seating
from scorekeeper.storage.ledger.rules import change_rules
from scorekeeper.storage.rule_changes import left_to_check

from ..context import author
from ..display.reaches import show_reach
from ..urls import GAME, HAND, hand_at, integer_parameter, redirect_to, redirect_to_game, seat_asked

blueprint = Blueprint("hands", __name__)


def _recorded(number: int) -> Hand | None:
    """Returns a hand that has been played, or None if it was deleted meanwhile."""
    hand = hand_at(number)
    if hand is g.game.next_hand:
        abort(404, f"This game has no hand {number} yet.")
    return hand


@blueprint.get(HAND)
def hand(number: int) -> ResponseReturnValue:
    hand = _recorded(number)
    if hand is None:
        return redirect_to_game()
    result = standings(g.game)
    row = next(row for row in result.rows if row.hand is hand)
    answered = hand.said_out is not None and len(hand.seem_out) != 1 and hand.could_be_out
    return render_template(
        "hand.html",
        game=g.game,
        hand=hand,
        row=row,
        places=places_after(g.game, result, row),
        melds={seat: melds_of(entry, hand.dealt_rules) for seat, entry in hand.entries.items()},
        ask_who_went_out=answered or result.ask_who_went_out is hand,
        to_check=_to_check(hand),
    )


def _to_check(hand: Hand) -> HandToCheck | None:
    return next((each for each in left_to_check(g.table, g.game) if each.hand is hand), None)


@blueprint.route(HAND + "/rules", methods=["GET", "POST"])
def rules(number: int) -> ResponseReturnValue:
    """Scores one hand again, with another wild rank or by the rules that it could not yet take."""
    hand = _recorded(number)
    if hand is None:
        return redirect_to_game()
    back = url_for(".hand", number=hand.number, hand_id=hand.id)
    wanted = _rules_wanted(hand)
    if wanted == hand.rules:
        return redirect(back, 303)
    rescored, asked = with_answers(hand_under(hand, wanted), request.values)
    if not asked:
        for _, seat, reason in unscorable_entries(rescored):
            abort(422, f"{g.game.seat[seat].name}’s hand {hand.number} {reason}. Fix it first.")
    reach = reach_of_one_hand(g.game, hand, rescored)
    if not asked and request.form.get("stamp") == g.table.stamp:
        change_rules(author(), g.game, reach)
        return redirect(back, 303)
    fields = {n: v for n, v in request.values.items() if n == "wild" or n.startswith("seat-")}
    page = render_template(
        "rescore.html",
        game=g.game,
        heading=f"Only hand {hand.number}",
        back=back,
        differences=describe_differences(hand.rules, wanted),
        is_stale=request.method == "POST",
        asked=asked,
        reaches=[] if asked else [show_reach(g.game, reach)],
        fields=fields | {"hand_id": hand.id, "stamp": g.table.stamp},
    )
    return page, 422 if request.method == "POST" else 200


def _rules_wanted(hand: Hand) -> Rules:
    if "wild" not in request.values:
        found = _to_check(hand)
        return found.awaited if found and found.awaited else hand.rules
    try:
        wild = OPTIONS["wild"].read("wild", request.values["wild"])
        return rules_from_text(replace(hand.rules, wild=wild).as_text())
    except InputError as error:
        abort(422, str(error))


@blueprint.post(HAND + "/delete")
def delete(number: int) -> ResponseReturnValue:
    if hand := _recorded(number):
        hands.delete_hand(author(), g.game, hand)
    return redirect_to_game()


@blueprint.post(HAND + "/clear")
def clear(number: int) -> ResponseReturnValue:
    if (hand := _recorded(number)) and hand.entries:
        hands.clear_hand(author(), g.game, hand)
    return redirect_to_game()


@blueprint.post(HAND + "/dismiss")
def dismiss(number: int) -> ResponseReturnValue:
    if hand := _recorded(number):
        hands.dismiss_warnings(author(), g.game, hand)
    return redirect_to_game()


@blueprint.post(HAND + "/keep")
def keep(number: int) -> ResponseReturnValue:
    if hand := _recorded(number):
        hands.keep_repeated_hand(author(), g.game, hand)
    return redirect_to_game()


@blueprint.post(HAND + "/deal-in")
def deal_in(number: int) -> ResponseReturnValue:
    if (hand := _recorded(number)) and (seat := seat_asked()):
        seating.deal_in(author(), g.game, seat, hand)
        return redirect_to("entering.edit", number=hand.number, seat=seat.number)
    return redirect_to_game()


@blueprint.post(HAND + "/take-out")
def take_out(number: int) -> ResponseReturnValue:
    if (hand := _recorded(number)) and (seat := seat_asked()):
        seating.take_out(author(), g.game, seat, hand)
    return redirect_to_game()


@blueprint.post(HAND + "/went-out")
def went_out(number: int) -> ResponseReturnValue:
    seat = integer_parameter("seat_id")
    if (hand := _recorded(number)) and seat is not None:
        hands.say_who_went_out(author(), g.game, hand, seat)
    return redirect_to_game()


@blueprint.post(GAME + "/stranded")
def stranded() -> ResponseReturnValue:
    """Moves an earlier game's stranded hands into a later one, or leaves them."""
    for found in stranded_before(g.table, g.game.number):
        # If more have come since, the scoreboard asks again.
        if request.form.get("shown") == found.fingerprint:
            ticked = request.form if "move" in request.form else MultiDict()
            chosen = found.only(ticked.getlist("hand"), ticked.getlist("adjustment"))
            moving.move_stranded(author(), chosen, ticked.getlist("second"))
    return redirect_to_game()
