"""The author of a change. It writes the change's rows, and lists it with `commit`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ..database import db, run
from ..models import ChangeRow, GameRow, Model, TableRow
from ..rows import Columns, stored_time
from ..tables import Table, stamp_of


@dataclass(frozen=True)
class Author:
    """Makes one change to one table's rows, and cannot reach any other's."""

    table: Table
    who: str  # This names the phone, for the list of changes.
    submission: str | None = None  # This identifies the form, so that it is saved only once.
    now: datetime = field(default_factory=stored_time)

    @property
    def next_version(self) -> int:
        """The version that this change will give the table."""
        return self.table.version + 1

    def insert(self, model: type[Model], rows: Sequence[Columns], **shared: Any) -> None:
        if rows:
            run(sa.insert(model), [{**row, **shared, "table_id": self.table.id} for row in rows])

    def update(self, model: type[Model], values: Columns, **where: Any) -> None:
        run(sa.update(model).filter_by(table_id=self.table.id, **where), values)

    def delete(self, model: type[Model], **where: Any) -> None:
        run(sa.delete(model).filter_by(table_id=self.table.id, **where))

    def update_table(self, **values: Any) -> None:
        run(sa.update(TableRow).filter_by(id=self.table.id), values)

    def mark_changed(self, game: int) -> None:
        """Gives the game a new stamp, so that its cached outcome is worked out afresh."""
        self.update(GameRow, {"stamp": stamp_of(self.next_version, self.now)}, number=game)

    def commit(
        self,
        text: str,
        game: int | None = None,
        *,
        hand: int | None = None,
        adjustment: int | None = None,
        undo: str | None = None,
    ) -> None:
        """Adds `text` to the list of changes, gives the table a new stamp, and commits."""
        self.update_table(version=self.next_version, changed=self.now)
        if game:
            self.mark_changed(game)
        change = {
            "version": self.next_version,
            "at": self.now,
            "who": self.who,
            "submission": self.submission,
            "text": text,
            "game": game,
            "hand": hand,
            "adjustment": adjustment,
            "undo": undo,
        }
        self.insert(ChangeRow, [change])
        db.session.commit()
