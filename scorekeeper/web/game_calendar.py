"""A table's games by evening, on the clock of the phone that asks."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.dates import DateRange, write_date
from scorekeeper.rummy.records.evenings import evening_played, evenings, has_time
from scorekeeper.rummy.records.outcome import Outcome

_known_zones = cache(available_timezones)


def phone_zone() -> ZoneInfo | None:
    """Returns the time zone in the phone's cookie. None means that the server's own is used."""
    name = request.cookies.get("zone", "")
    return ZoneInfo(name) if name in _known_zones() else None


def current_time() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return current_time().astimezone(phone_zone()).date()


def date_in_words(game: Game) -> str:
    """Returns one game's date, without looking at the others. It is blank for an undated game."""
    evening = evening_played(game, phone_zone())
    return write_date(evening) if evening else ""


class Calendar:
    """`games` are in the order played, after any that have no date."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self.zone, self.now = phone_zone(), current_time()
        games = list(outcomes)
        timed = [game for game in games if not (game.undated or game.given_date)]
        by_clock = evenings([self.now, *(game.played for game in timed)], self.zone)
        self.tonight = by_clock[self.now]
        self._evenings = {game.number: game.given_date for game in games}
        self._evenings |= {game.number: by_clock[game.played] for game in timed}
        self.games = sorted(games, key=self._position)

    def _position(self, game: Outcome) -> tuple[date, datetime, int]:
        return self.evening_of(game.number) or date.min, game.played, game.number

    def evening_of(self, number: int) -> date | None:
        return self._evenings[number]

    def games_in(self, dates: DateRange) -> list[Outcome]:
        return [game for game in self.games if dates.includes(self.evening_of(game.number))]

    def evening_before(self, day: date) -> date | None:
        """Returns the latest earlier evening on which a game was won."""
        return max((each for each in self._evenings_with_a_win() if each < day), default=None)

    def evening_after(self, day: date) -> date | None:
        return min((each for each in self._evenings_with_a_win() if each > day), default=None)

    def _evenings_with_a_win(self) -> Iterable[date]:
        return filter(None, (self.evening_of(game.number) for game in self.games if game.winners))

    def when(self, game: Outcome) -> str:
        """Returns the time for one of tonight's games, and the evening's date for any other."""
        evening = self.evening_of(game.number)
        if evening is None:
            return "No date"
        if evening != self.tonight or game.given_date or not has_time(game.played):
            return write_date(evening)
        return f"{game.played.astimezone(self.zone):%I:%M %p}".lower().removeprefix("0")
