"""Scorekeeper keeps score for a table playing Rummy 500."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """The WSGI entry point, set up by the SCOREKEEPER_* variables."""
    # Imported late, so that the game's own modules load without Flask.
    from .host.cli import settings_from_variables
    from .web.app import build_app

    return build_app(settings_from_variables())
