"""Asking the rulebook, reading it, and a table's own house rules."""

from flask import Blueprint, abort, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rulebook.book import Ruling, lesson, rulings
from scorekeeper.rulebook.search import MAX_QUESTION, search, search_notes
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.record_book import MAX_HOUSE_RULE_TEXT
from scorekeeper.rummy.rules import OPTIONS, PRESETS, Rules, choose_rules
from scorekeeper.rummy.scoring import value_table
from scorekeeper.rummy.text import read_line
from scorekeeper.storage.ledger import tables
from scorekeeper.storage.tables import house_rules_of

from ..addresses import TABLE, redirect_to
from ..forms.house_rules import HouseRuleForm
from ..rules_in_force import rules_in_force, with_or_without_game
from ..scope import author

pages = Blueprint("rulebook", __name__)


def _answers(question: str, rules: Rules) -> tuple[dict[int, str], list[Ruling]]:
    """The table's own rules that fit, and then the book's."""
    if len(question) > MAX_QUESTION:
        raise Fault(
            f"A question can have {MAX_QUESTION:,} characters; this one has {len(question):,}."
        )
    own = list(house_rules_of(g.table).items()) if "table" in g else []
    fitting = search_notes(question, [text for _, text in own])
    return dict(own[at] for at in fitting), [rulings(rules)[found] for found in search(question)]


@with_or_without_game(pages, "/rules")
def ask() -> ResponseReturnValue:
    rules, question = rules_in_force(), request.args.get("q", "").strip()
    try:
        (own, found), fault = _answers(question, rules), ""
    except Fault as refusal:
        own, found, fault = {}, [], str(refusal)
    topics: dict[str, list[Ruling]] = {}
    for ruling in rulings(rules).values():
        topics.setdefault(ruling.topic, []).append(ruling)
    shown = {"question": question, "own": own, "found": found, "fault": fault, "topics": topics}
    return render_template("rules.html", rules=rules, **shown), 422 if fault else 200


@with_or_without_game(pages, "/rules.json")
def ask_json() -> ResponseReturnValue:
    own, found = _answers(request.args.get("q", ""), rules_in_force())
    results = [{"id": f"house-{n}", "headline": "House rule", "answer": own[n]} for n in own]
    results += [{"id": r.id, "headline": r.headline, "answer": r.answer} for r in found]
    return jsonify(results=results)


@with_or_without_game(pages, "/rules/<name>")
def ruling(name: str) -> str:
    rules = rules_in_force()
    book = rulings(rules)
    found = book.get(name) or abort(404, "The rulebook has no such ruling.")
    related = [other for other in book.values() if other.topic == found.topic and other != found]
    return render_template("ruling.html", rules=rules, ruling=found, related=related)


@with_or_without_game(pages, "/how-to-play")
def how_to_play() -> str:
    rules = rules_in_force()
    return render_template(
        "lesson.html", rules=rules, lesson=lesson(rules), values=value_table(rules)
    )


@with_or_without_game(pages, "/variants")
def variants() -> str:
    every = [choose_rules({"preset": preset}) for preset in PRESETS]
    compared = [name for name in OPTIONS if len({getattr(rules, name) for rules in every}) > 1]
    return render_template(
        "variants.html", rules=rules_in_force(), variants=every, compared=compared
    )


@pages.route(TABLE + "/house-rules", methods=["GET", "POST"])
def house_rules() -> ResponseReturnValue:
    form = HouseRuleForm(request.form)
    if request.method == "POST":
        with form.catching():
            text = read_line(form.text.data or "", "A house rule", MAX_HOUSE_RULE_TEXT, "text")
            tables.add_house_rule(author(), text)
            return redirect_to(".house_rules")
    return render_template("house_rules.html", form=form, own=house_rules_of(g.table)), form.status


@pages.post(TABLE + "/house-rules/<number:rule>/delete")
def remove_house_rule(rule: int) -> ResponseReturnValue:
    tables.remove_house_rule(author(), rule)
    return redirect_to(".house_rules")
