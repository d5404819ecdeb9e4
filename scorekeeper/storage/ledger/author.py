"""Who is changing which table, and the record that each change leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from ..database import db, run
from ..rows import time_column
from ..schema import changes, tables
from ..tables import Table

_RAISE_VERSION = tables.update().where(tables.c.id == sa.bindparam("table"))


@dataclass(frozen=True)
class Author:
    """Writes to one table's rows, and cannot reach any other's."""

    table: Table
    who: str  # whose phone
    submission: str | None = None  # identifies the form, so that it is saved only once

    @property
    def change(self) -> int:
        """The version that this change will give the table."""
        return self.table.version + 1

    def select(self, source: sa.Table, **where: Any) -> list[sa.Row[Any]]:
        return list(run(sa.select(source).filter_by(table_id=self.table.id, **where)))

    def insert(self, target: sa.Table, rows: Sequence[dict[str, Any]], **shared: Any) -> None:
        if rows:
            run(target.insert(), [{**row, **shared, "table_id": self.table.id} for row in rows])

    def update(self, target: sa.Table, values: dict[str, Any], **where: Any) -> None:
        run(target.update().filter_by(table_id=self.table.id, **where), values)

    def delete(self, target: sa.Table, **where: Any) -> None:
        run(target.delete().filter_by(table_id=self.table.id, **where))

    def commit(
        self,
        text: str,
        game: int | None = None,
        *,
        hand: int | None = None,
        undo: str | None = None,
        **table_values: Any,
    ) -> None:
        """Add `text` to the list of changes, let every phone know, and make it all durable."""
        now = time_column()
        table_values |= {"table": self.table.id, "version": self.change, "changed": now}
        run(_RAISE_VERSION, table_values)
        change = {"version": self.change, "at": now, "who": self.who, "text": text, "undo": undo}
        self.insert(changes, [change], game=game, hand=hand, submission=self.submission)
        db.session.commit()
