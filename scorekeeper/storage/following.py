"""Which games a table has in play, and when a phone leaves one for another.

A game is taken up when it is started or resumed. The last one taken up is the table's current game.
"""

from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.rummy.game.stranded import Stranded, stranded_in

from .database import run
from .games import load_game
from .models import ChangeRow, GameRow, SeatRow
from .outcomes import game_outcomes
from .tables import Table, time_of, version_in

_MOST_GAMES = 50  # No game older than these is in play.


class _TakenUp(NamedTuple):
    number: int
    at: datetime
    changed: datetime
    people: set[int]  # Anyone who has left it is not among them.


@lru_cache(maxsize=64)
def _recent_games(table: Table) -> list[_TakenUp]:
    """Returns the games that were taken up last, newest first."""
    query = sa.select(GameRow.number, GameRow.taken_up, GameRow.stamp).filter_by(table_id=table.id)
    query = query.where(GameRow.taken_up.is_not(None)).order_by(GameRow.taken_up.desc())
    games = {
        row.number: _TakenUp(row.number, row.taken_up, time_of(row.stamp) or row.taken_up, set())
        for row in run(query.limit(_MOST_GAMES))
    }
    seats = sa.select(SeatRow.game, SeatRow.person).filter_by(table_id=table.id, left_before=None)
    for seat in run(seats.where(SeatRow.game.in_(games))):
        games[seat.game].people.add(seat.person)
    return list(games.values())


@lru_cache(maxsize=1024)
def game_to_follow(table: Table, number: int | None, person: int | None = None) -> int | None:
    """Returns the game for a phone that was in this one. `person` is given for a player's own.

    A phone goes to a newer game where one of its players sits. Once its own is over, it also goes
    to any game that starts after that.
    """
    if number == table.current_game:
        return number
    games = _recent_games(table)
    own = next((game for game in games if game.number == number), None)
    if own is None:
        return table.current_game
    newer = games[: games.index(own)]
    is_seated = any(person in game.people for game in (own, *newer))
    players = {person} if is_seated else own.people
    later = [game for game in newer if game.people & players]
    if not later and own.number not in _unfinished(table):
        later = [game for game in newer if game.at > own.changed]
    return game_to_follow(table, later[0].number, person) if later else number


@lru_cache(maxsize=64)
def games_in_play(table: Table) -> list[int]:
    """Returns the unfinished games that none of their players has left for a newer one."""
    found = []
    seated: set[int] = set()
    unfinished = _unfinished(table)
    for game in _recent_games(table):
        if game.number in unfinished and not game.people & seated:
            found.append(game.number)
        seated |= game.people
    return sorted(found)


def reopened_before(table: Table, number: int) -> int | None:
    """Returns the game before this one, if it has been changed since and now has no winner."""
    recent = {game.number: game for game in _recent_games(table)}
    own, earlier = recent.get(number), recent.get(game_before(table, number) or 0)
    if own and earlier and earlier.at < own.at < earlier.changed and earlier.people & own.people:
        return earlier.number if earlier.number in _unfinished(table) else None
    return None


def stranded_before(table: Table, number: int) -> list[Stranded]:
    """Returns what may be in the wrong game, among those whose phones have come on to this one."""
    recent = _recent_games(table)
    outcomes = {outcome.number: outcome for outcome in game_outcomes(table)}
    found = []
    for at, own in enumerate(recent):
        newer = [game for game in reversed(recent[:at]) if game.people & own.people]
        if not (newer and outcomes[own.number].may_have_stranded(newer[0].at.replace(tzinfo=UTC))):
            continue
        game = load_game(table, own.number)
        if game and game_to_follow(table, own.number) == number:
            later = {each.at.replace(tzinfo=UTC): load_game(table, each.number) for each in newer}
            found.append(stranded_in(game, {at: each for at, each in later.items() if each}))
    return [each for each in found if each]


def games_started_instead(
    table: Table, after: int | None, stamp: str
) -> list[tuple[int, int, int | None]]:
    """Returns the games that could be the one that a page with this stamp starts after another.

    First come those that follow the same game, and then any others that the page had not seen. Each
    has its number, the number of seats that it was started with, and the game that it follows.
    """
    seen = version_in(stamp)
    unseen = sa.select(ChangeRow.game).filter_by(table_id=table.id).group_by(ChangeRow.game)
    unseen = unseen.having(
        sa.func.min(ChangeRow.version) > (table.version if seen is None else seen)
    )
    # One that followed it before it was resumed is not the game that comes next now.
    follows = (GameRow.follows == (after or 0)) & (
        GameRow.taken_up > (taken_up_at(table, after) or datetime.min)
    )
    query = sa.select(GameRow.number, GameRow.first_seats, GameRow.follows).where(
        GameRow.table_id == table.id,
        GameRow.first_seats.is_not(None),
        follows | GameRow.number.in_(unseen),
    )
    rows = sorted(run(query), key=lambda row: (row.follows != after, row.number))
    return [(row.number, row.first_seats, row.follows) for row in rows]


def newest_taken_up(table: Table) -> int | None:
    query = sa.select(GameRow.number).filter_by(table_id=table.id)
    query = query.where(GameRow.taken_up.is_not(None)).order_by(GameRow.taken_up.desc())
    return run(query.limit(1)).scalar()


def game_before(table: Table, number: int) -> int | None:
    return run(sa.select(GameRow.follows).filter_by(table_id=table.id, number=number)).scalar()


def taken_up_at(table: Table, number: int | None) -> datetime | None:
    query = sa.select(GameRow.taken_up).filter_by(table_id=table.id, number=number)
    return run(query).scalar()


def _unfinished(table: Table) -> set[int]:
    return {outcome.number for outcome in game_outcomes(table) if not outcome.over}
