"""Groups games into evenings, in a given time zone. An evening is named by its date."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from scorekeeper.rummy.game.model import Game

DAWN = timedelta(hours=6)  # Play before this hour belongs to the evening before.
BREAK = timedelta(hours=3)  # An evening goes on, even past dawn, until there is a pause this long.
DATE_ONLY = time(12, tzinfo=UTC)  # This time is stored for an imported sheet that has only a date.


def evenings(moments: Iterable[datetime], zone: tzinfo | None) -> dict[datetime, date]:
    """Returns the evening of each moment. Without a zone, it uses this computer's own."""
    found: dict[datetime, date] = {}
    previous = None
    for moment in sorted(moments):
        if not has_time(moment):
            found[moment] = moment.date()
            continue
        if previous and moment - previous < BREAK:
            found[moment] = found[previous]
        else:
            found[moment] = _evening_by_clock(moment, zone)
        previous = moment
    return found


def when_played(game: Game) -> datetime | date | None:
    """Returns when a game's latest hand was begun, or just its date, or None if it is undated."""
    if game.undated:
        return None
    moment = game.played or game.started
    return game.given_date or (moment if has_time(moment) else moment.date())


def evening_played(game: Game, zone: tzinfo | None) -> date | None:
    """Returns the evening of a game taken alone, as if play had not gone on past dawn."""
    when = when_played(game)
    return _evening_by_clock(when, zone) if isinstance(when, datetime) else when


def has_time(moment: datetime) -> bool:
    return moment.timetz() != DATE_ONLY


def _evening_by_clock(moment: datetime, zone: tzinfo | None) -> date:
    """Uses local clock time, so that dawn is still at six on a night when the clocks change."""
    try:
        return (moment.astimezone(zone).replace(tzinfo=None) - DAWN).date()
    # An imported year such as 1 or 9999 cannot be converted.
    except (OverflowError, OSError, ValueError):
        return moment.date()
