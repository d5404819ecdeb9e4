"""The date that a sheet gives for its game."""

import calendar
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import takewhile

from scorekeeper.rummy.records.evenings import DATE_ONLY

from .cells import SheetLine
from .words import ABOUT_THE_FILE, MONTHS, YEAR, is_date

_Readings = tuple[date | None, date | None]  # The day is read first, and then the month.
_LONGEST_GAME = timedelta(days=31)  # Dates further apart than this are not all the game's.
_ONE_SITTING = timedelta(days=2)
_MOMENT = "%Y-%m-%d %H:%M UTC"
_PLAYED = re.compile(r"(game )?(played|dated?|start(ed)?|finish(ed)?|ended)\b", re.IGNORECASE)
# A spreadsheet adds 00:00 to a plain date, and a bare 3:15 may be in the afternoon.
_SMALL_HOURS = re.compile(
    r"(?<![\d:+-])((?!0?0:00)(0[0-5]|0):\d\d(?![:\d]* ?pm)|(12|0?[1-5]):(?!00:00)[:\d]+ ?am)",
    re.IGNORECASE,
)
_MONTH = r"(?P<month>{})\.?".format("|".join([*calendar.month_name[1:], "sept", *MONTHS]))
# A number after “Game” is no day, and two digits are a year only in a date such as 25-Dec-19.
_DAY = r"(?<!game )(?<!hand )(?<!week )(?<!#)(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|(?<=[-/'’])\d\d)(?![\d:])"
_PLAIN = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)",
        rf"\b{_DAY}(?: of)?[-./]? ?{_MONTH}[-,/ '’]+{_YEAR}",
        rf"\b{_MONTH}[- ]{_DAY}(?!-\d\d\b)[-, '’]+{_YEAR}",  # Dec 24-25 is two days.
    )
]
_NO_YEAR = re.compile(rf"\b(\d\d? )?{_MONTH}\b( \d\d?(-\d\d?)?\b)?", re.IGNORECASE)
# In 3/6/2021 the day may come first or second. With dashes, 21-03-06 may even begin with its year.
_EITHER_WAY = re.compile(r"\b(\d\d?)(?:([/.])|-(?=\d\d?-\d{4}))(\d\d?)[-/.](\d{4}|\d\d)\b")


def date_for_csv(played: date) -> str:
    """A game that has a time keeps it, so that it falls on the same evening in any time zone."""
    return played.astimezone(UTC).strftime(_MOMENT) if isinstance(played, datetime) else str(played)


def find_date(lines: Sequence[SheetLine], stated: str, now: datetime) -> datetime | None:
    """Returns when the game was played, or None if the sheet has no date or an ambiguous one.

    Dates beside the scores or after a label such as “Date” give the game's last day. Without those,
    every other date above the scores, or alone on a line, must be the same.
    """
    with suppress(ValueError):
        return datetime.strptime(stated, _MOMENT).replace(tzinfo=UTC)
    lines = [line for line in lines if not any(map(ABOUT_THE_FILE.match, line.filled))]
    above = len(list(takewhile(lambda line: len(line.numbers) < 2 or is_dated(line), lines)))
    played, others = _dates_in(stated, now), []
    for at, line in enumerate(lines):
        text = " ".join(line.filled)
        cells = [cell for cell in line.filled if is_date(cell)]
        if at >= above and len(line.numbers) > 1 and not is_dated(line):
            played += [day for cell in cells for day in _dates_in(cell, now, text)]
        elif _PLAYED.match(text):
            played += [day for each in cells or [text] for day in _dates_in(each, now, text)]
        elif at < above or cells == line.filled:
            others += [day for each in cells or [text] for day in _dates_in(each, now, text)]
    day = _last_day(played) if played or len(set(others)) != 1 else _last_day(others)
    years = YEAR.findall(" ".join(cell for line in lines[:above] for cell in line.filled))
    if day and not played and any(abs(int(year) - day.year) > 1 for year in years):
        return None  # A notes app puts today's date above a title such as “Christmas 2019”.
    return datetime.combine(day, DATE_ONLY) if day else None


def _dates_in(text: str, now: datetime, line: str = "") -> list[_Readings]:
    """A time before six in the morning, anywhere on the line, belongs to the evening before."""
    parts = re.split(r" (?:[-–]|to) |; ", text[:200])
    found = [readings for part in parts if (readings := _readings(part, now.year))]
    back = timedelta(days=1 if _SMALL_HOURS.search((line or text)[:200]) else 0)
    return [(first and first - back, second and second - back) for first, second in found]


def are_days_apart(lines: Iterable[SheetLine]) -> bool:
    """Whether these lines' dates, however they are read, are too far apart for one sitting."""
    cells = {cell for line in lines for cell in line.filled if is_date(cell)}
    dated = (cell[:200] if has_date(cell[:200]) else f"{cell[:200]} 2000" for cell in cells)
    readings = [found for cell in dated if (found := _readings(cell, date.today().year))]
    return bool(orders := _orders(readings)) and all(max(o) - min(o) > _ONE_SITTING for o in orders)


def without_dates(text: str, with_year: bool) -> str:
    for pattern in (*_PLAIN, _EITHER_WAY) if with_year else (_NO_YEAR,):
        text = pattern.sub(" ", text)
    return text


def has_date(text: str) -> bool:
    return any(pattern.search(text) for pattern in (*_PLAIN, _EITHER_WAY))


def is_dated(line: SheetLine) -> bool:
    """Whether the line ends with a date such as 25 Dec 2019, which may be split over cells."""
    ending = " ".join(line.filled[-3:])[-200:]
    is_split = len(line.numbers) == 2 and line.numbers[-1] > 1900
    return is_split and any(pattern.search(ending) for pattern in _PLAIN)


def _readings(text: str, this_year: int) -> _Readings | None:
    """Returns the date in a text, read with the day first and then with the month first."""
    for pattern in _PLAIN:
        if found := pattern.search(text):
            day = _date(found["year"], found["month"], found["day"], this_year)
            return day, day
    if found := _EITHER_WAY.search(text):
        first, _, second, year = found.groups()
        return _date(year, second, first, this_year), _date(year, first, second, this_year)
    return None


def _date(year: str, month: str, day: str, this_year: int) -> date | None:
    full_year = int(year) if len(year) == 4 else this_year - (this_year - int(year)) % 100
    try:
        number = int(month) if month.isdigit() else MONTHS.index(month[:3].lower()) + 1
        return date(full_year, number, int(day)) if 1900 < full_year < 9999 else None
    except ValueError:
        return None


def _orders(readings: list[_Readings]) -> list[list[date]]:
    """Returns the dates with the day first, and with the month first, where all are real dates."""
    return [list(order) for order in zip(*readings, strict=True) if all(order)]


def _last_day(readings: list[_Readings]) -> date | None:
    """Returns the game's last day, if every order that suits all of its dates gives the same."""
    orders = _orders(readings)
    last_days = {max(days) for days in orders}
    if len(last_days) != 1 or max(orders[0]) - min(orders[0]) > _LONGEST_GAME:
        return None
    return last_days.pop()
