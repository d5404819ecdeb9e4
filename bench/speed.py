"""`make bench`: each target as a ratio to a bare Flask route on the same server, in one run."""

import asyncio
import re
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from urllib.parse import urljoin

import psutil

from tests.helpers.loopback import Client, Reply, Server

from . import long_record, refusals
from .crowd import Crowd
from .outbox import send_entry, stamp_of
from .stock import ENTRIES, stock
from .timing import BATCH, ROUNDS, Request, medians, report, timed

CROWDS = (100, 200, 300)  # phones: the target is for the largest
SECONDS = 20


def weigh(phone: Client, page: Reply, wanted: list[str]) -> tuple[float, str]:
    """Returns the KB of a page, these files, and each module that they import, with headers."""
    replies = {"": page}
    while wanted:
        address = wanted.pop()
        if address not in replies:
            replies[address] = phone.get(address)
            imported = re.findall(r'^(?:import |} ).*"(\..+)";$', replies[address].text, re.M)
            wanted += [urljoin(address, module) for module in imported]
    size = sum(len(reply.body) + len(reply.headers.as_bytes()) for reply in replies.values())
    return size / 1000, f"in {len(replies)} replies"


def first_load(phone: Client, game: str) -> None:
    page = phone.get(game)
    tags = re.findall(r"<(?:link|script)\b[^>]*>", page.text)
    blocking = [t for t in tags if "blocking" in t or ("stylesheet" in t and "print" not in t)]
    for measure, text, target in (
        ("Sent before the totals first show", " ".join(blocking), 40),
        ("The whole first load", page.text, None),
    ):
        size, note = weigh(phone, page, re.findall(r'"(/static/[^"]+\.(?:css|js|svg))["#]', text))
        report(measure, size, target, " KB", note)


def ratios(lone: Server, busy: Server, games: Mapping[str, str], saved_in: list[str]) -> float:
    """Gives the baseline, in seconds."""
    phone, other, turns, taps = Client(lone.port), Client(busy.port), count(), count()
    saver = Client(lone.port)  # its cookie fills up with tables, as no real phone's does
    stamps = [stamp_of(saver, game) for game in saved_in]
    quiet, last_saved = stamp_of(phone, games["quiet"]), [saved_in[0]]
    first_load(phone, games["usual"])

    def save() -> Reply:
        table, seat = divmod(next(turns), 4)
        entry = ENTRIES[(4 * table + seat) % len(ENTRIES)]
        last_saved[0] = saved_in[table]
        return send_entry(saver, saved_in[table], stamps[table], 13, seat + 1, entry)

    def preview() -> Reply:
        # A different pile each time, as in play, so that no cache answers.
        tap = next(taps)
        loose = "+".join(str(2 + tap // 8**place % 8) for place in range(3))
        return phone.get(f"/score/preview?preset=standard&melded=A+2+3+K+K+K+{loose}&held=Q+4")

    def change(client: Client, game: str) -> Request:
        # So that the game is read from the database, as for the first phone to see a save.
        return lambda: client.post(games[game] + "/player", seat=1, name=f"Ann {next(taps)}")

    taken = medians(
        {
            "bare": lambda: phone.get("/bare"),
            "poll": lambda: phone.get(f"{games['quiet']}/live?follow&since={quiet}"),
            "catch up": lambda: phone.get(f"{last_saved[0]}/live?follow&since=0"),
            "preview": preview,
            "board": lambda: phone.get(games["usual"]),
            "again": lambda: phone.get(games["usual"]),
            "save": save,
            "long": lambda: phone.get(games["long"]),
            "crowded": lambda: other.get(games["crowded"]),
        },
        before={
            "board": change(phone, "usual"),
            "long": change(phone, "long"),
            "crowded": change(other, "crowded"),
        },
    )
    print(f"The baseline took {taken['bare'] * 1000:.2f} ms")
    for measure, name, base, target in (
        ("A poll with nothing new", "poll", "bare", 3),
        ("Live preview", "preview", "bare", 4),
        ("Another phone catching up after a save", "catch up", "bare", 4),
        ("A save, with the saver's scoreboard", "save", "bare", 25),
        ("Opening the scoreboard", "again", "bare", 10),
        ("The same, as the first after a change", "board", "bare", 10),
        ("Ten times the hands", "long", "board", 5),
        ("10,000 other games", "crowded", "board", 1.2),
    ):
        report(measure, taken[name] / taken[base], target, "x", f"{taken[name] * 1000:.2f} ms")
    return taken["bare"]


def importing(server: Server, game: str) -> None:
    phone, table = Client(server.port), game.split("/games")[0]
    taken = timed(partial(phone.upload, phone.get(table + ".json").text.encode()), 303)
    report("Importing 1,000 games", taken, None, " s")


def crowd(server: Server, games: list[str]) -> None:
    size = 4 * len(games)
    phones, who = Crowd(server.port, SECONDS, saves_a_second=size // 100), f"{size} phones"
    random = Random(500)
    asyncio.run(phones.play(games, [random.random() for _ in range(size)]))
    every = [wait for waits in phones.waits.values() for wait in waits]
    for kind, waits in {"all requests": every, **phones.waits}.items():
        p95 = quantiles(waits, n=20)[-1] * 1000
        report(f"{who}: p95, {kind}", p95, 50, " ms", f"of {len(waits):,}")
    report(f"{who}: errors", phones.errors, 0, "")
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    report(f"{who}: memory", memory, 150, " MB")


def main() -> None:
    command = (sys.executable, "-m", "bench.baseline")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        saved_in = stock(small, ROUNDS * BATCH // 4 + 1, 1, 12)
        games = {"usual": stock(small, 1, 1, 12)[0], "long": stock(small, 1, 1, 120)[0]}
        games["quiet"] = stock(small, 1, 1, 12)[0]
        polled = [stock(large, size // 4, 1, 12) for size in CROWDS]
        archive = stock(large, 10, 1000, 12)
        games["crowded"] = stock(large, 1, 1, 12)[0]
        with Server(small, command=command) as lone, Server(large, command=command) as busy:
            baseline = ratios(lone, busy, games, saved_in)
            for tables in polled:
                crowd(busy, tables)
            importing(busy, archive[0])
        long_record.measure(Path(scratch))
        refusals.measure(Path(scratch, "junk"), baseline)


if __name__ == "__main__":
    main()
