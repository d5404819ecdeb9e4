"""Running the app under waitress."""

import errno
import gc
import logging
import signal
import sys
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from scorekeeper.storage.database import Unusable

from .settings import Settings
from .web.safety import MAX_IMPORT


def serve(app: Flask, settings: Settings, listening: Callable[[], None]) -> None:
    """Serve until interrupted. `listening` is called once the port is ours."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            app,
            asyncore_use_poll=True,
            host=settings.host,
            port=settings.port,
            # Each phone keeps a connection open. Windows can wait on 512 at most.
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

    server.run()
