"""Running the app under waitress."""

import errno
import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from scorekeeper.storage.database import Unusable

from .safety import MAX_IMPORT
from .settings import Settings

_CROWD = 50  # connections
_REST_PER_CONNECTION = 8e-6  # seconds


def serve(app: Flask, settings: Settings, listening: Callable[[], None]) -> None:
    """Serve until interrupted. `listening` is called once the port is ours."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    connections: dict[int, Any] = {}
    try:
        server = create_server(
            app,
            map=connections,
            host=settings.host,
            port=settings.port,
            # Each phone keeps a connection open. Without poll(), as on Windows, 512 is the most.
            connection_limit=500 if sys.platform == "win32" else 1000,
            max_request_body_size=2 * MAX_IMPORT,  # so that a near miss gets the app's own page
            clear_untrusted_proxy_headers=not settings.proxies,
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unusable(
                f"Port {settings.port} is already in use, perhaps by another Scorekeeper."
                f" Stop that, or try --port {settings.port + 1}."
            ) from error
        raise Unusable(f"Cannot serve on {settings.host}:{settings.port}: {error}") from error
    listening()
    gc.freeze()  # what is loaded by now lives for good, and sweeping it would stall every phone
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        try:
            _run(connections)
        finally:
            server.task_dispatcher.shutdown()  # lets saves under way finish


def _run(connections: dict[int, Any]) -> None:
    """Waitress's own loop, with a rest.

    Each turn looks at every connection, so with hundreds of phones the loop would starve the
    threads that answer them. Resting lets one turn collect several requests.
    """
    while True:
        before = len(connections)
        wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
        # A turn accepts only one new phone, so there is no rest while they are arriving.
        if _CROWD < len(connections) <= before:
            time.sleep(len(connections) * _REST_PER_CONNECTION)
