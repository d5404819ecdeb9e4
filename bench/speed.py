"""`make bench`: each target as a ratio to a bare Flask route on the same server, in one run."""

import asyncio
import re
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from statistics import median, quantiles

import psutil

from scorekeeper.rummy.cards import write
from scorekeeper.rummy.game import Game, seat_players
from scorekeeper.rummy.record_book import RecordBook
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.storage.database import begin
from scorekeeper.storage.ledger.tables import import_record_book, open_table
from scorekeeper.web.app import build_app
from scorekeeper.web.settings import read_settings

from .crowd import Crowd
from .loopback import Client, Reply, Server
from .simulation import play

ROUNDS, BATCH = 30, 10
PHONES, SECONDS, SAVES_A_SECOND = 500, 20, 5
PEOPLE = {1: "Ann", 2: "Bob", 3: "Cy", 4: "Dee"}
RULES = choose_rules({"target": 10_000})
_SIMULATED = (play(seed).entered() for seed in count())
_FOUR_HANDED = (
    h for h in _SIMULATED if len(h.players) == 4 and h.dealt == choose_rules({}).for_players(4)
)
HANDS = [next(_FOUR_HANDED) for _ in range(40)]
ENTRIES = [
    {"melded": write(e.melded), "held": write(e.held)}
    for hand in HANDS
    for _, e in sorted(hand.entries.items())
]


def stock(folder: Path, tables: int, games: int, hands: int) -> list[str]:
    """Add tables of simulated games, and give the address of each one's first."""
    played = tuple(replace(HANDS[n % len(HANDS)], id=n + 1, rules=RULES) for n in range(hands))
    game = Game(1, datetime.now(UTC), RULES, seat_players(PEOPLE), played, hands_dealt=hands)
    book = RecordBook(PEOPLE, [replace(game, number=n + 1) for n in range(games)], (), 1)
    addresses = []
    flags = {"data_dir": str(folder), "database": str(folder / "scorekeeper.db")}
    with build_app(read_settings(flags)).app_context():
        for _ in range(tables):
            begin(writing=True)
            author = open_table("bench", None)
            import_record_book(author, book)
            addresses.append(f"/t/{author.table.token}/games/1")
    return addresses


def medians(requests: Mapping[str, Callable[[], Reply]]) -> dict[str, float]:
    """Seconds for each request. They take turns, so that a busy moment slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in requests}
    for _ in range(ROUNDS):
        for name, request in requests.items():
            for _ in range(BATCH):
                start = time.perf_counter()
                reply = request()
                times[name].append(time.perf_counter() - start)
                if reply.status not in (200, 303):
                    raise RuntimeError(f"{name} answered {reply.status}")
    return {name: median(taken) for name, taken in times.items()}


def report(measure: str, figure: float, target: float, unit: str, note: str = "") -> None:
    verdict = "met" if figure <= target else "MISSED"
    print(f"{measure:34}{figure:8.2f}{unit:4} target {target:g}{unit:4} {verdict:7}{note}")


def first_load(phone: Client, game: str) -> None:
    page = phone.get(game)
    files = re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', page.text)
    replies = [page, *map(phone.get, [*files, game + "/hands/13/edit"])]
    size = sum(len(reply.body) + len(reply.headers.as_bytes()) for reply in replies)
    report("First load, with headers", size / 1000, 40, " KB", "with the stand-by entry page")


def ratios(lone: Server, busy: Server, games: Mapping[str, str], saved_in: list[str]) -> None:
    phone, other, turns, taps = Client(lone.port), Client(busy.port), count(), count()
    first_load(phone, games["usual"])

    def save() -> Reply:
        table, seat = divmod(next(turns), 4)
        entry = ENTRIES[(4 * table + seat) % len(ENTRIES)]
        return phone.post(saved_in[table] + "/hands/13/edit", seat=seat + 1, confirm=1, **entry)

    def preview() -> Reply:
        # A different pile each time, as in play, so that no cache answers.
        tap = next(taps)
        loose = "+".join(str(2 + tap // 8**place % 8) for place in range(3))
        return phone.get(f"/score/preview?preset=standard&melded=A+2+3+K+K+K+{loose}&held=Q+4")

    taken = medians(
        {
            "bare": lambda: phone.get("/bare"),
            "poll": lambda: phone.get(games["usual"].split("/games")[0] + "/version"),
            "preview": preview,
            "board": lambda: phone.get(games["usual"]),
            "save": save,
            "long": lambda: phone.get(games["long"]),
            "crowded": lambda: other.get(games["crowded"]),
        }
    )
    print(f"The baseline took {taken['bare'] * 1000:.2f} ms")
    for measure, name, base, target in (
        ("A poll with nothing new", "poll", "bare", 2),
        ("Live preview", "preview", "bare", 4),
        ("Scoreboard, 12 hands of cards", "board", "bare", 8),
        ("Saving an entry", "save", "bare", 15),
        ("Ten times the hands", "long", "board", 10),
        ("10,000 other games", "crowded", "board", 1.2),
    ):
        report(measure, taken[name] / taken[base], target, "x", f"{taken[name] * 1000:.2f} ms")


def record_book(server: Server, game: str) -> None:
    phone, table = Client(server.port), game.split("/games")[0]
    for page in ("history", "statistics"):
        start = time.perf_counter()
        status = phone.get(f"{table}/{page}").status
        print(f"{page.title()} of 1,000 games: {time.perf_counter() - start:.2f} s ({status})")


def crowd(server: Server, games: list[str]) -> None:
    phones = Crowd(server.port, SECONDS)
    asyncio.run(phones.play(games, PHONES, ENTRIES, SAVES_A_SECOND))
    every = [wait for waits in phones.waits.values() for wait in waits]
    for kind, waits in {"all requests": every, **phones.waits}.items():
        p95 = quantiles(waits, n=20)[-1] * 1000
        report(f"{PHONES} phones: p95, {kind}", p95, 50, " ms", f"of {len(waits):,}")
    report(f"{PHONES} phones: errors", phones.errors, 0, "")
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    report(f"{PHONES} phones: memory", memory, 150, " MB")


def main() -> None:
    command = (sys.executable, "-m", "bench.baseline")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        saved_in = stock(small, ROUNDS * BATCH // 4 + 1, 1, 12)
        games = {"usual": stock(small, 1, 1, 12)[0], "long": stock(small, 1, 1, 120)[0]}
        polled, archive = stock(large, PHONES // 4, 1, 12), stock(large, 10, 1000, 12)
        games["crowded"] = stock(large, 1, 1, 12)[0]
        with Server(small, command=command) as lone, Server(large, command=command) as busy:
            ratios(lone, busy, games, saved_in)
            crowd(busy, polled)
            record_book(busy, archive[0])


if __name__ == "__main__":
    main()
