"""The live line under the pads."""

from typing import Any

from flask import Blueprint, current_app, request

from scorekeeper.rummy.rules import choose_rules

from ..reading import preview

pages = Blueprint("preview", __name__)


@pages.get("/score/preview")
def live_line() -> str:
    """The rules come in the query, so a tap costs no database work."""
    typed = request.args.to_dict()
    macros: Any = current_app.jinja_env.get_template("parts/line.html").module
    return str(macros.line(preview(typed, choose_rules(typed))))
