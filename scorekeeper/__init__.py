"""Scorekeeper keeps score for a table playing Rummy 500.

Each package's `__init__.py` says what lives there, and docs/architecture.md shows how they fit.
`settings.py` holds the server's flags, and `network.py` finds its addresses on the Wi-Fi.
"""

import atexit
from contextlib import ExitStack
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """The WSGI entry point, set up by the SCOREKEEPER_* variables."""
    # These are imported late, so that the game's own modules load without Flask.
    from .host.cli import settings_from_variables
    from .host.opening import opened

    until_exit = ExitStack()
    atexit.register(until_exit.close)
    return until_exit.enter_context(opened(settings_from_variables(), serving=True))
