"""The watch link, which can only read."""

from flask import Blueprint, abort, render_template

from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import how_it_was_won
from scorekeeper.storage.database import begin
from scorekeeper.storage.following import game_to_follow
from scorekeeper.storage.games import load_game
from scorekeeper.storage.tables import find_table

from ..urls import NO_TABLE, integer_parameter

blueprint = Blueprint("watch", __name__)


@blueprint.get("/w/<token:link>")
def watch(link: str) -> str:
    begin(writing=False)
    table = find_table(link, watch=True) or abort(404, NO_TABLE)
    game = load_game(table, game_to_follow(table, integer_parameter("game") or table.current_game))
    result = game and standings(game)
    win = game and result and how_it_was_won(game, result)
    # The template is never given the table, so it cannot reveal the table's own link.
    return render_template("watch.html", game=game, result=result, win=win, version=table.stamp)
