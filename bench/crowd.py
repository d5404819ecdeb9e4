"""Many phones doing what the scoreboard's script does, each on its own connection."""

import asyncio
import gzip
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from urllib.parse import urlencode

from tests.helpers.loopback import Client

from .outbox import send_entry, stamp_of
from .stock import ENTRIES


def taps(entry: dict[str, str]) -> Iterator[str]:
    """The preview that each tapped card asks for."""
    tapped = {"preset": "standard", "melded": "", "held": ""}
    for side in ("melded", "held"):
        for card in entry[side].split():
            tapped[side] = f"{tapped[side]} {card.rstrip(',♠♥♣♦')}".strip()
            yield "/score/preview?" + urlencode(tapped)


@dataclass
class Crowd:
    port: int
    seconds: int
    saves_a_second: int
    waits: dict[str, list[float]] = field(default_factory=dict)  # by kind of request
    errors: int = 0

    def note(self, kind: str, since: float, fine: bool) -> None:
        self.waits.setdefault(kind, []).append(time.perf_counter() - since)
        self.errors += not fine

    async def follow(self, game: str, stamp: str, delay: float) -> None:
        """Polls once a second. After a change, the reply has the scoreboard."""
        await asyncio.sleep(delay)
        writer = None

        start = time.perf_counter()
        for second in range(self.seconds):
            # Timed from when the poll was due, so that a stall cannot hide the polls it delays.
            await asyncio.sleep(start + second - time.perf_counter())
            if writer is None:
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            ask = f"GET {game}/live?follow&since={stamp} HTTP/1.1\r\nHost: bench\r\n"
            writer.write(f"{ask}Accept-Encoding: gzip\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            if head.startswith(b"HTTP/1.1 204"):
                self.note("quiet polls", start + second, True)
                writer.close()  # Waitress closes the connection after a reply with no body.
                writer = None
                continue
            body = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
            self.note("polls with news", start + second, head.startswith(b"HTTP/1.1 200"))
            stamp = json.loads(gzip.decompress(body))["live"]["snapshot"]["stamp"]
        if writer:
            writer.close()

    def _evenly(self, count: int) -> Iterator[int]:
        start = time.perf_counter()
        for turn in range(count):
            time.sleep(max(0, start + turn * self.seconds / count - time.perf_counter()))
            yield turn

    def save(self, games: Sequence[str], stamps: Sequence[str]) -> None:
        phone = Client(self.port)
        for turn in self._evenly(self.seconds * self.saves_a_second):
            seat, table = divmod(turn, len(games))
            since = time.perf_counter()
            reply = send_entry(phone, games[table], stamps[table], 13, seat + 1, ENTRIES[turn])
            self.note("saves", since, reply.status == 200)

    def tap(self) -> None:
        """Every card of every entry that is saved."""
        phone = Client(self.port)
        entries = ENTRIES[: self.seconds * self.saves_a_second]
        previews = [address for entry in entries for address in taps(entry)]
        for turn in self._evenly(len(previews)):
            since = time.perf_counter()
            self.note("previews", since, phone.get(previews[turn]).status == 200)

    async def play(self, games: Sequence[str], delays: Sequence[float]) -> None:
        """`delays` has, for each phone, the moment in each second at which it polls."""
        phone = Client(self.port)
        stamps = [stamp_of(phone, game) for game in games]
        outcomes = await asyncio.gather(
            asyncio.to_thread(self.save, games, stamps),
            asyncio.to_thread(self.tap),
            *map(self.follow, cycle(games), cycle(stamps), delays),
            return_exceptions=True,
        )
        self.errors += sum(isinstance(outcome, BaseException) for outcome in outcomes)
