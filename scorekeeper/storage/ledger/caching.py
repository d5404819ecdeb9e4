"""Storing games' outcomes. They are only a cache, so this is no change and gives no new stamp."""

from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa
from flask import current_app

from scorekeeper.rummy.records.outcome import Outcome

from ..database import run, side_transaction
from ..models import OutcomeRow
from ..rows import Columns, outcome_columns
from ..tables import Table

_DELETE = sa.delete(OutcomeRow).filter_by(
    table_id=sa.bindparam("table_id"), game=sa.bindparam("game")
)


def current_release() -> str:
    return str(current_app.config["RELEASE"])


def store_outcomes_if_possible(table: Table, outcomes: Sequence[tuple[str, Outcome]]) -> None:
    """Stores outcomes, each with its game's stamp, for a request that is only reading.

    A database that is busy, full or read-only must still show the page, so a failure is ignored.
    """
    rows = [_row(table, stamp, outcome) for stamp, outcome in outcomes]
    with suppress(sa.exc.SQLAlchemyError), side_transaction() as connection:
        connection.execute(_DELETE, rows)
        connection.execute(sa.insert(OutcomeRow), rows)


def insert_outcomes(table: Table, outcomes: Sequence[Outcome]) -> None:
    """Stores the outcomes of games that have just been imported. It does not commit."""
    run(sa.insert(OutcomeRow), [_row(table, "", outcome) for outcome in outcomes])


def _row(table: Table, stamp: str, outcome: Outcome) -> Columns:
    holds_for = {"table_id": table.id, "stamp": stamp, "release": current_release()}
    return outcome_columns(outcome) | holds_for
