"""Importing a table's JSON, or a family's score sheet, each by way of a preview."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.archive.reader import import_table
from scorekeeper.exchange.sheet.at_table import fit_to_table
from scorekeeper.exchange.sheet.decoding import ENCODINGS
from scorekeeper.exchange.sheet.reader import ParsedSheet, read_sheet
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.table_contents import PaperTally, TableContents
from scorekeeper.storage.ledger.games import add_past_game
from scorekeeper.storage.ledger.people import find_or_add, set_paper_tallies
from scorekeeper.storage.ledger.tables import import_table_contents
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import blank_games_of, paper_tallies_of, people_of

from .. import phone
from ..context import author, load_table, new_table
from ..display.sheet_preview import Answer, accented_words, describe, fingerprint
from ..forms.importing import ImportForm
from ..game_calendar import date_in_words
from ..repeats import already_saved
from ..security import count_new_table
from ..urls import TABLE, redirect_to, redirect_to_game

blueprint = Blueprint("importing", __name__)

_JSON = re.compile(r"\s*\{")
_LIKELY_ENCODINGS = 3  # The others show only their names, since the totals are the same.


@blueprint.route("/import", methods=["GET", "POST"])
@blueprint.route(TABLE + "/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """No lock is held until there is something to store, so nobody's saves wait for a file."""
    form = ImportForm()
    if not form.is_submitted():
        return render_template("import.html", form=form)
    form.validate()
    try:
        text = form.read_text()
        return _import_table(form, text) if _JSON.match(text) else _import_sheet(form, text)
    except InputError as error:
        form.refuse(error)
    return render_template("import.html", form=form), form.status


def _import_table(form: ImportForm, text: str) -> ResponseReturnValue:
    count_new_table()
    contents = import_table(text)
    if "preview" not in request.form:
        return _save_as_new_table(contents)
    games = sum(1 for _ in contents.games)  # Reading them finds any damage.
    form.carry(text)
    return render_template("import_table.html", form=form, contents=contents, games=games)


def _import_sheet(form: ImportForm, text: str) -> ResponseReturnValue:
    form.check_rules()
    parsed = _read(form, text, form.answers)
    if parsed.is_settled and not form.errors and _may_save(parsed):
        count_new_table()
        try:
            return _save_game(parsed.game) if parsed.game else _save_old_scores(parsed.old_scores)
        except InputError as error:
            form.refuse(error)
    question = next(iter(parsed.choices.open), None)
    answers = _answers(form, text, parsed)
    page = render_template(
        "import_question.html" if question else "import_preview.html",
        form=form,
        parsed=parsed,
        result=parsed.game and standings(parsed.game),
        question=question,
        answers=answers,
        shown=" ".join(filter(None, [fingerprint(parsed), *(a.fingerprint for a in answers)])),
        day=parsed.game and date_in_words(parsed.game),
    )
    is_preview = "preview" in request.form and (question or not parsed.error) and not form.errors
    return page, 200 if is_preview else 422


def _read(form: ImportForm, text: str, answers: Mapping[str, str]) -> ParsedSheet:
    """Reads the sheet. A mistyped target or date does not stop that, so other answers are kept."""
    played = None if form.date.errors else form.date.value
    parsed = read_sheet(text, answers, form.rules, datetime.now(UTC), played)
    names = [field.heading for field in parsed.choices.names]
    # Plain letters are the same in every encoding, so an accent in a title is no reason to ask.
    could_be_garbled = parsed.error or not "".join(names).isascii()
    if form.guesses and could_be_garbled and not answers.get("encoding"):
        options = {encoding: ENCODINGS[encoding] for encoding in form.guesses}
        parsed.choices.ask_first("encoding", "Which of these is spelled right?", options)
    if "table" in g:
        paper, blank = paper_tallies_of(g.table), blank_games_of(g.table)
        fit_to_table(parsed, people_of(g.table), game_outcomes(g.table), paper, blank)
    return parsed


def _answers(form: ImportForm, text: str, parsed: ParsedSheet) -> list[Answer]:
    """Returns each answer to the first open question, with what it would lead to."""
    if not parsed.choices.open:
        return []
    question = parsed.choices.open[0]
    answers: list[Answer] = []
    for value, wording in question.options.items():
        if question.name == "encoding":
            text = form.guesses[value]
            wording = accented_words(text)
        if question.name != "encoding" or len(answers) < _LIKELY_ENCODINGS:
            then = _read(form, text, {**form.answers, question.name: value})
            answers.append(Answer(value, wording, describe(then), fingerprint(then)))
        else:
            answers.append(Answer(value, wording))
    return answers


def _may_save(parsed: ParsedSheet) -> bool:
    """A program saves any sheet with no question open, and the Save button only what was shown."""
    if "preview" in request.form:
        return False
    return "save" not in request.form or fingerprint(parsed) in request.form.get("shown", "")


def _save_game(game: Game) -> ResponseReturnValue:
    if "table" not in g:
        people = {seat.person: seat.name for seat in game.seats}
        return _save_as_new_table(TableContents(people, [game], (), game.number))
    if earlier := load_table(writing=True):
        return earlier
    return redirect_to_game(game=add_past_game(author(), game))


def _save_old_scores(old_scores: Mapping[str, PaperTally]) -> ResponseReturnValue:
    if "table" not in g:
        people, paper = dict(enumerate(old_scores, 1)), dict(enumerate(old_scores.values(), 1))
        return _save_as_new_table(TableContents(people, [], paper=paper), "record_book.page")
    if earlier := load_table(writing=True):
        return earlier
    writer, stored = author(), paper_tallies_of(g.table)
    added = zip(find_or_add(writer, list(old_scores)), old_scores.values(), strict=True)
    set_paper_tallies(
        writer,
        {person: stored[person].plus(more) if person in stored else more for person, more in added},
    )
    return redirect_to("record_book.page", period="all")


def _save_as_new_table(contents: TableContents, page: str = "table.current") -> ResponseReturnValue:
    creator = new_table()
    if earlier := already_saved():
        return earlier
    token = import_table_contents(creator, contents)
    phone.say_who(token, phone.EVERYONE)
    return redirect_to(page, token=token)
