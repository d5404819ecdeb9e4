"""Importing 19 MB while another table saves: python -m bench.large_import"""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.exchange.archive.writer import export_table
from scorekeeper.rummy.game.model import Game, Hand, seat_players
from scorekeeper.rummy.records.table_contents import TableContents
from scorekeeper.rummy.scoring import Entry
from tests.helpers.loopback import Client, Server

from .stock import HANDS, PEOPLE, RULES

SIZE = 19_000_000
NET_SCORES = [Hand(1, 1, RULES, 1, tuple(PEOPLE), {seat: Entry(net=seat) for seat in PEOPLE})]


class PatientClient(Client):
    def connect(self, port: int) -> None:
        super().connect(port)
        self._connection.timeout = 900


def export_of(hands: list[Hand], per_game: int) -> bytes:
    """A table of as many such games as fill SIZE."""
    played = (replace(hands[n % len(hands)], id=n + 1, rules=RULES) for n in range(per_game))
    seats = seat_players(PEOPLE)
    game = Game(1, datetime.now(UTC), RULES, seats, tuple(played), hands_dealt=per_game)

    def table_of(count: int) -> bytes:
        games = (replace(game, number=n + 1) for n in range(count))
        return export_table(TableContents(PEOPLE, games, (), 1))

    return table_of(SIZE // (len(table_of(2)) - len(table_of(1))))


def peak_megabytes(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024


def measure(title: str, exported: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        other, importer = Client(server.port), PatientClient(server.port)
        game = other.start_game(["Ann", "Bob"])
        waits: list[float] = []
        failed = 0
        started = time.monotonic()
        with ThreadPoolExecutor(1) as pool:
            upload = pool.submit(importer.upload, exported)
            while not upload.done():
                sent = time.monotonic()
                reply = other.post(
                    f"{game}/hands/1/edit", seat=1, net=len(waits), revision=len(waits)
                )
                waits.append(time.monotonic() - sent)
                failed += reply.status != 303
                time.sleep(0.5)
        took = time.monotonic() - started
        importer.get(importer.get(upload.result().headers["Location"]).headers["Location"])
        first_view = time.monotonic() - started - took
        print(
            f"{title}: {len(exported) / 1e6:.1f} MB in {took:.0f} s, first view {first_view:.0f} s,"
            f" peak {peak_megabytes(server)} MB."
            f" Other saves: {len(waits)}, {failed} failed, slowest {max(waits):.2f} s"
        )


if __name__ == "__main__":
    measure("Cards, 10 hands a game", export_of(HANDS, 10))
    measure("Net scores, 500 hands a game", export_of(NET_SCORES, 500))
