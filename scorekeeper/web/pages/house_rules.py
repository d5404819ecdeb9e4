"""Writing, changing, removing and bringing back a table's house rules."""

from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.rulebook.answers import rulings_about
from scorekeeper.rulebook.book import Book, by_topic, rulings
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import tidy
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger import house_rules as ledger
from scorekeeper.storage.tables import load_house_rules

from .. import phone
from ..context import author
from ..forms.house_rules import EditHouseRuleForm, HouseRuleForm
from ..urls import TABLE, integer_parameter, redirect_to

blueprint = Blueprint("house_rules", __name__)

HOUSE_RULES = TABLE + "/house-rules"


@blueprint.route(HOUSE_RULES, methods=["GET", "POST"])
def listing() -> ResponseReturnValue:
    """The form is for a rule in place of the query's `replaces`, or for a decision on its `q`."""
    asked = _where_asked()
    form = HouseRuleForm(question=asked.get("q", ""), replaces=request.args.get("replaces", ""))
    if form.validate_on_submit():
        text, question = form.text.data or "", form.question.data or ""
        try:
            rule = ledger.add_house_rule(author(), text, form.replaces.data, question)
        except InputError as error:
            form.refuse(error)
        else:
            if asked and question.strip():
                return redirect(_address_of(asked | {"q": tidy(question)}), 303)
            if not form.replaces.data and rulings_about(f"{question} {text}").ids:
                return redirect_to(".edit", rule=rule, written="yes")
            return _redirect_to_its_place(form.replaces.data)
    page = render_template(
        "house_rules.html",
        form=form,
        house_rules=load_house_rules(g.table),
        book=_book(),
        asked=asked,
        back=asked and _address_of(asked),
    )
    return page, form.status


@blueprint.route(HOUSE_RULES + "/<number:rule>", methods=["GET", "POST"])
def edit(rule: int) -> ResponseReturnValue:
    house_rules = {each.id: each for each in load_house_rules(g.table)}
    saved = house_rules.get(rule) or abort(404, "This table has no such house rule.")
    form, asked = EditHouseRuleForm(saved), _where_asked()
    if form.validate_on_submit():
        text, question = form.text.data or "", form.question.data or ""
        try:
            ledger.edit_house_rule(author(), rule, text, form.replaces.data, question)
        except InputError as error:
            form.refuse(error)
        else:
            if asked:
                return redirect(_address_of(asked), 303)
            return _redirect_to_its_place(None if saved.removed else form.replaces.data)
    book = _book()
    likely = dict.fromkeys([form.replaces.data or "", *rulings_about(saved.wording).ids])
    page = render_template(
        "house_rule.html",
        form=form,
        rule=saved,
        likely=[book[name] for name in likely if name in book],
        topics=by_topic(book),
        asked=asked,
        back=asked and _address_of(asked),
    )
    return page, form.status


@blueprint.post(HOUSE_RULES + "/<number:rule>/delete")
def remove(rule: int) -> ResponseReturnValue:
    ledger.remove_house_rule(author(), rule)
    return redirect_to(".listing", removed=rule)


@blueprint.post(HOUSE_RULES + "/<number:rule>/restore")
def restore(rule: int) -> ResponseReturnValue:
    ledger.restore_house_rule(author(), rule)
    return redirect_to(".listing")


def _where_asked() -> dict[str, Any]:
    """Returns the query that leads back to the answer that this page was opened from, if any."""
    game = integer_parameter("game")
    if game is None or not load_game(g.table, game):
        return {}
    kept = ("q", "name", "hand", "seat_id", "playing")
    return {"game": game} | {name: request.args[name] for name in kept if name in request.args}


def _address_of(asked: dict[str, Any]) -> str:
    return url_for("rulebook.ruling" if asked.get("name") else "rulebook.ask", **asked)


def _book() -> Book:
    """Returns the rulings for this phone's game, without its house rules."""
    game = load_game(g.table, phone.game())
    return rulings(game.current_hand.dealt_rules if game else Rules())


def _redirect_to_its_place(replaces: str | None) -> Response:
    """Goes to the replaced ruling's page, which now shows the house rule, or else to the list."""
    if replaces and g.table.current_game:
        return redirect_to("rulebook.ruling", name=replaces)
    return redirect_to(".listing")
