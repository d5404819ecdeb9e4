"""The record book's page, with the standings over many games, and the table's export."""

from flask import Blueprint, Response, g, jsonify, render_template, request

from scorekeeper.exchange.archive.writer import export_table
from scorekeeper.rummy.records.outcome import Outcome
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.records.tally import (
    Tally,
    leaders,
    result_in_words,
    settle_up,
    tally_up,
    who_leads,
)
from scorekeeper.storage.games import load_table_contents
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import paper_tallies_of, people_of

from ..game_calendar import Calendar
from ..urls import TABLE, integer_parameter

blueprint = Blueprint("record_book", __name__)

_GAMES_A_PAGE = 20
_MOST_COLUMNS = 4


@blueprint.get(TABLE + "/history")
@blueprint.get(TABLE + "/statistics", endpoint="records", defaults={"usual_period": "all"})
def page(usual_period: str = "") -> str:
    """Shows the record book. Its second address opens on All time, and the first on Tonight."""
    calendar = Calendar(game_outcomes(g.table))
    names, paper = people_of(g.table), paper_tallies_of(g.table)
    period = request.args.get("period") or usual_period
    if period not in ("tonight", "last", "year", "all"):
        period = "tonight" if calendar.finished_on(calendar.tonight) else "all"
    if period == "last" and calendar.last_evening is None:
        period = "tonight"
    counted = _finished_in(period, calendar)
    ranked = tally_up(counted, paper if period == "all" else {})
    page_number = integer_parameter("page") or 1
    shown = calendar.games[::-1][(page_number - 1) * _GAMES_A_PAGE : page_number * _GAMES_A_PAGE]
    return render_template(
        "record_book.html",
        calendar=calendar,
        names=names,
        period=period,
        ranked=ranked,
        leaders=leaders(ranked),
        who_leads=who_leads(ranked, names),
        width_needed=_width_needed(ranked, names),
        with_paper=period == "all" and bool(paper),
        staked=[game for game in counted if game.stake],
        owed=settle_up(counted) if period in ("tonight", "last") else None,
        shown=shown,
        columns=_columns(shown),
        result_in_words=result_in_words,
        page=page_number,
        more=len(calendar.games) > page_number * _GAMES_A_PAGE,
    )


def _finished_in(period: str, calendar: Calendar) -> list[Outcome]:
    match period:
        case "tonight":
            return calendar.finished_on(calendar.tonight)
        case "last":
            return calendar.finished_on(calendar.last_evening)
        case "year":
            return calendar.finished_this_year()
        case _:
            return calendar.finished


def _width_needed(ranked: list[Tally], names: dict[int, str]) -> str:
    """Returns the CSS class for how much room the longest name and its figures need."""
    words = (word for tally in ranked for word in names[tally.person].split())
    letters = max(map(len, words), default=0)
    digits = max((len(f"{tally.wins}{tally.points}") for tally in ranked), default=0)
    if letters + digits > 16:
        return "wide"
    return "medium" if letters + digits > 9 else "narrow"


def _columns(shown: list[Outcome]) -> list[list[int]]:
    """The teams of these games, if they are few enough to have a column each."""
    teams = {frozenset(team.people) for game in shown for team in game.teams}
    return sorted(map(sorted, teams)) if len(teams) <= _MOST_COLUMNS else []


@blueprint.get(TABLE + "/standings.json")
def standings_json() -> Response:
    names = people_of(g.table)
    paper = dict.fromkeys(names, PaperTally()) | paper_tallies_of(g.table)
    ranked = tally_up(game_outcomes(g.table), paper)
    people = [
        {"name": names[each.person], "wins": each.wins, "games": each.games, "points": each.points}
        for each in ranked
    ]
    return jsonify(people=people)


@blueprint.get(TABLE + ".json")
def export() -> Response:
    saved_as = {"Content-Disposition": "attachment; filename=rummy-table.json"}
    data = export_table(load_table_contents(g.table))
    return Response(data, mimetype="application/json", headers=saved_as)
