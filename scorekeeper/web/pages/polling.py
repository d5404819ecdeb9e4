"""Whether a table has changed, which every phone asks every second."""

from flask import Blueprint, Response, abort, g, request

from scorekeeper.storage.tables import current_stamp

from ..context import load_table
from ..display.live import live_reply
from ..urls import NO_TABLE

blueprint = Blueprint("polling", __name__)


def answer_if_unchanged() -> Response | None:
    """Answers 204 for any address whose `since` is still its table's stamp, and loads nothing."""
    since = request.args.get("since")
    link = g.token or (request.view_args or {}).get("link")
    if since and link and since == current_stamp(link, watch=request.path.startswith("/w/")):
        return Response(status=204)
    return None


# The URL's variables are not `token` and `game`, so the hooks load nothing. This page must also
# answer for a game that has been deleted.
@blueprint.get("/t/<token:link>/games/<number:number>/live")
def live(link: str, number: int) -> Response:
    g.token = link
    load_table(writing=False)
    return live_reply(number)


@blueprint.get("/t/<token:link>/version", defaults={"watch": False})
@blueprint.get("/w/<token:link>/version", defaults={"watch": True})
def version(link: str, watch: bool) -> Response:
    """A page with nothing to refresh asks this, to learn whether its server and link still work.

    A page from another release asks it too, and learns from the reply that it must reload.
    """
    stamp = current_stamp(link, watch) or abort(404, NO_TABLE)
    return Response(stamp, mimetype="text/plain")
