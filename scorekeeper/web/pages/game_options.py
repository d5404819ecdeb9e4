"""Changing a game's rules, and ending, resuming or deleting it."""

from urllib.parse import urlencode

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.rescoring import rescore
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, as_choices, merge_changes, rules_from_text
from scorekeeper.rummy.text import listed
from scorekeeper.storage.following import rivals_of
from scorekeeper.storage.ledger import games, taking_up
from scorekeeper.storage.locating.starts import games_started_instead

from .. import phone
from ..context import author
from ..forms.our_values import after_tap
from ..forms.rules import ChangeRulesForm
from ..urls import GAME, redirect_to, redirect_to_game

blueprint = Blueprint("game_options", __name__)

_NOT_CARRIED = ("csrf_token", "shown")


@blueprint.get(GAME + "/options")
def options() -> ResponseReturnValue:
    fields = after_tap(request.args)
    if "preset" not in fields:
        fields.update(as_choices(g.game.rules) | _as_it_is_now())
    form = ChangeRulesForm(fields)
    form.validate()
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
        kept = {name: fields.get(name, "") for name in ("earlier", "stamp")}
        kept["was"] = g.game.rules.as_text()
        form = ChangeRulesForm(MultiDict(merged | kept))
        if not form.validate() or clashes:
            form.form_errors.append(_changed_meanwhile(was))
            return _page(form), 409
    try:
        form.rules.check_players(len(g.game.still_here))
        # Earlier hands are rescored only after the user has seen the new totals for this stamp.
        if form.earlier.data and request.form.get("shown") != g.table.stamp:
            return _new_totals(form.rules)
        games.change_rules(author(), g.game, form.rules, form.earlier.data)
    except InputError as error:
        form.refuse(error)
        return _page(form), 422
    return redirect_to_game()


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


def _new_totals(rules: Rules) -> str:
    rescored, unchanged = rescore(g.game, rules)
    chosen = _as_it_is_now() | {"earlier": "y", "shown": g.table.stamp}
    return render_template(
        "rescore.html",
        game=rescored,
        before=standings(g.game),
        after=standings(rescored),
        unchanged=unchanged,
        fields=as_choices(rules) | chosen,
    )


@blueprint.post(GAME + "/end")
def end() -> ResponseReturnValue:
    games.end_game(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/resume")
def resume() -> ResponseReturnValue:
    taking_up.resume_game(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/play-on")
def play_on() -> ResponseReturnValue:
    """Answers which of several rival games is the real one, unless another phone has just said."""
    rivals = rivals_of(g.table, g.game.number)
    if not rivals:
        return redirect_to("table.current")
    # If it has a rival that the question did not show, its own scoreboard asks again.
    if set(map(str, rivals)) <= set(request.form.get("shown", "").split()):
        taking_up.choose_among_rivals(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/delete")
def delete() -> ResponseReturnValue:
    games.delete_game(author(), g.game)
    return redirect_to("record_book.page")
