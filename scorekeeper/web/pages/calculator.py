"""Scoring cards and checking melds and discards, with nothing stored."""

from typing import Any

from flask import Blueprint, Response, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.cards import Pile, cards_in, write_cards
from scorekeeper.rummy.checks.calls import check_call
from scorekeeper.rummy.checks.meld_checker import Verdict, check_lay_off, check_meld
from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.entry.fields import FIELDS, is_blank, read_entry
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_alone
from scorekeeper.storage.tables import load_house_rules

from ..forms.checker import DiscardForm, MeldForm
from ..forms.entry import EntryForm
from ..rules_in_force import rules_in_force, with_or_without_game
from ..urls import wants_part

blueprint = Blueprint("calculator", __name__)

_OPEN_REASONS = {
    "ace": "ace, not yet called low or high",
    "wild": "wild card, not yet named",
    "four": "last of four, which may have been laid at once",
    "special": "last of a set that may hold a special card",
}


@with_or_without_game(blueprint, "/score")
def calculate() -> ResponseReturnValue:
    rules = rules_in_force()
    template = "parts/calculator_answer.html" if wants_part() else "calculator.html"
    shown: dict[str, Any] = {
        "rules": rules,
        "form": EntryForm(request.args),
        "carry": _carry(*FIELDS),
    }
    try:
        entry = read_entry(request.args, rules)
    except InputError as error:
        return render_template(template, error=error, **shown), 422
    if not is_blank(request.args):
        shown |= {
            "entry": entry,
            "questions": open_questions(entry, rules),
            "score": score_alone(entry, rules),
            "melds": melds_of(entry, rules),
        }
    return render_template(template, **shown)


@with_or_without_game(blueprint, "/score.json")
def calculate_json() -> Response:
    rules = rules_in_force()
    entry = read_entry(request.args, rules)
    asked, score = open_questions(entry, rules), score_alone(entry, rules)
    lines = [
        {"card": card.face, "side": side, "points": points, "reason": reason}
        for card, side, points, reason, _ in score.card_scores
    ]
    for question in asked:
        lines[question.card_index] |= {"points": None, "reason": _OPEN_REASONS[question.kind]}
    kinds = [question.kind for question in asked]
    return jsonify(
        points=None if asked else score.points,
        melded_points=None if asked else score.melded_points,
        held_points=score.held_points,
        bonus=score.bonus,
        open_aces=kinds.count("ace"),
        open_jokers=kinds.count("wild"),
        lines=lines,
    )


@with_or_without_game(blueprint, "/meld")
def check() -> ResponseReturnValue:
    if request.args.get("discard"):
        return _check_discard()
    rules = rules_in_force()
    template = "parts/meld_answer.html" if wants_part() else "meld.html"
    shown = {"rules": rules, "form": MeldForm(request.args), "carry": _carry("cards", "add")}
    try:
        piles = _piles(rules)
    except InputError as error:
        return render_template(template, error=error, **shown), 422
    written = {name: write_cards(pile) for name, pile in piles.items()}
    return render_template(template, verdict=_verdict(piles, rules), written=written, **shown)


@with_or_without_game(blueprint, "/meld.json")
def check_json() -> Response:
    rules = rules_in_force()
    verdict = _verdict(_piles(rules), rules)
    return jsonify(
        legal=verdict.legal,
        reason=verdict.reason,
        ruling=verdict.ruling,
        points=verdict.points,
        notes=verdict.notes,
        lay_offs=[card.face for card in verdict.lay_offs],
    )


def _check_discard() -> ResponseReturnValue:
    rules = rules_in_force()
    template = "parts/call_answer.html" if wants_part() else "discard.html"
    carry = _carry("cards", "add", "discard")
    shown = {"rules": rules, "form": DiscardForm(request.args), "carry": carry}
    try:
        piles = _piles(rules)
    except InputError as error:
        return render_template(template, error=error, **shown), 422
    verdict = check_call(cards_in(piles["cards"]), cards_in(piles["add"]), rules)
    house_rules = load_house_rules(g.table) if "table" in g else []
    return render_template(
        template,
        verdict=verdict,
        house_rules=[r for r in house_rules if r.replaces in verdict.grounds and not r.removed],
        written={name: write_cards(pile) for name, pile in piles.items()},
        **shown,
    )


def _piles(rules: Rules) -> dict[str, Pile]:
    return {name: read_cards(request.args.get(name, ""), name, rules) for name in ("cards", "add")}


def _verdict(piles: dict[str, Pile], rules: Rules) -> Verdict:
    cards, add = cards_in(piles["cards"]), cards_in(piles["add"])
    return check_lay_off(cards, add, rules) if add else check_meld(cards, rules)


def _carry(*fields: str) -> dict[str, Any]:
    """Returns the query for links from this page, so that coming back keeps the cards."""
    return {**g.carry, **{name: request.args[name] for name in fields if request.args.get(name)}}
