"""Changing a game's rules, from which hand, and the scores that this leaves to check."""

from urllib.parse import urlencode

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.reach import (
    has_too_few_hands,
    reach_from,
    reach_without_asking,
    reaches,
    rules_changed_from,
)
from scorekeeper.rummy.game.rule_changes import describe_differences
from scorekeeper.rummy.game.seating import check_variant
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, as_choices, merge_changes, rules_from_text
from scorekeeper.rummy.text import count_of, listed
from scorekeeper.storage.ledger import rules as ledger
from scorekeeper.storage.locating.starts import games_started_instead
from scorekeeper.storage.rule_changes import left_to_check

from .. import phone
from ..context import author
from ..display.reaches import is_between_hands, show_reach
from ..forms.our_values import after_tap
from ..forms.rules import ChangeRulesForm
from ..urls import GAME, redirect_to, redirect_to_game

blueprint = Blueprint("game_options", __name__)

# A tap such as Remove has been applied already, and `editing` would apply it again.
_NOT_CARRIED = ("csrf_token", "once", "ask", "reach", "editing")


@blueprint.get(GAME + "/options")
def options() -> ResponseReturnValue:
    fields = after_tap(request.args)
    if "preset" not in fields:
        fields.update(as_choices(g.game.rules) | _as_it_is_now())
    form = ChangeRulesForm(fields)
    is_asking = form.validate() and "ask" in fields and form.was.data == g.game.rules.as_text()
    if is_asking and reaches(g.game, form.rules):
        return _question(form.rules)
    return _page(form, fields.get("edit", "")), form.status


@blueprint.post(GAME + "/options")
def change_rules() -> ResponseReturnValue:
    fields = after_tap(request.form)
    form = ChangeRulesForm(fields)
    if not form.validate():
        return _page(form, fields.get("edit", "")), 422
    if later := _game_begun_meanwhile():
        typed = {name: text for name, text in fields.items() if name not in _NOT_CARRIED}
        address = url_for(".options", game=later)
        return redirect(
            f"{address}?{urlencode(typed | {'stamp': g.table.stamp, 'too_late': 1})}", 303
        )
    was = rules_from_text(form.was.data) if form.was.data else g.game.rules
    if was != g.game.rules:
        merged, clashes = merge_changes(was, form.rules, g.game.rules)
        kept = {"stamp": fields.get("stamp", ""), "was": g.game.rules.as_text()}
        form = ChangeRulesForm(MultiDict(merged | kept))
        if not form.validate() or clashes:
            form.form_errors.append(_changed_meanwhile(was))
            return _page(form), 409
    try:
        check_variant(g.game, form.rules)
        return _save_or_ask(form.rules)
    except InputError as error:
        form.refuse(error)
        return _page(form), 422


def _save_or_ask(rules: Rules) -> ResponseReturnValue:
    game, answer = g.game, request.form.get("reach")
    offered = reaches(game, rules)
    if not offered:  # Every hand has these rules already.
        return redirect_to_game()
    if answer:
        # An answer covers only the scores that it showed.
        is_fresh = request.form.get("stamp") == g.table.stamp
        chosen = next((each for each in offered if is_fresh and each.kind == answer), None)
    elif has_too_few_hands(game, rules):
        chosen = None
    else:
        chosen = reach_without_asking(game, rules, offered)
        if not chosen and "ask" not in request.form:
            # A program sends no button, and means the next hand.
            chosen = reach_from(game, rules, game.first_blank_hand, "next")
    if chosen is None:
        return _question(rules), 422
    ledger.change_rules(author(), game, chosen)
    return redirect_to(".to_check") if chosen.unchanged else redirect_to_game()


def _as_it_is_now() -> dict[str, str]:
    return {"was": g.game.rules.as_text(), "stamp": g.table.stamp}


def _game_begun_meanwhile() -> int | None:
    """Returns the game that this one's players have gone on to since the form was rendered."""
    later = phone.game_after(g.game.number)
    unseen = games_started_instead(g.table, None, request.form.get("stamp", ""))
    return later if later != g.game.number and later in [game for game, *_ in unseen] else None


def _page(form: ChangeRulesForm, editing: str = "") -> str:
    return render_template("options.html", game=g.game, form=form, editing=editing)


def _changed_meanwhile(was: Rules) -> str:
    now: Rules = g.game.rules
    changes = [f"“{OPTIONS[name].label}” to {now.wording(name)}" for name in now.differences(was)]
    if now.preset != was.preset:
        changes.insert(0, f"the variant to {now.variant.title}")
    return (
        f"Another phone has just set {listed(changes)}, so yours was not saved."
        " Below are those rules with your changes on top. Save them if they are right."
    )


def _question(rules: Rules) -> str:
    game, offered, was = g.game, reaches(g.game, rules), rules_changed_from(g.game, rules)
    fields = as_choices(rules) | _as_it_is_now()
    warning = ""
    if has_too_few_hands(game, rules):
        warning = f"You have played more than {count_of(rules.hands or 0, 'hand')} already."
    elif rules == game.rules:
        warning = "That is saved already. You can make it start earlier."
    if rules.preset != was.preset:
        differences = [f"{rules.variant.title} (was {was.variant.title})"]
    else:
        differences = describe_differences(was, rules)
    back = f"{url_for('.options')}?{urlencode(fields)}"
    is_mid_hand = [each.kind for each in offered[:2]] == ["this", "next"] and not is_between_hands(
        game
    )
    return render_template(
        "rescore.html",
        heading="From this hand or the next?" if is_mid_hand else "From which hand?",
        back=back,
        address=f"{back}&ask=",
        differences=differences,
        warning=warning,
        is_stale="reach" in request.form,
        reaches=[show_reach(game, each) for each in offered],
        fields=fields,
    )


@blueprint.get(GAME + "/to-check")
def to_check() -> str:
    return render_template("to_check.html", game=g.game, hands=left_to_check(g.table, g.game))


@blueprint.post(GAME + "/to-check")
def leave_alone() -> ResponseReturnValue:
    listed_now = [each.hand for each in left_to_check(g.table, g.game)]
    hands = [hand for hand in listed_now if str(hand.id) in request.form.get("hands", "").split()]
    if hands:
        ledger.leave_alone(author(), g.game, hands)
    return redirect_to(".to_check") if hands != listed_now else redirect_to_game()
