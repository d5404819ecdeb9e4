"""A cache of every game's outcome, so that the record book replays only the games that changed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from threading import Lock

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.outcome import Outcome, outcome_of

from .database import run
from .games import iterate_games, load_game
from .models import GameRow
from .tables import Table, paper_tallies_of

_TABLES_REMEMBERED = 64


@dataclass
class _Memory:
    """One table's outcomes, keyed by each game's number and stamp."""

    outcomes: dict[tuple[int, str], Outcome] = field(default_factory=dict)
    # The lock stops phones that arrive together from each replaying the games.
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=_TABLES_REMEMBERED)
def _memory_of(table_id: int, opened: datetime) -> _Memory:
    return _Memory()


@lru_cache(maxsize=_TABLES_REMEMBERED)
def game_outcomes(table: Table) -> tuple[Outcome, ...]:
    """Returns the outcome of each of a table's games, oldest first."""
    query = sa.select(GameRow.number, GameRow.stamp).filter_by(table_id=table.id)
    rows = run(query.order_by(GameRow.started, GameRow.number)).all()
    stamps = {row.number: row.stamp for row in rows}
    memory = _memory_of(table.id, table.opened)
    with memory.lock:
        known = memory.outcomes
        changed = [number for number, stamp in stamps.items() if (number, stamp) not in known]
        for game in _load(table, changed):
            known[game.number, stamps[game.number]] = outcome_of(game)
        memory.outcomes = {key: known[key] for key in stamps.items()}
        return tuple(memory.outcomes.values())


def _load(table: Table, numbers: list[int]) -> Iterable[Game]:
    # Usually only the current game has changed, and the page has loaded that already.
    if numbers == [table.current_game] and (game := load_game(table, table.current_game)):
        return [game]
    return iterate_games(table, numbers)


@lru_cache(maxsize=_TABLES_REMEMBERED)
def games_won(table: Table) -> Counter[int]:
    """Counts each person's wins, with those from paper.

    The result is cached, so do not change it.
    """
    wins = Counter({person: tally.wins for person, tally in paper_tallies_of(table).items()})
    wins.update(person for outcome in game_outcomes(table) for person in outcome.winners)
    return wins
