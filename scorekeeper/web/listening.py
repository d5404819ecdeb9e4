"""The loop that hands waitress its requests.

Waitress's own loop asks every connection what it wants at every turn, which with hundreds of
phones is more work than answering them. This one leaves a quiet connection to the system.
"""

import time
from contextlib import nullcontext
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, DefaultSelector
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

_ROUND = 1  # seconds between looks at the quiet ones, which waitress closes in time


def listen(connections: dict[int, Any]) -> None:
    """Run until interrupted. `connections` is waitress's own map, by file descriptor."""
    with DefaultSelector() as selector:
        while True:
            _round(selector, connections)


def _round(selector: BaseSelector, connections: dict[int, Any]) -> None:
    for key in list(selector.get_map().values()):
        if connections.get(key.fd) is not key.data:
            selector.unregister(key.fd)
    quiet: set[int] = set()
    until = time.monotonic() + _ROUND
    while time.monotonic() < until:
        for fd in connections.keys() - quiet:
            if _watch(selector, fd, connections.get(fd)):
                quiet.add(fd)
        for key, events in selector.select(_ROUND):
            quiet.discard(key.fd)
            (wasyncore.write if events & EVENT_WRITE else wasyncore.read)(key.data)
            if key.fd not in connections:
                selector.unregister(key.fd)  # now, before a new phone is given its number


def _watch(selector: BaseSelector, fd: int, connection: Any) -> bool:
    """Wait for what the connection wants. True if that is only its phone's next request."""
    phone = isinstance(connection, HTTPChannel)
    # A thread that is sending holds this lock. Without waiting for it, the loop would find the
    # connection writable again and again, and never let that thread finish.
    with connection.outbuf_lock if phone else nullcontext():
        wanted = EVENT_READ if connection and connection.readable() else 0
        wanted |= EVENT_WRITE if connection and connection.writable() else 0
    key = selector.get_map().get(fd)
    if not key or (key.events, key.data) != (wanted, connection):
        if key:
            selector.unregister(fd)
        if wanted:
            selector.register(fd, wanted, connection)
    return wanted == EVENT_READ and phone
