"""How the game's values are laid out in columns, and read back."""

import json
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from scorekeeper.rummy.cards import End, read_written, write
from scorekeeper.rummy.game import Finding, Hand, Seat
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry

ENTRY_COLUMNS = ("melded", "held", "aces", "melded_total", "held_total", "net", "playing")
_ENDS: dict[str, End | None] = {"low": "low", "high": "high", "undecided": None}


def time_column(moment: datetime | None = None) -> datetime:
    """SQLite has no time zones, so every stored time is bare UTC."""
    return (moment or datetime.now(UTC)).astimezone(UTC).replace(tzinfo=None)


@lru_cache(maxsize=256)
def rules_column(rules: Rules) -> str:
    return json.dumps(vars(rules), separators=(",", ":"))


@lru_cache(maxsize=256)
def rules_from(column: str) -> Rules:
    return Rules(**json.loads(column))


def seat_columns(seat: Seat) -> dict[str, Any]:
    return {column: value for column, value in seat._asdict().items() if column != "name"}


def hand_columns(hand: Hand) -> dict[str, Any]:
    return {
        "rules": rules_column(hand.rules),
        "players": json.dumps(hand.players),
        "findings": json.dumps(hand.findings),
        "dealer": hand.dealer,
        "said_out": hand.said_out,
        "dismissed": hand.dismissed,
        "deleted": False,
    }


@lru_cache(maxsize=256)
def players_from(column: str) -> tuple[int, ...]:
    return tuple(json.loads(column))


@lru_cache(maxsize=256)
def findings_from(column: str) -> tuple[Finding, ...]:
    return tuple(Finding(text, tuple(seats), ruling) for text, seats, ruling in json.loads(column))


def entry_columns(entry: Entry | None) -> dict[str, Any]:
    if entry is None:
        return dict.fromkeys(ENTRY_COLUMNS)
    return {name: getattr(entry, name) for name in ENTRY_COLUMNS} | {
        "melded": write(entry.melded),
        "held": write(entry.held),
        "aces": " ".join(end or "undecided" for end in entry.aces),
    }


@lru_cache(maxsize=8192)
def entry_from(melded: str | None, held: str, aces: str, *rest: Any) -> Entry | None:
    """Takes ENTRY_COLUMNS, in order."""
    if melded is None:
        return None
    ends = tuple(_ENDS[end] for end in aces.split())
    return Entry(read_written(melded), read_written(held), ends, *rest)
