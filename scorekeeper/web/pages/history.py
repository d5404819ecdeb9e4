"""The record book: all of a table's games, its statistics, and its export."""

from flask import Blueprint, Response, g, render_template

from scorekeeper.exchange.json_export import export_table
from scorekeeper.rummy.standings import standings
from scorekeeper.rummy.statistics import statistics
from scorekeeper.storage.games import game_numbers, load_games, load_record_book
from scorekeeper.storage.tables import people_of

from ..addresses import TABLE, integer_parameter

pages = Blueprint("history", __name__)

_PAGE = 20


@pages.get(TABLE + "/history")
def games() -> str:
    page, numbers = integer_parameter("page") or 1, game_numbers(g.table)
    shown = load_games(g.table, numbers[(page - 1) * _PAGE : page * _PAGE])
    results = [(game, standings(game)) for game in shown]
    more = len(numbers) > page * _PAGE
    return render_template("history.html", results=results, page=page, more=more)


@pages.get(TABLE + "/statistics")
def records() -> str:
    found = statistics(load_games(g.table, game_numbers(g.table)[::-1]))
    ranked = sorted(found.items(), key=lambda item: (-item[1].wins, item[0]))
    return render_template("statistics.html", records=ranked, people=people_of(g.table))


@pages.get(TABLE + ".json")
def export() -> Response:
    saved_as = {"Content-Disposition": "attachment; filename=rummy-table.json"}
    data = export_table(load_record_book(g.table))
    return Response(data, mimetype="application/json", headers=saved_as)
