"""The record book's page, with the standings over many games, and the table's export."""

from datetime import date
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.archive.writer import export_table
from scorekeeper.rummy.records.dates import DateRange
from scorekeeper.rummy.records.outcome import Outcome
from scorekeeper.rummy.records.sharing import standings_text
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.records.tally import leaders, result_in_words, settle_up, tally_up, who_leads
from scorekeeper.storage.games import load_table_contents
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import paper_tallies_of, people_of

from ..display.record_layout import team_columns, width_needed
from ..forms.dates import DateRangeForm
from ..game_calendar import Calendar
from ..urls import TABLE, integer_parameter

blueprint = Blueprint("record_book", __name__)

_GAMES_A_PAGE = 20


class _Period(NamedTuple):
    tab: str  # This is "tonight", "year", "all" or "dates".
    dates: DateRange | None  # All time has none, as it takes in undated games and old scores too.
    in_words: str


@blueprint.get(TABLE + "/history")
@blueprint.get(TABLE + "/statistics", endpoint="records", defaults={"usual_tab": "all"})
def page(usual_tab: str = "") -> ResponseReturnValue:
    """Shows the record book. Its second address opens on All time, and the first on Tonight."""
    calendar, form = Calendar(game_outcomes(g.table)), DateRangeForm(request.args)
    if not form.validate():
        return render_template("record_book.html", calendar=calendar, form=form, tab="dates"), 422
    if any(form.dates):
        period = _Period("dates", form.dates, form.dates.in_words)
    else:
        period = _period_named(request.args.get("period") or usual_tab, calendar)
    games = calendar.games_in(period.dates) if period.dates else calendar.games
    return render_template(
        "record_book.html",
        tab=period.tab,
        period=period,
        calendar=calendar,
        form=form,
        **_standings(period, games),
        **_page_of_games(games if period.tab == "dates" else calendar.games),
    )


def _period_named(tab: str, calendar: Calendar) -> _Period:
    """Without a name, it is tonight once a game has been won tonight, and otherwise all time."""
    tonight, year = DateRange(calendar.tonight, calendar.tonight), calendar.tonight.year
    if tab == "year":
        return _Period("year", DateRange(date(year, 1, 1), date(year, 12, 31)), f"in {year}")
    has_winner = any(game.winners for game in calendar.games_in(tonight))
    if tab == "tonight" or (tab != "all" and has_winner):
        return _Period("tonight", tonight, tonight.in_words)
    return _Period("all", None, "of all time")


def _standings(period: _Period, games: list[Outcome]) -> dict[str, Any]:
    names = people_of(g.table)
    paper = {} if period.dates else paper_tallies_of(g.table)
    ranked = tally_up(games, paper)
    shows_payments = period.tab in ("tonight", "dates")
    staked = [game for game in games if shows_payments and game.stake and game.winners]
    owed = settle_up(staked)
    title = f"{g.table.name or 'Rummy 500'}: standings {period.in_words}"
    return {
        "names": names,
        "ranked": ranked,
        "leaders": leaders(ranked),
        "who_leads": who_leads(ranked, names),
        "width_needed": width_needed(ranked, names),
        "with_paper": bool(paper),
        "undated": sum(1 for game in games if game.undated and game.winners),
        "staked": staked,
        "owed": owed,
        "as_text": standings_text(title, ranked, owed, names),
    }


def _page_of_games(games: list[Outcome]) -> dict[str, Any]:
    number = integer_parameter("page") or 1
    shown = games[::-1][(number - 1) * _GAMES_A_PAGE : number * _GAMES_A_PAGE]
    return {
        "shown": shown,
        "columns": team_columns(shown),
        "result_in_words": result_in_words,
        "page": number,
        "more": len(games) > number * _GAMES_A_PAGE,
        "page_of_undated": sum(not game.undated for game in games) // _GAMES_A_PAGE + 1,
    }


@blueprint.get(TABLE + "/standings.json")
def standings_json() -> Response:
    form, names = DateRangeForm(request.args), people_of(g.table)
    if not form.validate():
        abort(422, " ".join(error for field in form for error in field.errors))
    calendar, everyone = Calendar(game_outcomes(g.table)), dict.fromkeys(names, PaperTally())
    if form.dates.first or form.dates.last:
        ranked = tally_up(calendar.games_in(form.dates), everyone)
    else:
        ranked = tally_up(calendar.games, everyone | paper_tallies_of(g.table))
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
