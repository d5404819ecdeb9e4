"""Dates as people type and read them, and ranges of them."""

from datetime import date
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote, tidy


def read_date(text: str) -> date | None:
    """Reads a date as a browser's date field sends it. A blank is None."""
    typed = tidy(text)
    if not typed:
        return None
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise InputError(f"{quote(typed)} is not a date like 2024-12-25.") from None
    if not 1900 < day.year < 9999:
        raise InputError(f"{quote(typed)} is in the year {day.year}. Use one from 1901 to 9998.")
    return day


def write_date(day: date, weekday: bool = False) -> str:
    """Writes a date so that its day and month cannot be mixed up.

    >>> write_date(date(2024, 12, 5), weekday=True)
    'Thu 5 Dec 2024'
    """
    written = f"{day.day} {day:%b %Y}"
    return f"{day:%a} {written}" if weekday else written


class DateRange(NamedTuple):
    """Both ends are included, and None leaves that end open."""

    first: date | None
    last: date | None

    def includes(self, day: date | None) -> bool:
        return day is not None and (self.first or day) <= day <= (self.last or day)

    @property
    def only_day(self) -> date | None:
        return self.first if self.first == self.last else None

    @property
    def in_words(self) -> str:
        """As in “No game was finished from 1 Sep 2025 to 31 May 2026”."""
        if self.only_day:
            return f"on {write_date(self.only_day, weekday=True)}"
        if self.first and self.last:
            return f"from {write_date(self.first)} to {write_date(self.last)}"
        if self.first:
            return f"since {write_date(self.first)}"
        return f"up to {write_date(self.last)}" if self.last else "on any date"
