"""How all of a table's games stand, replaying only those that changed since it was last asked."""

from collections import Counter
from datetime import datetime
from functools import lru_cache

import sqlalchemy as sa

from scorekeeper.rummy.record_book import Outcome, outcome_of

from .database import db
from .games import iterate_games, load_game
from .models import GameRow
from .tables import Table, paper_tallies_of

_TABLES_REMEMBERED = 64


@lru_cache(maxsize=_TABLES_REMEMBERED)
def _remembered(table_id: int, opened: datetime) -> dict[tuple[int, str], Outcome]:
    """A table's outcomes, by each game's number and stamp. It outlasts the table's versions."""
    return {}


@lru_cache(maxsize=_TABLES_REMEMBERED)
def game_outcomes(table: Table) -> tuple[Outcome, ...]:
    """Oldest first."""
    query = sa.select(GameRow.number, GameRow.stamp).filter_by(table_id=table.id)
    query = query.order_by(GameRow.started, GameRow.number)
    stamps = {number: stamp for number, stamp in db.session.execute(query)}  # noqa: C416
    remembered = _remembered(table.id, table.opened)
    known = remembered.copy()  # another thread may be at another version
    changed = [number for number, stamp in stamps.items() if (number, stamp) not in known]
    # Nearly always that is the game in play, which the page has loaded already.
    in_play = load_game(table, table.current_game) if changed == [table.current_game] else None
    for game in [in_play] if in_play else iterate_games(table, changed):
        known[game.number, stamps[game.number]] = outcome_of(game)
    outcomes = {key: known[key] for key in stamps.items()}
    remembered.update(outcomes)
    for outdated in known.keys() - outcomes.keys():
        remembered.pop(outdated, None)
    return tuple(outcomes.values())


@lru_cache(maxsize=_TABLES_REMEMBERED)
def games_won(table: Table) -> Counter[int]:
    """By person, with the wins carried in from paper. It is shared: do not change it."""
    wins = Counter({person: tally.wins for person, tally in paper_tallies_of(table).items()})
    wins.update(person for outcome in game_outcomes(table) for person in outcome.winners)
    return wins
