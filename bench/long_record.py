"""The first pages after a start, at a table of 3,000 games: python -m bench.long_record"""

import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil

from tests.helpers.loopback import Client, Server

from .stock import stock_record
from .timing import report, timed

SHORT, LONG = 30, 3000
STARTS = 5


def first_view(folder: Path, address: str) -> float:
    """Starts a server, and returns the seconds of processor time that it spends on this page.

    There is only one first view for each start, and the clock would measure the machine's load.
    """
    with Server(folder) as server:
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        timed(partial(Client(server.port).get, address), 200)
        return float(sum(process.cpu_times()[:2]) - before)


def forget_outcomes(folder: Path) -> None:
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as database, database:
        database.execute("DELETE FROM outcomes")


def measure(scratch: Path) -> None:
    short, long = scratch / "short-record", scratch / "long-record"
    short_table, long_table = stock_record(short, SHORT), stock_record(long, LONG)
    rounds = []
    for _ in range(STARTS):
        forget_outcomes(long)
        rounds.append(
            (
                first_view(long, f"{long_table}/statistics"),  # This stores the outcomes again.
                first_view(long, f"{long_table}/statistics"),
                first_view(long, f"{long_table}/games/{LONG}"),
                first_view(short, f"{short_table}/games/{SHORT}"),
            )
        )
    replayed, record, long_board, short_board = map(min, zip(*rounds, strict=True))
    for title, taken, base, target in (
        (f"First scoreboard, {LONG:,} games to {SHORT}", long_board, short_board, 1.5),
        ("First Record, to replaying every game", record, replayed, 0.1),
    ):
        report(title, taken / base, target, "x", f"{taken:.2f} s to {base:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))
