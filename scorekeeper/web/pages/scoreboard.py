"""A game's totals and score sheet, on screen and as files."""

from flask import Blueprint, Response, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.json_export import game_results
from scorekeeper.exchange.sheet_export import export_sheet
from scorekeeper.exchange.summary import share_text, verdict
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.standings import Standings, standings
from scorekeeper.rummy.text import format_points, listed, signed

from ..addresses import GAME, redirect_to
from ..chart import race_chart

pages = Blueprint("scoreboard", __name__)
pages.add_app_template_global(race_chart)
pages.add_app_template_global(verdict)


@pages.app_template_global()
def spoken(game: Game, result: Standings) -> str:
    """What a screen reader says when the scores change."""
    told = [verdict(game, result)] if result.over else []
    for team in game.teams:
        so_far = result.provisional(team, game.current_hand)
        told.append(
            f"{listed(seat.name for seat in team)}"
            f" {format_points(result.totals[team[0].id])}"
            + ("" if so_far is None else f", {signed(so_far)} so far")
        )
    return ". ".join(told)


@pages.get(GAME)
def board() -> ResponseReturnValue:
    # A phone that was showing the current game goes on to the next one.
    if "follow" in request.args and g.table.current_game != g.game.number:
        return redirect_to("table.current")
    return render_template("scoreboard.html", game=g.game, result=standings(g.game))


@pages.get(GAME + "/sheet")
def sheet() -> str:
    result = standings(g.game)
    text = share_text(g.game, result)
    return render_template("sheet.html", game=g.game, result=result, text=text)


@pages.get(GAME + ".json")
def as_json() -> Response:
    return jsonify(game_results(g.game))


@pages.get(GAME + ".csv")
def as_csv() -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename=rummy-game-{g.game.number}.csv"}
    return Response(export_sheet(g.game), mimetype="text/csv", headers=saved_as)
