"""The service worker, and the pages and files that it keeps so that a phone can play offline."""

from flask import Blueprint, Response, current_app, jsonify, render_template, url_for

from ..release import static_files
from ..urls import GAME

blueprint = Blueprint("offline", __name__)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """This is served from the root, since a worker controls only the addresses under its own."""
    return current_app.send_static_file("scripts/service-worker.js")


@blueprint.get(GAME + "/kept.json")
def kept() -> Response:
    """Lists the pages and files that the service worker keeps for a game."""
    endpoints = (
        "scoreboard.board",
        "rulebook.how_to_play",
        "rulebook.every_ruling",
        "calculator.calculate",
        ".needs_server",
    )
    return jsonify(
        pages=[url_for(endpoint) for endpoint in endpoints],
        files=[name for kind in ("*.css", "*.js", "*.svg") for name in static_files(kind)],
    )


@blueprint.get(GAME + "/away")  # Phones have copies stored under this address, so it cannot change.
def needs_server() -> str:
    """What the service worker shows in place of any page that it does not keep."""
    return render_template("needs_server.html")
