"""Lines of words around the scores, such as “Bob wins” or “Ann -50 for a misdeal”."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorekeeper.rummy.text import name_key, quote

from .cells import SheetLine, number_in
from .choices import SheetChoices
from .facts import Facts
from .layout import SheetLayout
from .words import WINNER, is_date

_WINS = re.compile(r"\b(wins?|winners?|won)\b(?!['’])", re.IGNORECASE)
_POINTS = re.compile(r"(?<![\w/])[-+−–]\d|\b(minus|plus|penalty|fined|bonus)\b.*\d", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\w/:.-])\d{2,3}(?![\w/:-])")


class Winners(NamedTuple):
    stated: list[str]  # The sheet has a line such as “Winner: Ann” for each of these.
    hinted: list[str]  # A remark speaks of these and of winning, which proves nothing.


def read_remarks(
    lines: list[SheetLine], layout: SheetLayout, facts: Facts, choices: SheetChoices
) -> Winners:
    """Finds what the sheet says of its winners, and asks about a remark that may change a score."""
    headings = [field.heading for field in choices.names]
    rows_of_two = [line.filled for line in layout.left_out if len(line.filled) == 2]
    winners = Winners([], [])
    for said in facts.all("winner") + [b for a, b in rows_of_two if WINNER.fullmatch(a)]:
        is_exact = name_key(said) in map(name_key, headings)
        winners.stated.extend([said] if is_exact else _named_in(said, headings) or [said])
    for line, text, is_below_scores in () if facts.are_ours else _remarks(lines, layout):
        named = _named_in(text, headings)
        if _WINS.search(text) and len(named) == 1:
            winners.hinted.extend(named)
        # A title often has all the names and a number. A remark about one player is no title.
        is_about_someone = bool(named) if is_below_scores else len(named) == 1
        if _POINTS.search(text) or (
            is_about_someone and text not in named and _FIGURE.search(text)
        ):
            choices.confirm(
                f"{line.location} says {quote(text)}. If the scores do not include that, add it"
                " below as a row such as “Penalty, -50, -”.",
                "The scores are right as they are",
            )
    return winners


def _remarks(lines: list[SheetLine], layout: SheetLayout) -> Iterator[tuple[SheetLine, str, bool]]:
    """Yields the words on each line but the names', and whether the scores have begun."""
    scores = {line.location for line in (*layout.scores, *(total for _, total in layout.totals))}
    is_below_scores = False
    for line in lines:
        if line.location in scores or len(line.numbers) > 1:
            is_below_scores = True
            words = (cell for cell in line.filled if number_in(cell) is None and not is_date(cell))
            yield from (
                (line, cell, False)
                for cell in words
                if _FIGURE.search(cell) or _POINTS.search(cell)
            )
        elif line.location != layout.header.location:
            yield line, " ".join(line.filled), is_below_scores


def _named_in(text: str, headings: Iterable[str]) -> list[str]:
    return [
        heading
        for heading in headings
        if heading and re.search(rf"(?<!\w){re.escape(heading)}(?!\w)", text, re.IGNORECASE)
    ]
