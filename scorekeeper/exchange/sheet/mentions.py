"""The players, figures and hands that a sheet's words mention."""

import re
from collections.abc import Mapping

from scorekeeper.rummy.text import name_key

from .dates import without_dates

# These are no points: a year, a time of day, and a number such as that of “Week 12”.
_NO_POINTS = re.compile(
    r"\b(19|20)\d\d\b|(?<!\d)\d\d?(:\d\d| ?[ap]m\b)|(\b(game|week|table|page|no)s?\.? |#)\d+",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"(?<![\d/.])\d{1,4}(?!\d|st|nd|rd|th|/|[.,]\d)")
_HAND = re.compile(r"\b(?:hand|round)s? (\d{1,4})\b", re.IGNORECASE)


def name_pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def columns_named(text: str, headings: Mapping[int, str]) -> set[int]:
    """A text that is one player's whole name, such as Mary Ann, names nobody else."""
    exact = {at for at, name in headings.items() if name_key(name) == name_key(text)}
    return exact or {
        at for at, name in headings.items() if name and name_pattern(name).search(text)
    }


def without_names(text: str, headings: Mapping[int, str]) -> str:
    for name in sorted(filter(None, headings.values()), key=len, reverse=True):
        text = name_pattern(name).sub("@", text)
    return text


def figures_in(text: str, headings: Mapping[int, str]) -> list[int]:
    """Returns the figures that could be points, without their signs."""
    # The names go before a date that has no year, since a player may be called May.
    text = without_names(_NO_POINTS.sub(" ", without_dates(text, with_year=True)), headings)
    return list(filter(None, map(int, _FIGURE.findall(without_dates(text, with_year=False)))))


def without_hands(text: str, hands: int) -> str:
    """Takes out “hand 2”, but not the figure of “left in hand 25” in a shorter game."""
    return _HAND.sub(lambda found: found[0] if int(found[1]) > hands else " ", text)


def hands_named(text: str) -> set[int]:
    return set(map(int, _HAND.findall(text)))
