"""Which evening a game belongs to, on somebody's clock. An evening is named by its date."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAWN = timedelta(hours=6)  # play before this hour belongs to the evening before
BREAK = timedelta(hours=3)  # with no pause as long as this, an evening goes on even past dawn
DATE_ONLY = time(12, tzinfo=UTC)  # stored for a sheet that has a date and no time


def evenings(moments: Iterable[datetime], zone: tzinfo | None) -> dict[datetime, date]:
    """The evening of each moment of play. No zone means this computer's own."""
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


def has_time(moment: datetime) -> bool:
    return moment.timetz() != DATE_ONLY


def _evening_by_clock(moment: datetime, zone: tzinfo | None) -> date:
    """By the clock on the wall, so that dawn stays at six on a night when the clocks change."""
    try:
        return (moment.astimezone(zone).replace(tzinfo=None) - DAWN).date()
    except (OverflowError, OSError, ValueError):  # an imported year such as 1 or 9999
        return moment.date()
