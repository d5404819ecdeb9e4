"""Running the app under waitress."""

import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import waitress
from flask import Flask

from scorekeeper.settings import Settings
from scorekeeper.storage.database import CommandError
from scorekeeper.web.security import MAX_IMPORT

if sys.platform != "win32":
    import resource

CONNECTIONS = 1000  # Each phone keeps one open.
FILES_PER_CONNECTION = 2  # These are its socket, and an upload or a static file.
OTHER_FILES = 64  # Most of these are the database's.

log = logging.getLogger(__name__)


@contextmanager
def listen(settings: Settings) -> Iterator[list[socket.socket]]:
    """Opens the listening sockets.

    waitress would set SO_REUSEADDR, which on Windows lets two servers share a port.
    """
    host, port = settings.host, settings.port
    name = None if host == "*" else host.strip("[]")
    with ExitStack() as stack:
        try:
            found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
            families = {address: family for family, *_, address in found}
            sockets = [
                stack.enter_context(socket.create_server(address, family=family))
                for address, family in families.items()
            ]
        except (OSError, UnicodeError) as error:
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is already in use, perhaps by another Scorekeeper."
                    f" Stop that, or try --port {port + 1}."
                ) from error
            raise CommandError(f"Cannot serve on {host}:{port}: {error}") from error
        yield sockets


def stop_on_signals() -> None:
    """Makes SIGTERM, and the loss of the terminal, stop the server as cleanly as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Under nohup SIGHUP is ignored, and must stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def serve_until_stopped(app: Flask, sockets: list[socket.socket], settings: Settings) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.
    # What is loaded by now is never freed, and scanning it for garbage would stall every phone.
    gc.freeze()
    waitress.serve(
        app,
        sockets=sockets,
        asyncore_use_poll=True,  # The default, select(), cannot wait on a file numbered over 1,023.
        connection_limit=make_room_for_connections(),
        # A file just over the limit then gets the app's own page.
        max_request_body_size=2 * MAX_IMPORT,
        clear_untrusted_proxy_headers=not settings.proxies,
    )


def make_room_for_connections() -> int:
    """Raises the limit on open files, 256 on macOS, and returns how many connections fit."""
    if sys.platform == "win32":
        return 500  # Windows can wait on 512 sockets at most.
    files = OTHER_FILES + FILES_PER_CONNECTION * CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    connections = (files - OTHER_FILES) // FILES_PER_CONNECTION
    if connections < CONNECTIONS:
        log.warning("The limit of %d open files leaves room for %d connections.", hard, connections)
    return connections
