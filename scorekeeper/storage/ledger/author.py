"""The author of a change. It writes the change's rows, and lists it with `commit`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.rule_changes import RuleChange
from scorekeeper.rummy.game.story import change_of_winner

from ..database import db, run
from ..games import load_game
from ..models import ChangeRow, GameRow, Model, TableRow
from ..rows import Columns, stored_time
from ..tables import Table, find_table, stamp_of


class WinnerChanged(Exception):
    """The change would alter who won a game that ended unseen. Its message says how."""


@dataclass(frozen=True)
class Author:
    """Makes one change to one table's rows, and cannot reach any other's."""

    table: Table
    who: str  # This names the phone, for the list of changes.
    submission: str | None = None  # This identifies the form, so that it is saved only once.
    now: datetime = field(default_factory=stored_time)
    browser: str = ""  # This tag tells one phone from another.
    # This game has ended or changed since the form was rendered, so its winner must stay.
    ended_unseen: Game | None = None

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

    def for_next_change(self) -> "Author":
        """Returns an author who sees the changes recorded so far, in the same transaction.

        Call this after each `record`, or the next change would reuse its version and cached games.
        """
        table = find_table(self.table.token) or self.table
        return replace(self, table=table, submission=None)

    def commit(self, text: str, game: int | None = None, **details: Any) -> None:
        self.record(text, game, **details)
        self.finish()

    def finish(self) -> None:
        """Commits what has been recorded."""
        if before := self.ended_unseen:
            after = load_game(self.for_next_change().table, before.number)
            if after and (sentence := change_of_winner(before, after)):
                db.session.rollback()
                raise WinnerChanged(sentence)
        db.session.commit()

    def record(
        self,
        text: str,
        game: int | None = None,
        *,
        hand: int | None = None,
        adjustment: int | None = None,
        undo: str | None = None,
        rules: RuleChange | None = None,
    ) -> None:
        """Adds `text` to the list of changes, and gives the table a new stamp."""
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
            "rules": rules,
        }
        self.insert(ChangeRow, [change])
