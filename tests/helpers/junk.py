"""Seeded junk for every form, the card parser and the importers. The tests use it too."""

import json
import re
from collections.abc import Iterator
from random import Random
from typing import Any

from flask import Flask

from scorekeeper.rummy.options import OPTIONS

MARKUP = "\"><x-evil a='&amp;{{7*7}}"
ACCENTS = "a" + "\u0301" * 2500 + "\uff9e" * 2500  # the worst order for Unicode to sort
VALUES = {"game": "1", "number": "1", "name": "wrap", "filename": "app.js", "version": "2"}
FIELDS = [
    *("melded", "held", "melded_total", "held_total", "net", "minus", "playing", "ace-0", "seat"),
    *("seat_id", "hand_id", "hand", "revision", "confirm", "name", "total", "points", "note", "to"),
    *("move", "text", "person", "people", "players-0", "players-1", "players-9", "partners", "q"),
    *("preset", "earlier", "seen", "seat-1-net", "seat-2-net", "seat-1-revision", "sheet", "holds"),
    *("date", "cards", "add", "page", "from", "once", "keep", "follow", *OPTIONS),
    *("add_special", "done", "edit", "editing", "pick", "remove", "reset", "special_rank", "was"),
    *("special_points", "stake", "stamp", "rules", "choice", "wild-0", "four-0", "saved", "drop"),
    *("entries", "place", "replaces", "direction", "encoding", "preview", "save", "order"),
    *("original", "listed", "wins", "games", "other", "period", "note-was", "stake-was"),
]
JUNK = [
    *("", " ", "0", "1", "2", "3", "-1", "−51", "999999999", "9" * 5000, "1e9", "²", "٣", "\0"),
    *("A", "K K K", "A joker 3", "7h8h9h", "X " * 108, "y", "deal", "leave", "sit-out", "polish"),
    *("come-back", "Ann,Bob\n1,2", "{", "\u202e", "🃏", MARKUP, "2020-02-30", "Zed", "a" * 999),
    *("persian", "QS 40", "special-0", "special-3", "high_ace", "wild", "45+30", "0.01", "wrap"),
    *("preset=persian", "preset=x", "joker as 5", "9 9 9 9", "cp1250", ",", ACCENTS),
]
WORDS = "a A 2 3 10 7s K x * - , of and low high ace kings three pair hearts ♥ joker ( . 45 ٣"
CELLS = [
    *("", "1", "2", "-5", "510", "(7)", "Ann", "Bob", "Total", "Hand", "-", "Notes", '"'),
    "9" * 20,
]


def routes(app: Flask, method: str, token: str, under: str = "") -> list[str]:
    """Each address that takes `method`, with this token in it."""
    values = VALUES | {"token": token, "link": token}
    return sorted(
        re.sub(r"<(?:\w+:)?(\w+)>", lambda match: values.get(match[1], "1"), rule.rule)
        for rule in app.url_map.iter_rules()
        if method in (rule.methods or ()) and rule.rule.startswith(under)
    )


def forms(app: Flask, random: Random) -> Iterator[tuple[str, str, dict[str, str]]]:
    """A method, an address with TOKEN in it, and fields: some dozens, for one table."""
    paths = [(m, p) for m in ("GET", "POST", "POST") for p in routes(app, m, "TOKEN")]
    for turn in range(70):
        method, path = random.choice(paths)
        if path.endswith(("TOKEN/delete", "/links", "games/1/delete")) and turn < 60:
            continue
        fields = {name: random.choice(JUNK) for name in random.sample(FIELDS, random.randrange(25))}
        yield method, path, {"seat": random.choice("1234")} | fields


def cards(random: Random) -> str:
    """Up to the limit, of any words or of the cards that can be melded in the most ways."""
    words = random.choice([WORDS, "A 2 3 4 5 6 7 8 9 10 J Q K", "A A 2 3 Q K", "A 2 3 K Q X"])
    return " ".join(random.choices(words.split(), k=random.choice([3, 10, 25, 50, 108])))


def sheet(random: Random) -> bytes:
    rows, players = random.choice([(5, 2), (50, 8), (500, 8), (1999, 8), (1999, 38), (5, 10_000)])
    cells = random.choice([CELLS, ["-5", "", "-"], ["-5", "2", "1"]])
    lines = [["Hand", *(f"Player {n}" for n in range(min(players, 8)))]]
    lines += ([str(n + 1), *random.choices(cells, k=players)] for n in range(rows))
    random.choice(lines)[-1] += ACCENTS * random.choice([0, 0, 20])
    start = random.randrange(2)  # with the column of hand numbers, or without
    return "\n".join(",".join(line[start:]) for line in lines).encode()


def mangled(exported: str, random: Random) -> bytes:
    """A table's JSON with one value changed."""
    table = json.loads(exported)
    node, key = random.choice(list(_places(table)))
    node[key] = random.choice([None, 0, 1, 2, 5, -1, 10**12, "", "A", "\0", [], [1, 1], {}, True])
    return json.dumps(table).encode()


def _places(node: Any) -> Iterator[tuple[Any, Any]]:
    for key, child in enumerate(node) if isinstance(node, list) else node.items():
        yield node, key
        if isinstance(child, list | dict):
            yield from _places(child)
