"""Asking the rulebook, and reading it."""

from flask import Blueprint, abort, jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rulebook.answers import SearchResult, answer, beside
from scorekeeper.rulebook.book import Ruling, by_topic, lesson, rulings
from scorekeeper.rulebook.search import trained_search
from scorekeeper.rulebook.value_table import value_table
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import MAX_QUESTION, HouseRule
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.variants import VARIANTS

from ..rules_in_force import (
    house_rules_in_force,
    page_or_answer,
    rules_in_force,
    with_or_without_game,
)

blueprint = Blueprint("rulebook", __name__)


def _ruling_at_table(name: str, rules: Rules, question: str) -> SearchResult:
    """Returns a ruling as this table plays it, with the table's other rules on its subject."""
    house_rules = house_rules_in_force()
    found = rulings(rules, house_rules).get(name) or abort(404, "The rulebook has no such ruling.")
    others = [rule for rule in house_rules if rule != found.house_rule]
    return SearchResult(ruling=found, house_rules=beside(found, others, question[:MAX_QUESTION]))


@with_or_without_game(blueprint, "/rules")
def ask() -> ResponseReturnValue:
    rules, house_rules = rules_in_force(), house_rules_in_force()
    question = request.args.get("q", "").strip()
    try:
        found, errors = answer(question, rules, house_rules), []
    except InputError as error:
        found, errors = SearchResult(), [str(error)]
    topics = by_topic(rulings(rules, house_rules))
    page = page_or_answer(
        "rules.html",
        "parts/rulebook_answer.html",
        rules=rules,
        question=question,
        found=found,
        refusals=errors,
        topics=topics,
    )
    response = make_response(page, 422 if errors else 200)
    # Training starts now, so that it is done by the time a question is typed.
    response.call_on_close(trained_search)
    return response


@with_or_without_game(blueprint, "/rules.json")
def ask_json() -> ResponseReturnValue:
    found = answer(request.args.get("q", ""), rules_in_force(), house_rules_in_force())
    results = [
        *map(_house_rule_result, found.decisions),
        *([_result(found.ruling)] if found.ruling else []),
        *map(_house_rule_result, found.house_rules),
        *map(_result, found.closest),
    ]
    return jsonify(results=results, sure=found.sure)


def _result(ruling: Ruling) -> dict[str, str]:
    if ruling.house_rule:
        return _house_rule_result(ruling.house_rule)
    return {"id": ruling.id, "headline": ruling.headline, "answer": ruling.full_answer}


def _house_rule_result(rule: HouseRule) -> dict[str, str]:
    result = {"id": f"house-{rule.id}", "headline": "House rule", "answer": rule.text}
    return result | {"question": rule.question} if rule.question else result


@with_or_without_game(blueprint, "/rules/<name>")
def ruling(name: str) -> str:
    rules = rules_in_force()
    found = _ruling_at_table(name, rules, request.args.get("q", ""))
    book = rulings(rules, house_rules_in_force())
    related = [other for other in by_topic(book)[book[name].topic] if other.id != name]
    return render_template(
        "ruling.html", rules=rules, ruling=book[name], found=found, related=related
    )


@with_or_without_game(blueprint, "/rulings")
def every_ruling() -> str:
    """The whole book on one page, which a phone can keep to read offline."""
    rules, house_rules = rules_in_force(), house_rules_in_force()
    return render_template(
        "rulings.html",
        rules=rules,
        topics=by_topic(rulings(rules, house_rules)),
        extra_rules=[rule for rule in house_rules if not rule.replaces],
    )


@with_or_without_game(blueprint, "/how-to-play")
def how_to_play() -> str:
    rules, house_rules = rules_in_force(), house_rules_in_force()
    sections = lesson(rules, house_rules)
    taught = {ruling.id for section in sections.values() for ruling in section}
    return render_template(
        "lesson.html",
        rules=rules,
        sections=sections,
        values=value_table(rules),
        extra_rules=[rule for rule in house_rules if rule.replaces not in taught],
    )


@with_or_without_game(blueprint, "/variants")
def variants() -> str:
    every = [choose_rules({"preset": preset}) for preset in VARIANTS]
    compared = [name for name in OPTIONS if len({getattr(rules, name) for rules in every}) > 1]
    return render_template(
        "variants.html", rules=rules_in_force(), variants=every, compared=compared
    )
