"""What machines ask for: the health check and the home-screen manifest."""

from flask import Blueprint, Response, g, jsonify, url_for

from scorekeeper.storage.tables import check_database

from ..urls import TABLE

blueprint = Blueprint("site", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    check_database()
    return Response("ok", mimetype="text/plain")


@blueprint.get("/manifest.json")
@blueprint.get(TABLE + "/manifest.json")
def manifest() -> Response:
    """A home-screen app may not share the browser's cookie, so it starts at its table's link."""
    icons = [
        {"src": url_for("static", filename=f"icons/{size}.png"), "sizes": f"{size}x{size}"}
        | {"type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    return jsonify(
        name=(g.table.name if "table" in g else "") or "Scorekeeper",
        start_url=url_for("table.current" if "table" in g else "starting.home"),
        scope="/",
        display="standalone",
        theme_color="#14503a",
        background_color="#14503a",
        icons=icons,
    )
