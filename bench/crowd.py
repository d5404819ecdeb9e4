"""Many phones polling once a second while their tables save, each on its own connection."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from tests.helpers.loopback import Client


@dataclass
class Crowd:
    port: int
    seconds: float
    waits: dict[str, list[float]] = field(default_factory=dict)  # by kind of request
    errors: int = 0

    def note(self, kind: str, since: float, fine: bool) -> None:
        self.waits.setdefault(kind, []).append(time.perf_counter() - since)
        self.errors += not fine

    async def phone(self, game: str, delay: float) -> None:
        """Does what the scoreboard's script does: polls, and on news fetches its two pages."""
        await asyncio.sleep(delay)
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)

        async def get(kind: str, path: str, since: float) -> bytes:
            ask = f"GET {path} HTTP/1.1\r\nHost: bench\r\nAccept-Encoding: gzip\r\n\r\n"
            writer.write(ask.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
            self.note(kind, since, head.startswith(b"HTTP/1.1 200"))
            return body

        start, seen = time.perf_counter(), b""
        for second in range(int(self.seconds)):
            # Timed from when the poll was due, so that a stall cannot hide the polls it delays.
            await asyncio.sleep(start + second - time.perf_counter())
            version = await get("poll", game.split("/games")[0] + "/version", start + second)
            if seen and version != seen:
                await get("page", game, time.perf_counter())
                await get("page", game + "/hands/1/edit", time.perf_counter())
            seen = version
        writer.close()

    def save(self, games: Sequence[str], entries: Sequence[dict[str, str]], rate: float) -> None:
        client, start = Client(self.port), time.perf_counter()
        for turn in count():
            if turn / rate > self.seconds:
                return
            time.sleep(max(0, start + turn / rate - time.perf_counter()))
            seat, table = divmod(turn, len(games))
            since = time.perf_counter()
            reply = client.post(f"{games[table]}/hands/13/edit", seat=seat + 1, **entries[seat])
            self.note("save", since, reply.status == 303)

    async def play(
        self,
        games: Sequence[str],
        delays: Sequence[float],
        entries: Sequence[dict[str, str]],
        rate: float,
    ) -> None:
        """`delays` has, for each phone, the moment in each second at which it polls."""
        polling = (self.phone(games[at % len(games)], delay) for at, delay in enumerate(delays))
        saving = asyncio.to_thread(self.save, games, entries, rate)
        outcomes = await asyncio.gather(saving, *polling, return_exceptions=True)
        self.errors += sum(isinstance(outcome, BaseException) for outcome in outcomes)
