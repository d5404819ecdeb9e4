"""Reading what phones have sent, and what became of each change."""

from collections import defaultdict
from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from scorekeeper.sync.changes import PhoneChange
from scorekeeper.sync.snapshot import PhoneIds

from .database import run
from .models import SentRow
from .tables import Table

# A batch has the id of the phone's deal. One for a hand that the server made begins with this.
NOT_A_DEAL = "+"


class Sent(NamedTuple):
    """A change that a phone sent. `SentRow` in models.py explains the fields."""

    table_id: int
    id: str
    position: int
    change: PhoneChange | None
    who: str
    at: datetime
    state: Literal["waiting", "saved", "discarded"]
    batch: str | None
    game: int | None
    hand: int | None
    seat: int | None
    revision: int | None
    wrote: bool
    dealt_in: bool
    moved: Literal["hand", "game"] | None
    answer: int | None


_TABLE = SentRow.table_id == sa.bindparam("table")
_SENT = sa.select(SentRow.__table__).where(_TABLE).order_by(SentRow.position)
_BY_IDS = _SENT.where(SentRow.id.in_(sa.bindparam("ids", expanding=True)))
_BY_BATCH = _SENT.where(SentRow.batch == sa.bindparam("batch"))
_WAITING = _SENT.where(SentRow.state == "waiting")
_IDS_IN_GAME = sa.select(
    *(SentRow.id, SentRow.batch, SentRow.hand, SentRow.seat, SentRow.revision, SentRow.moved)
).where(_TABLE, SentRow.game == sa.bindparam("game"), SentRow.state != "waiting")


def _read(query: sa.Select[Any], table: Table, **values: Any) -> list[Sent]:
    return [Sent(**row) for row in run(query, {"table": table.id, **values}).mappings()]


def find_sent(table: Table, *ids: str) -> dict[str, Sent]:
    return {sent.id: sent for sent in _read(_BY_IDS, table, ids=ids)}


def sent_in_batch(table: Table, batch: str) -> list[Sent]:
    """Returns one phone's entries for one hand, oldest first, whatever became of them."""
    return _read(_BY_BATCH, table, batch=batch)


def sent_where(table: Table, **columns: Any) -> list[Sent]:
    return _read(_SENT.filter_by(**columns), table)


def waiting_batches(table: Table) -> dict[str, list[Sent]]:
    """Returns the entries that wait for an answer, hand by hand in the order that they came."""
    batches: dict[str, list[Sent]] = {}
    for sent in _read(_WAITING, table):
        batches.setdefault(sent.batch or sent.id, []).append(sent)
    return batches


def phone_ids(table: Table, game: int) -> PhoneIds:
    starts: list[str] = []
    hands: dict[int, list[str]] = defaultdict(list)
    entries: dict[tuple[int, int, int], list[str]] = defaultdict(list)
    for row in run(_IDS_IN_GAME, {"table": table.id, "game": game}):
        if row.batch is None:
            # A pad names its player by a seat's id, which differs if the seating did.
            starts += [] if row.moved else [row.id]
        if row.seat:
            entries[row.hand, row.seat, row.revision].append(row.id)
        if row.hand and row.batch[0] != NOT_A_DEAL and row.batch not in hands[row.hand]:
            hands[row.hand].append(row.batch)
    return PhoneIds(starts, hands, entries)
