"""Importing a table's JSON, or a family's score sheet by way of a preview."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.archive.reader import import_table
from scorekeeper.exchange.sheet.choices import SheetChoices
from scorekeeper.exchange.sheet.reader import ParsedSheet, read_sheet
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.outcome import Outcome, outcome_of
from scorekeeper.rummy.records.table_contents import TableContents
from scorekeeper.rummy.text import name_key
from scorekeeper.storage.ledger.games import add_past_game
from scorekeeper.storage.ledger.tables import import_table_contents
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import people_of

from .. import phone
from ..context import author, load_table, new_table
from ..forms.importing import ImportForm, digest
from ..repeats import already_saved
from ..security import count_new_table
from ..urls import TABLE, redirect_to, redirect_to_game

blueprint = Blueprint("importing", __name__)

_JSON = re.compile(r"\s*\{")
_EARLIEST_CLOCK = timedelta(hours=14)  # No time zone is further ahead of UTC than this.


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
        if not _JSON.match(text):
            return _import_sheet(form, text)
        count_new_table()
        return _save_as_new_table(import_table(text))
    except InputError as error:
        form.refuse(error)
    return render_template("import.html", form=form), form.status


def _import_sheet(form: ImportForm, text: str) -> ResponseReturnValue:
    parsed = _read(form, text)
    shown = _outline(parsed)
    if parsed.game and not form.errors and _may_save(parsed, shown):
        count_new_table()
        try:
            return _save(parsed.game)
        except InputError as error:
            form.refuse(error)
    page = render_template(
        "import_preview.html",
        form=form,
        parsed=parsed,
        result=parsed.game and standings(parsed.game),
        shown=shown,
        changed="save" in request.form and request.form.get("shown") != shown,
    )
    is_preview = "preview" in request.form and parsed.game and not form.errors
    return page, 200 if is_preview else 422


def _read(form: ImportForm, text: str) -> ParsedSheet:
    """Reads the sheet. A mistyped target or date does not stop that, so other answers are kept."""
    try:
        rules = form.read_rules()
    except InputError as error:
        form.refuse(error)
        rules = None
    now = datetime.now(UTC)
    started = now if form.date.errors else form.date.value
    parsed = read_sheet(text, request.form, rules, started)
    if started.date() > (now + _EARLIEST_CLOCK).date():
        parsed.choices.warn(f"{started.day} {started:%B %Y} is in the future. Is the date right?")
    if parsed.game and "table" in g:
        parsed.game = _with_the_tables_people(parsed.game)
        _warn_if_played(parsed.game, parsed.choices)
    return parsed


def _with_the_tables_people(game: Game) -> Game:
    """Gives the game's players the names and ids that they will have at this table."""
    people = people_of(g.table)
    known = {name_key(name): person for person, name in people.items()}
    newest = max(people, default=0)
    seats = []
    for seat in game.seats:
        person = known.get(name_key(seat.name))
        if person is None:
            person = newest = newest + 1
        seats.append(seat._replace(person=person, name=people.get(person, seat.name)))
    return replace(game, seats=tuple(seats))


def _warn_if_played(game: Game, choices: SheetChoices) -> None:
    totals = _totals_by_team(outcome_of(game))
    for played in game_outcomes(g.table):
        if _totals_by_team(played) == totals:
            choices.warn(f"Game {played.number} has the same players and totals. Save it again?")
            return


def _totals_by_team(outcome: Outcome) -> dict[frozenset[int], int]:
    return {frozenset(team.people): team.total for team in outcome.teams}


def _outline(parsed: ParsedSheet) -> str:
    """Returns a hash of what the preview shows, to notice if Save would store something else."""
    if parsed.game is None:
        return ""
    result = standings(parsed.game)
    rows = [(row.points, row.totals) for row in result.rows]
    return digest(repr([parsed.game.seats, rows, result.winners, parsed.choices.warnings]))


def _may_save(parsed: ParsedSheet, shown: str) -> bool:
    """Whether to save now.

    The preview saves only what it showed, and a program only a sure sheet.
    """
    if "preview" in request.form:
        return False
    if request.form.get("shown") == shown:
        return True
    return "save" not in request.form and not parsed.choices.doubts


def _save(game: Game) -> ResponseReturnValue:
    if "table" not in g:
        people = {seat.person: seat.name for seat in game.seats}
        return _save_as_new_table(TableContents(people, [game], (), game.number))
    if earlier := load_table(writing=True):
        return earlier
    return redirect_to_game(game=add_past_game(author(), game))


def _save_as_new_table(contents: TableContents) -> ResponseReturnValue:
    creator = new_table()
    if earlier := already_saved():
        return earlier
    token = import_table_contents(creator, contents)
    phone.say_who(token, phone.EVERYONE)
    return redirect_to("table.current", token=token)
