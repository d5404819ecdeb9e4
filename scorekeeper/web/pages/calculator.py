"""Scoring cards and checking melds, with nothing stored."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.aces import split
from scorekeeper.rummy.cards import ACE, Pile, cards_in
from scorekeeper.rummy.checker import Verdict, check_lay_off, check_meld
from scorekeeper.rummy.entering import read_entry
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import open_aces, score_alone

from ..forms.checker import MeldForm
from ..forms.entry import EntryForm
from ..reading import preview, read_side
from ..rules_in_force import rules_in_force, with_or_without_game

pages = Blueprint("calculator", __name__)


@with_or_without_game(pages, "/score")
def calculate() -> ResponseReturnValue:
    rules, form = rules_in_force(), EntryForm(request.args)
    shown: dict[str, Any] = {"preview": preview(request.args, rules)}
    with form.catching():
        entry = read_entry(request.args, rules)
        shown |= {"entry": entry, "melds": split(entry.melded, rules)}
    return render_template("calculator.html", rules=rules, form=form, **shown), form.status


@with_or_without_game(pages, "/score.json")
def calculate_json() -> ResponseReturnValue:
    rules = rules_in_force()
    entry = read_entry(request.args, rules)
    asked, result = open_aces(entry, rules), score_alone(entry, rules)
    lines = [
        {"card": line.card.face, "side": line.side, "points": line.points, "reason": line.reason}
        for line in result.lines
    ]
    aces = [shown for shown, line in zip(lines, result.lines, strict=True) if line.card.rank == ACE]
    for at in asked:
        aces[at] |= {"points": None, "reason": "ace, not yet called low or high"}
    return jsonify(
        points=None if asked else result.points,
        melded_points=None if asked else result.melded_points,
        held_points=result.held_points,
        bonus=result.bonus,
        open_aces=len(asked),
        lines=lines,
    )


def _piles() -> dict[str, Pile]:
    return {side: read_cards(request.args.get(side, ""), side) for side in ("cards", "add")}


def _verdict(piles: Mapping[str, Pile], rules: Rules) -> Verdict:
    cards, add = cards_in(piles["cards"]), cards_in(piles["add"])
    return check_lay_off(cards, add, rules) if add else check_meld(cards, rules)


@with_or_without_game(pages, "/meld")
def check() -> ResponseReturnValue:
    rules, form = rules_in_force(), MeldForm(request.args)
    found, reading = None, {}
    with form.catching():
        piles = _piles()
        reading = {side: read_side(form.typed[side], pile, ()) for side, pile in piles.items()}
        found = _verdict(piles, rules) if any(piles.values()) else None
    shown = {"rules": rules, "form": form, "found": found, "reading": reading}
    return render_template("meld.html", **shown), form.status


@with_or_without_game(pages, "/meld.json")
def check_json() -> ResponseReturnValue:
    found = _verdict(_piles(), rules_in_force())
    return jsonify(
        legal=found.legal,
        reason=found.reason,
        ruling=found.ruling,
        points=found.points,
        notes=found.notes,
        lay_offs=[card.face for card in found.lay_offs],
    )
