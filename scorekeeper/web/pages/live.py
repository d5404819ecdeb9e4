"""The poll that keeps phones up to date, and the watch link, which can only read."""

from flask import Blueprint, Response, abort, render_template

from scorekeeper.rummy.standings import standings
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.tables import find_table, version_of

from ..scope import NO_TABLE

pages = Blueprint("live", __name__)


@pages.get("/t/<token:link>/version")
@pages.get("/w/<token:link>/version", defaults={"watch": True})
def version(link: str, watch: bool = False) -> Response:
    found = version_of(link, watch)
    return Response(str(found or ""), 404 if found is None else 200, content_type="text/plain")


@pages.get("/w/<token:link>")
def watch(link: str) -> str:
    begin(writing=False)
    table = find_table(link, watch=True) or abort(404, NO_TABLE)
    game = load_game(table, table.current_game)
    # The template is never given the table, so it cannot reveal the table's own link.
    return render_template(
        "watch.html", game=game, result=game and standings(game), version=table.version
    )
