"""How long a refusal takes at each limit, and the slowest answer to seeded junk."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

from flask import Flask

from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS
from scorekeeper.rummy.records.table_contents import MAX_HOUSE_RULES
from scorekeeper.web.security import MAX_IMPORT, MAX_REQUEST
from tests.helpers import junk
from tests.helpers.loopback import Client, Server

from .stock import ENTRIES, PEOPLE, app_in
from .timing import Request, report, timed

NAMES = list(PEOPLE.values())


def _past_each_limit(phone: Client) -> dict[str, tuple[int, Request]]:
    game = phone.start_game(NAMES)
    table, long = game.split("/games")[0], "a" * (MAX_REQUEST - 1000)
    sheet = "Hand,Ann,Bob\n" + "".join(f"{n + 1},-1,-2\n" for n in range(MAX_HANDS))
    full = phone.post("/import", sheet=sheet, holds="points").headers["Location"] + "/games/1"
    adjusted = phone.start_game(NAMES)
    adjust = partial(phone.post, adjusted + "/adjustments", seat=1, points=-1, note="Tea")
    rule = partial(phone.post, adjusted.split("/games")[0] + "/house-rules", text="No tea")
    for request in [*[adjust] * MAX_ADJUSTMENTS, *[rule] * MAX_HOUSE_RULES]:
        timed(request, 303)
    enter = partial(phone.post, game + "/hands/1/edit", seat=1)
    return {
        "a name": (422, partial(phone.post, game + "/player", seat=1, name=long)),
        "cards as text": (422, partial(enter, melded=long)),
        "cards": (422, partial(enter, melded="A " * 109)),
        "a total": (422, partial(enter, net="9" * len(long))),
        "a question": (422, partial(phone.get, "/rules?q=" + long)),
        "a note": (422, partial(phone.post, game + "/adjustments", seat=1, points="+1", note=long)),
        "a house rule": (422, partial(phone.post, table + "/house-rules", text=long)),
        "house rules": (422, rule),
        "adjustments": (422, adjust),
        "hands": (422, partial(phone.post, f"{full}/hands/{MAX_HANDS + 1}/edit", seat=1, net=1)),
        "hands in a sheet": (422, partial(phone.upload, (sheet * 80).encode())),
        "a request": (413, partial(enter, melded=long * 2)),
        "a file": (413, partial(phone.upload, b"1" * (MAX_IMPORT + 1))),
    }


def _too_many_tables(folder: Path) -> float:
    with Server(folder, "--tables-per-hour", "1") as server:
        phone = Client(server.port)
        phone.start_game(NAMES)
        return median(timed(partial(phone.upload, b"Ann,Bob\n80,25"), 429) for _ in range(5))


def _played(phone: Client) -> str:
    game = phone.start_game(NAMES)
    for seat, entry in enumerate(ENTRIES[:4], 1):
        timed(partial(phone.post, game + "/hands/1/edit", seat=seat, **entry), 303)
    return game


def _forms(app: Flask, phone: Client, random: Random) -> Iterator[Request]:
    for _ in range(30):
        token = _played(phone).split("/")[2]
        for method, path, fields in junk.forms(app, random):
            path = path.replace("TOKEN", token)
            if method == "GET":
                yield partial(phone.get, f"{path}?{urlencode(fields)}")
            else:
                yield partial(phone.post, path, **fields)


def _cards(phone: Client, random: Random) -> Iterator[Request]:
    for _ in range(50):
        game, preset = phone.start_game(NAMES), random.choice(["standard", "polish", "persian"])
        for seat in range(1, 5):
            melded, held = junk.cards(random), junk.cards(random)
            query = urlencode({"melded": melded, "cards": melded, "add": held, "preset": preset})
            for page in ("/score/preview", "/score", "/meld"):
                yield partial(phone.get, f"{page}?{query}")
            yield partial(phone.post, game + "/hands/1/edit", seat=seat, melded=melded, held=held)


def measure(folder: Path, baseline: float) -> None:
    def show(measure: str, taken: float, note: str = "") -> None:
        report(measure, taken / baseline, None, "x", f"{taken * 1000:.0f} ms{note}")

    with Server(folder, "--tables-per-hour", "100000") as server:
        phone, random = Client(server.port), Random(500)
        show(
            "The first question after a start",
            timed(partial(phone.get, "/rules?q=ace"), 200),
        )
        for limit, (status, request) in _past_each_limit(phone).items():
            show(f"Past the limit on {limit}", median(timed(request, status) for _ in range(5)))
        show("Past the limit on new tables", _too_many_tables(folder))
        exported = phone.get(_played(phone).split("/games")[0] + ".json").text
        for kind, requests in {
            "forms": _forms(app_in(folder), phone, random),
            "cards": _cards(phone, random),
            "sheets": (partial(phone.upload, junk.sheet(random)) for _ in range(60)),
            "JSON": (partial(phone.upload, junk.mangled(exported, random)) for _ in range(300)),
        }.items():
            times = [timed(request, *range(200, 500)) for request in requests]
            show(f"Slowest answer to junk {kind}", max(times), f", of {len(times):,}")
