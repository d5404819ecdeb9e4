"""A game's totals and score sheet, on screen and as files."""

import time

from flask import Blueprint, Response, g, jsonify, render_template

from scorekeeper.exchange.results import game_results
from scorekeeper.exchange.sheet.writer import export_sheet
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import how_it_was_won, share_text

from .. import phone
from ..display.live import live_scoreboard
from ..urls import GAME

blueprint = Blueprint("scoreboard", __name__)


@blueprint.get(GAME)
def board() -> str:
    # A phone that looks at an old game stays there, and is still in its own game afterwards.
    follows = phone.game_after(g.game.number) == g.game.number
    if follows:
        phone.enter_game(g.game.number)
    rendered = int(time.time() * 1000)
    return render_template(
        "scoreboard.html", live=live_scoreboard(), follows=follows, rendered=rendered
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
