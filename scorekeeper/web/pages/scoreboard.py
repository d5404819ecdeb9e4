"""A game's totals and score sheet, on screen and as files."""

from flask import Blueprint, Response, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.results import game_results
from scorekeeper.exchange.sheet.writer import export_sheet
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stakes import payments
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import how_it_was_won, share_text
from scorekeeper.storage.outcomes import games_won

from ..urls import GAME, redirect_to

blueprint = Blueprint("scoreboard", __name__)

LATEST_ROWS = 20  # The score sheet's own page has all the rows.


@blueprint.get(GAME)
def board() -> ResponseReturnValue:
    # A phone that was showing the current game goes on to the next one.
    if "follow" in request.args and g.table.current_game != g.game.number:
        return redirect_to("table.current")
    game: Game = g.game
    result = standings(game)
    past = [hand for hand in game.hands if hand is not game.current_hand]
    return render_template(
        "scoreboard.html",
        game=game,
        result=result,
        rows=result.rows[::-1][:LATEST_ROWS],
        unfinished=[hand for hand in past if hand.waiting],
        doubted=[hand for hand in (*past[-1:], game.current_hand) if hand.warnings],
        win=how_it_was_won(game, result),
        games_won=games_won(g.table),
        owed=payments(game, result),
    )


@blueprint.get(GAME + "/sheet")
def sheet() -> str:
    result = standings(g.game)
    return render_template(
        "sheet.html",
        game=g.game,
        result=result,
        win=how_it_was_won(g.game, result),
        text=share_text(g.game, result),
    )


@blueprint.get(GAME + ".json")
def as_json() -> Response:
    return jsonify(game_results(g.game))


@blueprint.get(GAME + ".csv")
def as_csv() -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename=rummy-game-{g.game.number}.csv"}
    return Response(export_sheet(g.game), mimetype="text/csv", headers=saved_as)
