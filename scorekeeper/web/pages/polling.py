"""Whether a table has changed, which every phone asks every second."""

from flask import Blueprint, Response, abort

from scorekeeper.storage.tables import current_stamp

from ..context import NO_TABLE

blueprint = Blueprint("polling", __name__)


# The URL variable is `link` and not `token`, so the hooks load no table and a poll stays cheap.
@blueprint.get("/t/<token:link>/version", defaults={"watch": False})
@blueprint.get("/w/<token:link>/version", defaults={"watch": True})
def version(link: str, watch: bool) -> Response:
    stamp = current_stamp(link, watch) or abort(404, NO_TABLE)
    return Response(stamp, mimetype="text/plain")
