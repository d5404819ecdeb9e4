"""Which games a table has in play, and when a phone leaves one for another.

A game is taken up when it is started or resumed, and the last one taken up is the current game.
Whoever does that leaves the unfinished games that they can see its players in. A game that they had
not seen, or thought was won, is not left. The two are then rivals, and the table is asked.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stranded import Stranded, stranded_in
from scorekeeper.rummy.records.evenings import BREAK
from scorekeeper.rummy.records.outcome import Outcome
from scorekeeper.rummy.text import name_key

from .database import run
from .games import load_game, load_games
from .models import GameRow, SeatRow
from .outcomes import outcomes_of
from .tables import Table, time_of

_MOST_GAMES = 50  # No game older than these is in play.


class _TakenUp(NamedTuple):
    number: int
    at: datetime
    follows: int | None
    played: datetime
    changed: datetime
    left: datetime | None
    people: set[int]  # Anyone who has left it is not among them.
    outcome: Outcome


@lru_cache(maxsize=64)
def _recent_games(table: Table) -> dict[int, _TakenUp]:
    """Returns the games that were taken up last, by number, with the oldest first."""
    columns = GameRow.taken_up, GameRow.follows, GameRow.played, GameRow.stamp, GameRow.left_at
    query = sa.select(GameRow.number, *columns).filter_by(table_id=table.id)
    query = query.where(GameRow.taken_up.is_not(None)).order_by(GameRow.taken_up.desc())
    rows = run(query.limit(_MOST_GAMES)).all()
    outcomes = outcomes_of(table, (row.number for row in rows))
    games = {
        number: _TakenUp(
            number, at, follows, played or at, time_of(stamp) or at, left, set(), outcomes[number]
        )
        for number, at, follows, played, stamp, left in reversed(rows)
    }
    seats = sa.select(SeatRow.game, SeatRow.person).filter_by(table_id=table.id, left_before=None)
    for seat in run(seats.where(SeatRow.game.in_(games))):
        games[seat.game].people.add(seat.person)
    return games


def _newer(table: Table, own: _TakenUp) -> list[_TakenUp]:
    games = _recent_games(table)
    return list(games.values())[list(games).index(own.number) + 1 :]


def _newer_with_its_players(table: Table, own: _TakenUp) -> list[_TakenUp]:
    return [game for game in _newer(table, own) if game.people & own.people]


@lru_cache(maxsize=64)
def games_in_play(table: Table) -> list[int]:
    """Returns the unfinished games that their players have not given up for a newer one."""
    found: list[int] = []
    for game in reversed(_recent_games(table).values()):
        newer = _newer_with_its_players(table, game)
        # A correction may undo a win long afterwards, when the next game has been played too.
        given_up = any(
            other.follows == game.number and other.number not in found and other.at > game.played
            for other in newer
        )
        if not (game.outcome.over or given_up or (game.left and newer)):
            found.append(game.number)
    return sorted(found)


def left_only_for(table: Table, number: int) -> list[int]:
    """Returns the games that will be in play again if this one is deleted."""
    return [
        game.number
        for game in _recent_games(table).values()
        if game.left and [each.number for each in _newer_with_its_players(table, game)] == [number]
    ]


def in_play_with(table: Table, names: Sequence[str]) -> list[Game]:
    """Returns the games in play in which any of these people sit."""
    keys = set(map(name_key, names))
    games = load_games(table, games_in_play(table))
    return [game for game in games if any(name_key(seat.name) in keys for seat in game.still_here)]


@lru_cache(maxsize=1024)
def game_to_follow(table: Table, number: int | None, person: int | None = None) -> int | None:
    """Returns the game for a phone that was in this one. `person` is given for a player's own.

    A phone stays while its game is in play, and then goes to a newer one where one of its players
    sits. Once its own is over, it also goes to the game that comes next, whoever plays in it.
    """
    if number == table.current_game:
        return number
    own = _recent_games(table).get(number or 0)
    if own is None:
        return table.current_game
    newer = _newer(table, own)
    is_seated = any(person in game.people for game in (own, *newer))
    players = {person} if is_seated else own.people
    if own.number in games_in_play(table) and players & own.people:
        return number
    later = [game for game in newer if game.people & players and not _outlasted(own, game)]
    if not later and own.outcome.over:
        later = [game for game in newer if _comes_next(own, game)]
    later.sort(key=lambda game: game.follows != number)
    return game_to_follow(table, later[0].number, person) if later else number


def _comes_next(own: _TakenUp, newer: _TakenUp) -> bool:
    """At a club, another group's next game is not this phone's until another evening."""
    return newer.at > own.changed + (timedelta() if newer.follows == own.number else BREAK)


def _outlasted(own: _TakenUp, newer: _TakenUp) -> bool:
    """Whether a game was played to its end beside a rival, which is then not its next game."""
    is_rival = not own.left and newer.follows != own.number
    return is_rival and own.outcome.over and own.played > newer.at


def game_played_next(table: Table, number: int, at: datetime) -> int | None:
    """Returns this game's players' newer game that was under way at a time, or else their next."""
    own = _recent_games(table).get(number)
    newer = _newer_with_its_players(table, own) if own else []
    begun = [game for game in newer if game.at <= at]
    return next((game.number for game in (*begun[-1:], *newer)), None)


def rivals_of(table: Table, number: int) -> list[int]:
    """Returns the other games that have a player from this one, and in which phones stay too."""
    own, in_play = _recent_games(table).get(number), games_in_play(table)
    if own is None or game_to_follow(table, number) != number:
        return []
    return [
        other.number
        for other in _recent_games(table).values()
        if other is not own and other.people & own.people
        if number in in_play or other.number in in_play
        if game_to_follow(table, other.number) == other.number
    ]


def stranded_before(table: Table, number: int) -> list[Stranded]:
    """Returns what may be in the wrong game, among those whose phones have come on to this one."""
    found = []
    for own in reversed(_recent_games(table).values()):
        newer = _newer_with_its_players(table, own)
        if not newer:
            continue
        since = min(newer[0].at, own.left or datetime.max).replace(tzinfo=UTC)
        if own.outcome.may_have_stranded(since) and game_to_follow(table, own.number) == number:
            later = {each.at.replace(tzinfo=UTC): load_game(table, each.number) for each in newer}
            if game := load_game(table, own.number):
                found.append(stranded_in(game, since, {at: g for at, g in later.items() if g}))
    return [each for each in found if each]


def last_game_played(table: Table) -> int | None:
    """Returns the game to make current. One from a score sheet comes after any played here."""
    order = GameRow.taken_up, GameRow.played, GameRow.started
    query = sa.select(GameRow.number).filter_by(table_id=table.id)
    return run(query.order_by(*(each.desc().nulls_last() for each in order)).limit(1)).scalar()


def game_before(table: Table, number: int) -> int | None:
    return run(sa.select(GameRow.follows).filter_by(table_id=table.id, number=number)).scalar()


def taken_up_at(table: Table, number: int | None) -> datetime | None:
    query = sa.select(GameRow.taken_up).filter_by(table_id=table.id, number=number)
    return run(query).scalar()


def was_set_aside(table: Table, number: int) -> bool:
    query = sa.select(GameRow.set_aside).filter_by(table_id=table.id, number=number)
    return bool(run(query).scalar())
