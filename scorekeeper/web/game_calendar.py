"""A table's games by evening and by year, on the clock of the phone that asks."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from scorekeeper.rummy.records.evenings import evenings, has_time
from scorekeeper.rummy.records.outcome import Outcome

_known_zones = cache(available_timezones)


def phone_zone() -> ZoneInfo | None:
    """Returns the time zone in the phone's cookie. None means that the server's own is used."""
    name = request.cookies.get("zone", "")
    return ZoneInfo(name) if name in _known_zones() else None


def current_time() -> datetime:
    return datetime.now(UTC)


class Calendar:
    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self.zone, self.now = phone_zone(), current_time()
        self.games = sorted(outcomes, key=lambda game: (game.played, game.number))
        self.finished = [game for game in self.games if game.winners]
        self._evenings = evenings([self.now, *(game.played for game in self.games)], self.zone)
        self.tonight = self._evenings[self.now]

    def evening_of(self, game: Outcome) -> date:
        return self._evenings[game.played]

    @property
    def last_evening(self) -> date | None:
        """The latest evening before tonight on which a game was finished."""
        played = map(self.evening_of, self.finished)
        return max((evening for evening in played if evening < self.tonight), default=None)

    def finished_on(self, evening: date | None) -> list[Outcome]:
        return [game for game in self.finished if self.evening_of(game) == evening]

    def finished_this_year(self) -> list[Outcome]:
        return [game for game in self.finished if self.evening_of(game).year == self.tonight.year]

    def when(self, game: Outcome) -> str:
        """Returns the time for one of tonight's games, and the evening's date for any other."""
        evening = self.evening_of(game)
        if evening != self.tonight or not has_time(game.played):
            return f"{evening.day} {evening:%b %Y}"
        return f"{game.played.astimezone(self.zone):%I:%M %p}".lower().removeprefix("0")
