"""The database's tables. A change here needs a migration."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, DateTime, Integer, Text

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _keys(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, Integer, primary_key=True, autoincrement=False) for name in names]


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _of_table() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE")


def _of_game(parent: str = "games", column: str = "") -> sa.ForeignKeyConstraint:
    mine = ["table_id", "game", column] if column else ["table_id", "game"]
    theirs = ["table_id", "game", "id"] if column else ["table_id", "number"]
    return sa.ForeignKeyConstraint(mine, [f"{parent}.{key}" for key in theirs], ondelete="CASCADE")


tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", Integer, primary_key=True),
    sa.Column("token", Text, nullable=False, unique=True),
    sa.Column("watch_token", Text, nullable=False, unique=True),
    *_required(Integer, "version", "games_started"),
    *_optional(Integer, "current_game"),
    *_required(DateTime, "opened", "changed"),
    sqlite_autoincrement=True,
)
people = sa.Table(
    "people", metadata, *_keys("table_id", "id"), *_required(Text, "name"), _of_table()
)
house_rules = sa.Table(
    "house_rules",
    metadata,
    sa.Column("id", Integer, primary_key=True),
    sa.Column("table_id", Integer, nullable=False, index=True),
    *_required(Text, "text"),
    _of_table(),
    sqlite_autoincrement=True,
)
games = sa.Table(
    "games",
    metadata,
    *_keys("table_id", "number"),
    *_required(DateTime, "started"),
    *_required(Text, "rules"),
    *_required(Integer, "hands_dealt", "dealer", "dealer_from"),
    *_required(Boolean, "ended_early"),
    _of_table(),
)
seats = sa.Table(
    "seats",
    metadata,
    *_keys("table_id", "game", "id"),
    *_required(Integer, "number", "person"),
    *_optional(Integer, "pair", "left_before", "sits_out"),
    _of_game(),
)
hands = sa.Table(
    "hands",
    metadata,
    *_keys("table_id", "game", "id"),
    *_required(Text, "rules", "players", "findings"),
    *_required(Integer, "dealer"),
    *_optional(Integer, "said_out"),
    *_required(Boolean, "dismissed", "deleted"),
    _of_game(),
)
# Only ever appended to. A row with no `melded` takes the entry before it back.
entries = sa.Table(
    "entries",
    metadata,
    *_keys("table_id", "game", "hand", "seat", "revision"),
    *_required(Integer, "change"),
    *_optional(Text, "melded", "held", "aces"),
    *_optional(Integer, "melded_total", "held_total", "net"),
    *_optional(Boolean, "playing"),
    _of_game("hands", "hand"),
)
adjustments = sa.Table(
    "adjustments",
    metadata,
    sa.Column("id", Integer, primary_key=True),
    *_required(Integer, "table_id", "game", "seat", "after", "points"),
    *_required(Text, "note"),
    sa.Index(None, "table_id", "game"),
    _of_game(),
    sqlite_autoincrement=True,
)
changes = sa.Table(
    "changes",
    metadata,
    *_keys("table_id", "version"),
    *_optional(Integer, "game", "hand"),
    *_required(DateTime, "at"),
    *_required(Text, "who", "text"),
    *_optional(Text, "undo"),
    sa.Column("submission", Text, unique=True),
    _of_table(),
    _of_game(),
)
