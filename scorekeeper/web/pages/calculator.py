"""Scoring cards and checking melds and discards, with nothing stored."""

from typing import Any

from flask import Blueprint, Response, g, jsonify, request
from flask.typing import ResponseReturnValue

from scorekeeper.rulebook.answers import on_counting, on_verdict
from scorekeeper.rummy.cards import Pile, cards_in, write_cards
from scorekeeper.rummy.checks.calls import CallVerdict, check_call
from scorekeeper.rummy.checks.meld_checker import Verdict, check_lay_off, check_meld
from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.entry.fields import FIELDS, is_blank, read_entry
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_alone

from ..forms.checker import DiscardForm, MeldForm
from ..forms.entry import EntryForm
from ..rules_in_force import (
    house_rules_in_force,
    page_or_answer,
    rules_in_force,
    with_or_without_game,
)

blueprint = Blueprint("calculator", __name__)

_SCORE_TEMPLATES = "calculator.html", "parts/calculator_answer.html"
_MELD_TEMPLATES = "meld.html", "parts/meld_answer.html"
_DISCARD_TEMPLATES = "discard.html", "parts/call_answer.html"
_OPEN_REASONS = {
    "ace": "ace, not yet marked low or high",
    "wild": "wild card, not yet named",
    "four": "last of four, which may have been laid at once",
    "special": "last of a set that may hold a special card",
}


@with_or_without_game(blueprint, "/score")
def calculate() -> ResponseReturnValue:
    rules = rules_in_force()
    shown: dict[str, Any] = {
        "rules": rules,
        "form": EntryForm(request.args),
        "carry": _carry(*FIELDS),
        "written": on_counting(rules, house_rules_in_force()),
    }
    try:
        entry = read_entry(request.args, rules)
    except InputError as error:
        return page_or_answer(*_SCORE_TEMPLATES, error=error, **shown), 422
    if not is_blank(request.args):
        shown |= {
            "entry": entry,
            "questions": open_questions(entry, rules),
            "score": score_alone(entry, rules),
            "melds": melds_of(entry, rules),
        }
    return page_or_answer(*_SCORE_TEMPLATES, **shown)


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
    rules, is_discard = rules_in_force(), bool(request.args.get("discard"))
    templates = _DISCARD_TEMPLATES if is_discard else _MELD_TEMPLATES
    form = DiscardForm(request.args) if is_discard else MeldForm(request.args)
    shown = {"rules": rules, "form": form, "carry": _carry("cards", "add", "discard")}
    try:
        piles = _piles(rules)
    except InputError as error:
        return page_or_answer(*templates, error=error, **shown), 422
    verdict = _call_verdict(piles, rules) if is_discard else _verdict(piles, rules)
    return page_or_answer(
        *templates,
        verdict=verdict,
        ours=on_verdict(verdict.grounds, verdict.reason, rules, house_rules_in_force()),
        written={name: write_cards(pile) for name, pile in piles.items()},
        **shown,
    )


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


def _piles(rules: Rules) -> dict[str, Pile]:
    return {name: read_cards(request.args.get(name, ""), name, rules) for name in ("cards", "add")}


def _verdict(piles: dict[str, Pile], rules: Rules) -> Verdict:
    cards, add = cards_in(piles["cards"]), cards_in(piles["add"])
    return check_lay_off(cards, add, rules) if add else check_meld(cards, rules)


def _call_verdict(piles: dict[str, Pile], rules: Rules) -> CallVerdict:
    return check_call(cards_in(piles["cards"]), cards_in(piles["add"]), rules)


def _carry(*fields: str) -> dict[str, Any]:
    """Returns the query for links from this page, so that coming back keeps the cards."""
    return {**g.carry, **{name: request.args[name] for name in fields if request.args.get(name)}}
