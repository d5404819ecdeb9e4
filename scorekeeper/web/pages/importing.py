"""Importing a table's JSON or a family's score sheet, whole or not at all."""

from datetime import UTC, date, datetime, time

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.decoding import MAX_SHEET, decode
from scorekeeper.exchange.json_import import import_table
from scorekeeper.exchange.sheet_import import RowsAfterWin, import_sheet
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.record_book import RecordBook
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.rummy.text import quote
from scorekeeper.storage.database import begin
from scorekeeper.storage.ledger.games import add_past_game
from scorekeeper.storage.ledger.tables import import_record_book

from .. import phone
from ..addresses import TABLE, redirect_to, redirect_to_game
from ..forms.importing import ImportForm
from ..repeats import already_saved
from ..safety import MAX_IMPORT, count_new_table
from ..scope import author, new_table

pages = Blueprint("importing", __name__)


@pages.route("/import", methods=["GET", "POST"])
@pages.route(TABLE + "/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    form = ImportForm(request.form)
    late_rows = False
    if request.method == "POST":
        count_new_table()
        with form.catching():
            try:
                return _import(form)
            except Fault as fault:
                late_rows = isinstance(fault, RowsAfterWin)
                fault.field = fault.field or "file"
                raise
    return render_template("import.html", form=form, late_rows=late_rows), form.status


def _import(form: ImportForm) -> ResponseReturnValue:
    text = _text(form)
    if text.lstrip().startswith("{"):
        begin(writing=False)  # nobody's saves need wait while a large file is read
        book = import_table(text)
    else:
        # A browser empties a file field, so the sheet comes back as text, to mend and send again.
        form.sheet.data = text if len(text) <= MAX_SHEET else ""
        game = _game(form, text)
        if "table" in g:
            return redirect_to_game(game=add_past_game(author(), game))
        book = RecordBook({seat.person: seat.name for seat in game.seats}, [game], (), game.number)
    founder = new_table()
    if earlier := already_saved():
        return earlier
    import_record_book(founder, book)
    phone.say_who(founder.table.token, phone.EVERYONE)
    return redirect_to("table.current", token=founder.table.token)


def _text(form: ImportForm) -> str:
    file = request.files.get("file")
    data = file.read() if file else b""
    if len(data) > MAX_IMPORT:
        abort(413)
    text = decode(data) if file else form.sheet.data or ""
    if not text.strip():
        raise Fault("That file is empty." if file else "Choose a file, or paste a sheet.")
    return text


def _game(form: ImportForm, text: str) -> Game:
    if form.holds.data not in ("points", "running"):
        raise Fault("Say whether the rows hold points or running totals.", "holds")
    rules = choose_rules({"target": form.target.data})
    started = _noon(form.date.data) if form.date.data else datetime.now(UTC)
    return import_sheet(text, rules, started, form.holds.data == "running", form.keep.data)


def _noon(typed: str) -> datetime:
    """Midday in Greenwich falls on the same date nearly everywhere."""
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        day = date.min
    if not 1900 < day.year < 9999:
        raise Fault(f"{quote(typed)} is not a date like 2024-12-25.", "date")
    return datetime.combine(day, time(12), UTC)
