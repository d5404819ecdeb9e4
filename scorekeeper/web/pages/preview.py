"""Tells the entry screen what its cards score.

static/scripts/entry/reader.js has the reply's shape.
"""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, jsonify, request

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.entry.fields import read_entry, write_as_read
from scorekeeper.rummy.entry.questions import CardQuestion, questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import Entry, score

blueprint = Blueprint("preview", __name__)


@blueprint.get("/score/preview")
def preview() -> Response:
    """The rules and the saved melds come in the query, so a tap costs no database work."""
    typed = request.args.to_dict()
    try:
        rules = choose_rules(typed)
        entry = read_entry(typed, rules, _saved(typed, rules))
    except InputError as error:
        return jsonify(error=str(error))
    return jsonify(_describe(entry, rules))


def _saved(typed: Mapping[str, str], rules: Rules) -> Entry | None:
    if not typed.get("saved"):
        return None
    return read_entry({"melded": typed["saved"], "playing": typed.get("saved_playing", "")}, rules)


def _describe(entry: Entry, rules: Rules) -> dict[str, Any]:
    asked = questions(entry, rules)
    open_indexes = {question.card_index for question in asked if not question.chosen}
    points = score(entry, rules)
    melds, start = [], 0
    for meld in melds_of(entry, rules):
        size = len(meld.card_scores)
        settled = open_indexes.isdisjoint(range(start, start + size))
        melds.append({"size": size, "points": meld.points if settled else None})
        start += size
    return {
        "melded": write_cards(entry.melded),
        "held": write_cards(entry.held),
        "asRead": write_as_read(entry),
        "melds": melds,
        "questions": [_describe_question(question) for question in asked],
        "meldedPoints": None if open_indexes else points.melded_points,
        "heldPoints": points.held_points,
    }


def _describe_question(question: CardQuestion) -> dict[str, Any]:
    return {
        "kind": question.kind,
        "index": question.card_index,
        "text": question.text,
        "chosen": question.chosen.key if question.chosen else None,
        "choices": [
            {"key": each.key, "label": each.label, "points": each.points, "melded": each.melded}
            for each in question.choices
        ],
    }
