"""The watch link, which can only read."""

from flask import Blueprint, abort, render_template

from scorekeeper.rummy.standings import standings
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.tables import find_table

from ..scope import NO_TABLE

pages = Blueprint("watch", __name__)


@pages.get("/w/<token:link>")
def watch(link: str) -> str:
    begin(writing=False)
    table = find_table(link, watch=True) or abort(404, NO_TABLE)
    game = load_game(table, table.current_game)
    # The template is never given the table, so it cannot reveal the table's own link.
    return render_template(
        "watch.html", game=game, result=game and standings(game), version=table.stamp
    )
