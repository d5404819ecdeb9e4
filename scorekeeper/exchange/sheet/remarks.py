"""Finds the figures among a sheet's words, as in “Ann -50 for a misdeal” or “Bob (+50)”."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import name_key

from .cells import SheetLine, number_in
from .dates import without_dates
from .layout import SheetLayout
from .players import Players
from .words import ADJUSTMENT, FIGURE_HEADING, SUMMARY, hand_number, is_date
from .writer import NOT_COUNTED

_LONGEST = 300  # Only this many characters of a remark are read.
# These are no points: a year, a time of day, a seat, and a number such as that of “Week 12”.
_NO_POINTS = re.compile(
    r"\b(19|20)\d\d\b|\d+(:\d\d| ?[ap]m\b)|^\d ?[-.):]"
    r"|(\b(game|week|table|page|no)s?\.? |#)\d+",
    re.IGNORECASE,
)
_HAND = re.compile(r"\b(?:hand|round)s? (\d{1,4})\b", re.IGNORECASE)
_RESULT = re.compile(r"\b(wins?|winner|won|beats?|totals?|final|result)\b", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\d/.])([-+−–])?(\d{1,4})(?!\d|st|nd|rd|th|/|[.,]\d)")
_IN_WORDS = re.compile(r"\b(five|ten|fifteen|(twen|thir|for|fif)ty|hundred)\b", re.IGNORECASE)
# These explain how the scores are written, or change how all of them count.
_HOW_IT_IS_SCORED = re.compile(
    r"\b(brackets?|parenthes[ie]s|negative|disqualified|forfeit(s|ed)?|thousand|\dk"
    r"|(low(est)?|fewest|least)( \w+){0,3} win(s|ner))\b",
    re.IGNORECASE,
)
_CHANGED = re.compile(
    r"\b((doub|trip|treb)le[ds]?|twice|halved|wrong way|minus(?! ?\d)|\d ?x)\b|(\bx|×) ?\d\b",
    re.IGNORECASE,
)


class Remark(NamedTuple):
    line: SheetLine
    text: str
    figure: int  # This has no sign. It is 0 if the figure is in words.
    named: tuple[int, ...]  # These are the columns of the players whom it names.
    after: SheetLine | None  # This is the last line of scores at or above it.
    nth: int = 0  # This tells apart the equal figures of one remark.


def find_remarks(
    lines: list[SheetLine],
    layout: SheetLayout,
    players: Players,
    target: int | None,
    totals: Collection[int],
) -> list[Remark]:
    """Returns a remark for each figure that may be points, which the target or a result is not."""
    remarks = []
    for line, text, after in texts_of(lines, layout):
        named = tuple(sorted(columns_named(text, players.headings)))
        called = [players.headings[at] for at in named]
        words = _without_other_numbers(text, called, len(layout.scores))
        explained = {0, target, *(totals if _RESULT.search(words) else ())}
        # Titles have numbers of all kinds, so one must speak of a player or of points to matter.
        speaks_of_points = bool(named or FIGURE_HEADING.search(words))
        for nth, (sign, digits) in enumerate(_FIGURE.findall(words)):
            figure = int(digits)
            could_be_points = speaks_of_points or (after and (figure > 9 or figure == 5))
            if (sign and figure) or (could_be_points and figure not in explained):
                remarks.append(Remark(line, text, figure, named, after, nth))
        is_spelled_out = speaks_of_points and _IN_WORDS.search(words)
        if is_spelled_out or _HOW_IT_IS_SCORED.search(words) or (after and _CHANGED.search(words)):
            remarks.append(Remark(line, text, 0, named, after))
    return remarks


def _without_other_numbers(text: str, names: list[str], hands: int) -> str:
    """Takes out names, dates and the numbers of hands. A name goes first, as it may be May."""
    text = _NO_POINTS.sub(" ", without_dates(text, with_year=True))
    for name in names:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "they", text, flags=re.IGNORECASE)
    text = without_dates(text, with_year=False)
    return _HAND.sub(lambda found: found[0] if int(found[1]) > hands else " ", text)


def texts_of(
    lines: list[SheetLine], layout: SheetLayout
) -> Iterator[tuple[SheetLine, str, SheetLine | None]]:
    """Yields the sheet's words, with their line and the last line of scores at or above it."""
    scores = {line.location for line in (*layout.scores, *(total for _, total in layout.totals))}
    after = None
    for line in lines:
        label = line.filled[0]
        has_scores = line.location in scores or (layout.transposed and len(line.numbers) > 1)
        after = line if has_scores else after
        if has_scores or line.location == layout.header.location:
            texts = list(filter(_is_a_remark, line.filled))
        elif len(line.numbers) > 1 or SUMMARY.fullmatch(label) or label.endswith(NOT_COUNTED):
            texts = []  # The layout has settled what these figures are.
        else:
            texts = [" ".join(line.filled)]
        yield from ((line, text[:_LONGEST], after) for text in texts)


def _is_a_remark(cell: str) -> bool:
    is_a_label = hand_number(cell) is not None or cell.startswith(ADJUSTMENT) or is_date(cell)
    return number_in(cell) is None and not is_a_label


def columns_named(text: str, headings: Mapping[int, str]) -> set[int]:
    """A text that is one player's whole name, such as Mary Ann, names nobody else."""
    exact = {at for at, name in headings.items() if name_key(name) == name_key(text)}
    return exact or {
        at
        for at, name in headings.items()
        if name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE)
    }


def hands_named(text: str) -> set[int]:
    return set(map(int, _HAND.findall(text)))
