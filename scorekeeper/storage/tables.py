"""Reading a table: its links, people, house rules and list of changes."""

from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from .database import run
from .schema import changes, house_rules, people, tables


class Table(NamedTuple):
    id: int
    token: str
    watch_token: str
    version: int  # every change raises it
    games_started: int  # deleted ones too, so that no number is used twice
    current_game: int | None
    opened: datetime  # phones know the table by this, as it outlasts the links
    changed: datetime  # tells two versions of one number apart, after a backup is restored

    @property
    def stamp(self) -> str:
        """Differs after every change, also from one that a restored backup has lost."""
        return f"{self.version}-{self.changed:%Y%m%d%H%M%S%f}"


class Change(NamedTuple):
    version: int
    game: int | None
    hand: int | None  # an id
    at: datetime
    who: str
    text: str
    undo: str | None


_TABLES = sa.select(*(tables.c[name] for name in Table._fields))
_LINKS = {False: tables.c.token, True: tables.c.watch_token}
_BY_LINK = {watch: _TABLES.where(link == sa.bindparam("token")) for watch, link in _LINKS.items()}
_LOCKED = _BY_LINK[False].with_for_update()


def find_table(token: str, watch: bool = False, lock: bool = False) -> Table | None:
    row = run(_LOCKED if lock else _BY_LINK[watch], {"token": token}).first()
    return Table(*row) if row else None


def list_tables(tokens: list[str] | None = None, limit: int | None = None) -> list[Table]:
    """The tables with these links, or all of them, most recently changed first."""
    query = _TABLES.order_by(tables.c.changed.desc()).limit(limit)
    if tokens is not None:
        query = query.where(tables.c.token.in_(tokens))
    return [Table(*row) for row in run(query)]


def people_of(table: Table) -> dict[int, str]:
    query = sa.select(people.c.id, people.c.name).where(people.c.table_id == table.id)
    return {row.id: row.name for row in run(query.order_by(people.c.id))}


def house_rules_of(table: Table) -> dict[int, str]:
    query = sa.select(house_rules).where(house_rules.c.table_id == table.id)
    return {row.id: row.text for row in run(query.order_by(house_rules.c.id))}


def changes_of(table: Table, up_to: int, limit: int) -> list[Change]:
    """Newest first, from version `up_to` back."""
    query = (
        sa.select(*(changes.c[name] for name in Change._fields))
        .where(changes.c.table_id == table.id, changes.c.version <= up_to)
        .order_by(changes.c.version.desc())
        .limit(limit)
    )
    return [Change(*row)._replace(at=row.at.replace(tzinfo=UTC)) for row in run(query)]


def find_submission(submission: str | None) -> tuple[str, int | None] | None:
    """The table's token and the game that a form led to, if it was already saved."""
    if submission is None:
        return None
    query = sa.select(tables.c.token, changes.c.game).join_from(changes, tables)
    row = run(query.where(changes.c.submission == submission)).first()
    return (row.token, row.game) if row else None


def check_database() -> None:
    """Raises unless the database answers."""
    run(_TABLES.limit(1)).all()
