"""The short summary of one game from which the record book is worked out."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.stranded import open_rows

from .statistics import Statistics, statistics_in


class TeamResult(NamedTuple):
    people: tuple[int, ...]
    total: int
    place: int
    won: bool


class Outcome(NamedTuple):
    """How a game stands, without its hands."""

    number: int
    teams: tuple[TeamResult, ...]  # They are in clockwise order.
    over: bool
    stake: Decimal | None
    note: str
    played: datetime  # This is when its latest hand was begun, or else when it started.
    undated: bool
    given_date: date | None
    statistics: Mapping[int, Statistics]  # The key is a person's id.
    # These two tell whether a later game should look here for stranded hands.
    has_open_rows_after_win: bool
    last_open_row: datetime | None

    @property
    def winners(self) -> list[int]:
        return [person for team in self.teams if team.won for person in team.people]

    def may_have_stranded(self, left: datetime) -> bool:
        """`left` is when its players went on to another game."""
        return self.has_open_rows_after_win or (self.last_open_row or left) > left


def outcome_of(game: Game) -> Outcome:
    """Summarises a game. Once it is won, someone who played none of its hands is left out."""
    result = standings(game)
    teams = []
    for team in game.teams:
        seats = [seat for seat in team if seat.id in result.seats_played or not result.winners]
        if seats:
            first = seats[0].id
            people = tuple(seat.person for seat in seats)
            won = first in result.winners
            teams.append(TeamResult(people, result.totals[first], result.places[first], won))
    rows = open_rows(game, result)
    return Outcome(
        number=game.number,
        teams=tuple(teams),
        over=result.over,
        stake=game.stake,
        note=game.note,
        played=(game.played or game.started).astimezone(UTC),
        undated=game.undated,
        given_date=game.given_date,
        statistics=statistics_in(game, result),
        has_open_rows_after_win=any(row.after_win for row in rows),
        last_open_row=max((row.entered for row in rows), default=None),
    )
