"""Games' outcomes, read from a stored cache so that a long record need not be replayed.

A stored outcome holds while its game has the same stamp and the server is the same release. Any
other game is replayed from its cards, and its outcome is stored for next time.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from threading import Lock

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.outcome import Outcome, outcome_of

from .database import is_reading, run
from .games import iterate_games, load_game
from .ledger.caching import current_release, store_outcomes_if_possible
from .models import GameRow, OutcomeRow
from .rows import Stored, outcome_from
from .tables import Table, paper_tallies_of

_Stamps = tuple[tuple[int, str], ...]  # Each is a game's number with its stamp.

_STILL_HOLDS = (
    (OutcomeRow.table_id == GameRow.table_id)
    & (OutcomeRow.game == GameRow.number)
    & (OutcomeRow.stamp == GameRow.stamp)
    & (OutcomeRow.release == sa.bindparam("release"))
)
_ALL = (
    sa.select(GameRow.number, GameRow.stamp, OutcomeRow.outcome)
    .outerjoin_from(GameRow, OutcomeRow, _STILL_HOLDS)
    .where(GameRow.table_id == sa.bindparam("table"))
    .order_by(GameRow.number)
)
_SOME = _ALL.where(GameRow.number.in_(sa.bindparam("numbers", expanding=True)))
_NOT_STORED = _ALL.where(OutcomeRow.game.is_(None))
_WINS = (
    _ALL.with_only_columns(OutcomeRow.winners, sa.func.count())
    .where(OutcomeRow.game.is_not(None))
    .group_by(OutcomeRow.winners)
    .order_by(None)
)


@lru_cache(maxsize=16)
def game_outcomes(table: Table) -> tuple[Outcome, ...]:
    """Returns the outcome of each of a table's games, by number. `Calendar` orders them by date."""
    return tuple(_outcomes(table, _ALL).values())


def outcomes_of(table: Table, numbers: Iterable[int]) -> dict[int, Outcome]:
    """Returns the outcomes of a few games, by number. A game that does not exist is left out."""
    return _outcomes(table, _SOME, numbers=list(numbers))


@lru_cache(maxsize=64)
def games_won(table: Table) -> Counter[int]:
    """Counts each person's wins, with those from paper. The database adds up the stored ones.

    The result is cached, so do not change it.
    """
    wins = Counter({person: tally.wins for person, tally in paper_tallies_of(table).items()})
    for winners, games in _select(table, _WINS):
        wins.update(dict.fromkeys(winners, games))
    for outcome in _outcomes(table, _NOT_STORED).values():
        wins.update(outcome.winners)
    return wins


def _select(table: Table, query: sa.Executable, **values: object) -> list[Stored]:
    return list(run(query, {"table": table.id, "release": current_release(), **values}))


def _outcomes(table: Table, query: sa.Executable, **values: object) -> dict[int, Outcome]:
    rows = _select(table, query, **values)
    missing = tuple((number, stamp) for number, stamp, stored in rows if stored is None)
    with _lock_for(table, missing):
        replayed = _replay(table, missing)
    return {
        number: outcome_from(stored) if stored else replayed[number] for number, _, stored in rows
    }


@lru_cache(maxsize=16)
def _lock_for(table: Table, games: _Stamps) -> Lock:
    """Stops phones that arrive together from each replaying the same games."""
    return Lock()


@lru_cache(maxsize=16)
def _replay(table: Table, games: _Stamps) -> dict[int, Outcome]:
    stamps = dict(games)
    outcomes = {game.number: outcome_of(game) for game in _load(table, list(stamps))}
    # The game that is being played changes at every save, so it is not worth a second write.
    lasting = [
        (stamps[number], outcome)
        for number, outcome in outcomes.items()
        if outcome.over or stamps[number] != table.stamp
    ]
    # A writer sees changes that may yet be rolled back.
    if lasting and is_reading():
        store_outcomes_if_possible(table, lasting)
    return outcomes


def _load(table: Table, numbers: list[int]) -> Iterable[Game]:
    # Usually only one game has changed, and the page has loaded that already.
    if len(numbers) == 1 and (game := load_game(table, numbers[0])):
        return [game]
    return iterate_games(table, numbers)
