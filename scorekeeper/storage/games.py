"""Reading games, in five queries however many hands they have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Adjustment, Game, Hand, Seat
from scorekeeper.rummy.records.table_contents import TableContents

from . import rows
from .database import db, run
from .models import AdjustmentRow, EntryRow, GameRow, HandRow, PersonRow, SeatRow
from .rows import Revision
from .tables import Table, blank_games_of, load_house_rules, paper_tallies_of, people_of

_BATCH = 20  # This many games are in memory at once.
_TABLE = sa.bindparam("table", type_=sa.Integer)
_NUMBERS = sa.bindparam("numbers", type_=sa.Integer, expanding=True)

# These give plain rows. Models are slower, and the session would keep them across a change.
_GAMES = sa.select(GameRow.__table__).where(
    GameRow.table_id == _TABLE, GameRow.number.in_(_NUMBERS)
)
_SEATS = (
    sa.select(SeatRow.__table__, PersonRow.name)
    .join(PersonRow, (PersonRow.table_id == SeatRow.table_id) & (PersonRow.id == SeatRow.person))
    .where(SeatRow.table_id == _TABLE, SeatRow.game.in_(_NUMBERS))
    .order_by(SeatRow.game, SeatRow.number)
)
_HANDS = (
    sa.select(HandRow.__table__)
    .where(HandRow.table_id == _TABLE, HandRow.game.in_(_NUMBERS), ~HandRow.deleted)
    .order_by(HandRow.game, sa.func.coalesce(HandRow.goes_before, HandRow.id))
    .order_by(HandRow.goes_before.is_(None), HandRow.entered, HandRow.id)
)
_ENTRIES = (
    sa.select(EntryRow.__table__)
    .where(EntryRow.table_id == _TABLE, EntryRow.game.in_(_NUMBERS))
    .order_by(EntryRow.game, EntryRow.hand, EntryRow.seat, EntryRow.revision)
    .execution_options(yield_per=2000)
)
_ADJUSTMENTS = (
    sa.select(AdjustmentRow.__table__)
    .where(AdjustmentRow.table_id == _TABLE, AdjustmentRow.game.in_(_NUMBERS))
    .where(~AdjustmentRow.removed)
    .order_by(AdjustmentRow.id)
)


# After a change, every phone at the table asks for the same game. `table` includes its version, so
# the cache never returns a game that has changed since, even in another process.
@lru_cache(maxsize=16)
def load_game(table: Table, number: int | None) -> Game | None:
    """Returns the game at this version of its table.

    It is cached, so do not call it in mid-change.
    """
    if number is None or number > table.games_started:
        return None
    return _load_batch(table, [number]).get(number)


def load_games(table: Table, numbers: Sequence[int]) -> list[Game]:
    """Returns the games with these numbers, in this order."""
    return list(iterate_games(table, numbers))


def iterate_games(table: Table, numbers: Sequence[int] | None = None) -> Iterator[Game]:
    """Yields these games, or else all of them from the oldest, loading a few at a time."""
    if numbers is None:
        numbers = game_numbers(table)[::-1]
    for start in range(0, len(numbers), _BATCH):
        batch = numbers[start : start + _BATCH]
        found = _load_batch(table, batch)
        yield from (found.pop(number) for number in batch)


def _load_batch(table: Table, numbers: Sequence[int]) -> dict[int, Game]:
    which = {"table": table.id, "numbers": numbers}
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in run(_SEATS, which):
        seats[seat.game].append(rows.seat_from(seat))
    histories: dict[tuple[int, int], list[Revision]] = defaultdict(list)
    for entry in run(_ENTRIES, which):
        histories[entry.game, entry.hand].append(rows.revision_from(entry))
    hands: dict[int, list[Hand]] = defaultdict(list)
    for hand in run(_HANDS, which):
        number = len(hands[hand.game]) + 1
        hands[hand.game].append(rows.hand_from(hand, number, histories[hand.game, hand.id]))
    adjustments: dict[int, list[Adjustment]] = defaultdict(list)
    for adjustment in run(_ADJUSTMENTS, which):
        adjustments[adjustment.game].append(rows.adjustment_from(adjustment))
    return {
        row.number: rows.game_from(
            row, seats[row.number], hands[row.number], adjustments[row.number]
        )
        for row in run(_GAMES, which)
    }


def entry_history(table: Table, game: Game, hand_id: int) -> list[Revision]:
    """Every revision of a hand's entries, oldest first."""
    query = sa.select(EntryRow.__table__).filter_by(
        table_id=table.id, game=game.number, hand=hand_id
    )
    return [rows.revision_from(row) for row in run(query.order_by("revision"))]


def hands_begun_after(table: Table, game: Game, version: int) -> set[int]:
    """Returns the ids of the hands whose first entry was saved after this version of the table."""
    query = sa.select(EntryRow.hand).filter_by(table_id=table.id, game=game.number)
    query = query.group_by(EntryRow.hand).having(sa.func.min(EntryRow.change) > version)
    return set(run(query).scalars())


def load_deleted_hand(table: Table, game: Game, hand_id: int) -> Hand:
    """Loads a deleted hand. Its number is 0, since it is not on the score sheet."""
    query = sa.select(HandRow.__table__).filter_by(table_id=table.id, game=game.number, id=hand_id)
    row = run(query).one()
    return rows.hand_from(row, 0, entry_history(table, game, hand_id))


def game_numbers(table: Table) -> list[int]:
    """Returns the numbers of a table's games, newest first by date, and then the undated ones."""
    played = sa.func.coalesce(GameRow.given_date, GameRow.played, GameRow.started)
    query = sa.select(GameRow.number).filter_by(table_id=table.id)
    query = query.order_by(GameRow.undated, played.desc(), GameRow.number.desc())
    return list(db.session.scalars(query))


def games_played_by(table: Table, person: int) -> list[int]:
    """The numbers of the games where they have a seat."""
    query = sa.select(SeatRow.game).filter_by(table_id=table.id, person=person)
    return list(db.session.scalars(query.order_by(SeatRow.game)))


def load_table_contents(table: Table) -> TableContents:
    return TableContents(
        people=people_of(table),
        games=iterate_games(table, sorted(game_numbers(table))),
        house_rules=load_house_rules(table),
        current_game=table.current_game,
        paper=paper_tallies_of(table),
        blank_games=blank_games_of(table),
        name=table.name,
    )
