"""Reading what phones have sent, and what became of each change."""

from collections import defaultdict
from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from scorekeeper.sync.changes import PhoneChange, SaveEntry
from scorekeeper.sync.snapshot import PhoneIds

from .database import run
from .models import ReceivedRow
from .tables import Table

# A batch has the id of the phone's deal. One for a hand that the server made begins with this.
NOT_A_DEAL = "+"
PER_VERSION = 10_000  # A request has fewer changes than this, so their positions never overlap.


class Received(NamedTuple):
    """A change that a phone sent. `ReceivedRow` in models.py explains the fields."""

    table_id: int
    id: str
    position: int
    change: PhoneChange | None
    who: str
    browser: str
    at: datetime
    state: Literal["waiting", "saved", "discarded"]
    batch: str | None
    game: int | None
    hand: int | None
    seat: int | None
    revision: int | None
    wrote: bool
    dealt_in: bool
    moved: Literal["hand", "game", "copy"] | None
    meant_for: int | None
    reseated: bool
    answer: int | None

    @property
    def entry(self) -> SaveEntry:
        """The change, for a row that is known to hold an entry."""
        assert isinstance(self.change, SaveEntry)
        return self.change

    @property
    def version(self) -> int:
        """The table's version just before it arrived."""
        return self.position // PER_VERSION


_TABLE = ReceivedRow.table_id == sa.bindparam("table")
_RECEIVED = sa.select(ReceivedRow.__table__).where(_TABLE).order_by(ReceivedRow.position)
_BY_IDS = _RECEIVED.where(ReceivedRow.id.in_(sa.bindparam("ids", expanding=True)))
_BY_BATCH = _RECEIVED.where(ReceivedRow.batch == sa.bindparam("batch"))
_WAITING = _RECEIVED.where(ReceivedRow.state == "waiting")
_IDS_IN_GAME = sa.select(
    *(
        ReceivedRow.id,
        ReceivedRow.batch,
        ReceivedRow.hand,
        ReceivedRow.seat,
        ReceivedRow.revision,
        ReceivedRow.reseated,
    )
).where(_TABLE, ReceivedRow.game == sa.bindparam("game"), ReceivedRow.state != "waiting")


def _read(query: sa.Select[Any], table: Table, **values: Any) -> list[Received]:
    return [Received(**row) for row in run(query, {"table": table.id, **values}).mappings()]


def find_received(table: Table, *ids: str) -> dict[str, Received]:
    return {row.id: row for row in _read(_BY_IDS, table, ids=ids)}


def batch_of_moved_hand(game: int, hand_id: int) -> str:
    """A hand that is moved out of a game is sent to the next one as a deal with this id."""
    return f"moved-{game}-{hand_id}"


def received_with_id(table: Table, change_id: str) -> Received | None:
    return find_received(table, change_id).get(change_id)


def received_in_batch(table: Table, batch: str) -> list[Received]:
    """Returns one phone's entries for one hand, oldest first, whatever became of them."""
    return _read(_BY_BATCH, table, batch=batch)


def received_where(table: Table, **columns: Any) -> list[Received]:
    return _read(_RECEIVED.filter_by(**columns), table)


def waiting_batches(table: Table) -> dict[str, list[Received]]:
    """Returns the entries that wait for an answer, hand by hand in the order that they came."""
    batches: dict[str, list[Received]] = {}
    for row in _read(_WAITING, table):
        batches.setdefault(row.batch or row.id, []).append(row)
    return batches


def phone_ids(table: Table, game: int) -> PhoneIds:
    starts: list[str] = []
    hands: dict[int, list[str]] = defaultdict(list)
    entries: dict[tuple[int, int, int], list[str]] = defaultdict(list)
    for row in run(_IDS_IN_GAME, {"table": table.id, "game": game}):
        if row.batch is None:
            # A pad names its player by a seat's id, which differs if the seating did.
            starts += [] if row.reseated else [row.id]
        if row.seat:
            entries[row.hand, row.seat, row.revision].append(row.id)
        if row.hand and row.batch[0] != NOT_A_DEAL and row.batch not in hands[row.hand]:
            hands[row.hand].append(row.batch)
    return PhoneIds(starts, hands, entries)
