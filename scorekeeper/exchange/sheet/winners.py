"""Who won, as far as a sheet's words say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rummy.text import name_key

from .cells import SheetLine, number_in
from .facts import Facts
from .layout import SheetLayout
from .players import Players
from .remarks import columns_named, texts_of
from .words import NOTES, TOTAL, WINNER, is_dash, is_date

_WINS = re.compile(r"\b(wins?|winners?|won|beats?|champ(ion)?s?|victory)\b(?!['’])", re.IGNORECASE)
_FRACTION = re.compile(r"-?\d+[.,]\d+")
_LOSERS = re.compile(r"\b(beats?|against|over)\b.*", re.IGNORECASE)


class Winners(NamedTuple):
    """The sets have players' columns."""

    stated: set[int]  # The sheet has a line such as “Winner: Ann” for each of these.
    hinted: set[int]  # A remark speaks of these and of winning, which proves nothing.
    unread: list[SheetLine]  # These may say who won, in any words or marks.
    marked: list[SheetLine]  # Of those, these single out players, as “1st, 2nd” does.


def find_winners(
    lines: list[SheetLine], layout: SheetLayout, players: Players, facts: Facts
) -> Winners:
    winners = Winners(set(), set(), [], [])
    for said in facts.all("winner"):
        winners.stated.update(columns_named(said, players.headings))
    for line in layout.left_out:
        if len(line.filled) == 2 and WINNER.fullmatch(line.filled[0]):
            # The row has the winner's name, or a mark in their column.
            marked = {line.cells.index(line.filled[1])} & players.names.keys()
            winners.stated.update(columns_named(line.filled[1], players.headings) or marked)
    if facts.are_ours:
        return winners
    at_the_end = {line.location for line in _last_lines(layout)}
    for line, text, after in texts_of(lines, layout):
        # A note beside an earlier hand says who won that hand, and not the game.
        if _WINS.search(text) and (line is not after or line.location in at_the_end):
            winners.hinted.update(_spoken_of(text, players))
    winners.unread.extend(_closing_words(layout, players))
    winners.marked.extend(line for line in winners.unread if _has_marks(line, layout, players))
    return winners


def _last_lines(layout: SheetLayout) -> list[SheetLine]:
    return [*layout.scores[-1:], *(total for _, total in layout.totals[-1:])]


def _closing_words(layout: SheetLayout, players: Players) -> Iterator[SheetLine]:
    """Yields what was left out but subtotals, and the last hand or the total if it has a note."""
    for line in layout.left_out:
        if line in layout.summaries or len(line.numbers) < len(line.filled):
            yield line
    for line in _last_lines(layout):
        for at, cell in enumerate(line.cells):
            is_a_note = at > min(players.names) and _is_words(cell)
            # A column with words beside earlier hands too, such as the dealer, is about each hand.
            is_usual = line in layout.scores and any(each.cell(at) for each in layout.scores[:-1])
            if is_a_note and not is_usual:
                yield line


def _has_marks(line: SheetLine, layout: SheetLayout, players: Players) -> bool:
    """Whether a line that is no hand has one word under a player, or a name by itself."""
    if line in layout.scores or (NOTES.fullmatch(line.cell(0)) and not _WINS.search(line.cell(0))):
        return False
    names = set(map(name_key, players.headings.values()))
    return any(
        _is_words(cell) and ((at in players.names and " " not in cell) or name_key(cell) in names)
        for at, cell in enumerate(line.cells[1:], 1)
    )


def _is_words(cell: str) -> bool:
    is_a_figure = number_in(cell) is not None or _FRACTION.fullmatch(cell)
    return bool(cell) and not (
        is_a_figure or is_dash(cell) or is_date(cell) or TOTAL.fullmatch(cell)
    )


def _spoken_of(text: str, players: Players) -> set[int]:
    """Prefers the names in the part about winning, as in “Bob beat Ann. Cy came last”."""
    parts = (_LOSERS.sub("", part) for part in re.split(r"[.,;!] ", text) if _WINS.search(part))
    return columns_named(" ".join(parts), players.headings) or columns_named(text, players.headings)
