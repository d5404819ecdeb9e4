"""Where a phone's outbox arrives, one hand at a time. The reply is a receipt or a question."""

import hashlib
from dataclasses import replace
from typing import Annotated

import msgspec
from flask import Blueprint, abort, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.text import listed
from scorekeeper.rummy.variants import MAX_PLAYERS
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.entries import Edit, TwoOut, save_entries
from scorekeeper.storage.tables import find_submission, is_in_history
from scorekeeper.sync.filing import as_entered, file_hand
from scorekeeper.sync.placing import FURTHER, HERE
from scorekeeper.sync.unsent import Answer, Filing, Question, UnsentEntry, UnsentHand

from ..context import author
from ..urls import TABLE

blueprint = Blueprint("sending", __name__)

_Number = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class _Entry(msgspec.Struct):
    fields: dict[str, str]


class _Record(msgspec.Struct):
    """`Unsent` in the scripts' types.js. A phone may hold one across a release."""

    id: str
    game: _Number
    hand: _Number
    number: _Number
    seat: _Number
    name: str
    revision: _Number
    stamp: str
    current: bool
    rules: str
    entry: _Entry


_Records = Annotated[list[_Record], msgspec.Meta(min_length=1, max_length=2 * MAX_PLAYERS)]


@blueprint.post(TABLE + "/unsent")
def receive() -> ResponseReturnValue:
    records = _records()
    unsent = _unsent_hand(records)
    ids = " ".join([str(g.table.id), *(record.id for record in records)])
    submission = hashlib.sha256(ids.encode()).hexdigest()
    if "drop" in request.form:
        return _receipt()
    game, current = load_game(g.table, unsent.game), load_game(g.table, g.table.current_game)
    try:
        filing = file_hand(unsent, game, current, request.form)
        # Saved before, though the receipt was lost. It is never saved again, even elsewhere.
        if filing.news and find_submission(submission):
            return _receipt()
        return _save(unsent, filing, submission)
    except Question as question:
        return _receipt() if find_submission(submission) else _ask(question, unsent)
    except InputError as error:
        heading = f"Hand {unsent.number} cannot be saved"
        return _ask(Question(heading, str(error), as_entered(unsent)), unsent)


def _records() -> list[_Record]:
    try:
        records: list[_Record] = msgspec.json.decode(request.form.get("entries", ""), type=_Records)
    except msgspec.DecodeError:
        abort(422, "The entries from this phone could not be read. Reload the page.")
    return records


def _unsent_hand(records: list[_Record]) -> UnsentHand:
    first = records[0]
    entries = [
        UnsentEntry(
            record.seat,
            record.name,
            record.revision,
            record.entry.fields,
            rules_from_text(record.rules) if record.rules else None,
        )
        for record in records
    ]
    stamps = {record.stamp for record in records} - {"", g.table.stamp}
    return UnsentHand(
        first.game,
        first.hand,
        first.number,
        entries,
        in_current_game=any(record.current for record in records),
        in_history=all(is_in_history(g.table, stamp) for stamp in stamps),
    )


def _save(unsent: UnsentHand, filing: Filing, submission: str) -> ResponseReturnValue:
    game, hand, news, merged = filing
    edits = {seat: Edit(entry, hand.revisions.get(seat, 0)) for seat, entry in news.items()}
    confirmed = "confirm" in request.form or any(e.fields.get("confirm") for e in unsent.entries)
    try:
        hand = save_entries(replace(author(), submission=submission), game, hand, edits, confirmed)
    except TwoOut as two_out:
        names = listed(game.seat[seat].name for seat in two_out.seats)
        raise Question(
            "Were someone’s cards forgotten?",
            f"{names} have nothing left in hand {hand.number}, but only one player can go out.",
            as_entered(unsent),
            [Answer("confirm", "yes", "No, save it as it is")],
            correct=two_out.seats if game.number == unsent.game else (),
        ) from two_out
    standing = {name: request.form[name] for name in ("place", "rules") if name in request.form}
    if game.number != unsent.game:
        return _receipt(standing=standing)
    if standing.get("place") == FURTHER:
        standing["place"] = HERE  # the phone moves its later hands along behind this one
    if hand.id != unsent.id:
        return _receipt(moved_by=hand.id - unsent.id, standing=standing)
    return _receipt({seat: hand.revisions[seat] for seat in (*news, *merged)}, standing=standing)


def _receipt(
    revisions: dict[int, int] | None = None,
    moved_by: int = 0,
    standing: dict[str, str] | None = None,
) -> ResponseReturnValue:
    return jsonify(revisions=revisions or {}, movedBy=moved_by, standing=standing or {})


def _ask(question: Question, unsent: UnsentHand) -> ResponseReturnValue:
    game = load_game(g.table, unsent.game)
    hand = game and game.find_hand(unsent.id)
    page = render_template("parts/question.html", question=question, game=game, hand=hand)
    return jsonify(question=page), 409
