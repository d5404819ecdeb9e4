"""Writing, changing, removing and bringing back a table's house rules."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.rulebook.answers import rulings_about
from scorekeeper.rulebook.book import Book, by_topic, rulings
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger import house_rules as ledger
from scorekeeper.storage.tables import load_house_rules

from .. import phone
from ..context import author
from ..forms.house_rules import EditHouseRuleForm, HouseRuleForm
from ..urls import TABLE, redirect_to

blueprint = Blueprint("house_rules", __name__)

HOUSE_RULES = TABLE + "/house-rules"


@blueprint.route(HOUSE_RULES, methods=["GET", "POST"])
def listing() -> ResponseReturnValue:
    """With `replaces` in the query, the form is for a rule in place of that ruling."""
    form = HouseRuleForm(
        text=request.args.get("text", ""), replaces=request.args.get("replaces", "")
    )
    if form.validate_on_submit():
        try:
            rule = ledger.add_house_rule(author(), form.text.data or "", form.replaces.data)
        except InputError as error:
            form.refuse(error)
        else:
            if not form.replaces.data and rulings_about(form.text.data or "").ids:
                return redirect_to(".edit", rule=rule, written="yes")
            return _redirect_to_its_place(form.replaces.data)
    page = render_template(
        "house_rules.html", form=form, house_rules=load_house_rules(g.table), book=_book()
    )
    return page, form.status


@blueprint.route(HOUSE_RULES + "/<number:rule>", methods=["GET", "POST"])
def edit(rule: int) -> ResponseReturnValue:
    house_rules = {each.id: each for each in load_house_rules(g.table)}
    saved = house_rules.get(rule) or abort(404, "This table has no such house rule.")
    form = EditHouseRuleForm(saved)
    if form.validate_on_submit():
        try:
            ledger.edit_house_rule(author(), rule, form.text.data or "", form.replaces.data)
        except InputError as error:
            form.refuse(error)
        else:
            return _redirect_to_its_place(None if saved.removed else form.replaces.data)
    book = _book()
    likely = dict.fromkeys([form.replaces.data or "", *rulings_about(saved.text).ids])
    page = render_template(
        "house_rule.html",
        form=form,
        rule=saved,
        likely=[book[name] for name in likely if name in book],
        topics=by_topic(book),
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


def _book() -> Book:
    """Returns the rulings for this phone's game, without its house rules."""
    game = load_game(g.table, phone.game())
    return rulings(game.current_hand.dealt_rules if game else Rules())


def _redirect_to_its_place(replaces: str | None) -> Response:
    """Goes to the replaced ruling's page, which now shows the house rule, or else to the list."""
    if replaces and g.table.current_game:
        return redirect_to("rulebook.ruling", name=replaces)
    return redirect_to(".listing")
