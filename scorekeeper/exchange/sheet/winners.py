"""Who won, as far as a sheet's words say."""

import re
from typing import NamedTuple

from .cells import SheetLine
from .facts import Facts
from .layout import SheetLayout
from .players import Players
from .remarks import columns_named, texts_of
from .words import WINNER

_WINS = re.compile(r"\b(wins?|winners?|won|beats?|champ(ion)?s?|victory)\b(?!['’])", re.IGNORECASE)
_LOSERS = re.compile(r"\b(beats?|against|over)\b.*", re.IGNORECASE)
_RESULT = re.compile(rf"{WINNER.pattern}|(result|champion)\W*", re.IGNORECASE)
_MARK = re.compile(r"y(es)?|true|w|x|1(st)?|first|[*✓✔★⭐🏆]\W*", re.IGNORECASE)


class Winners(NamedTuple):
    """Each of these sets has players' columns."""

    stated: set[int]  # The sheet has a line such as “Winner: Ann” for each of these.
    hinted: set[int]  # A remark speaks of these and of winning, which proves nothing.


def find_winners(
    lines: list[SheetLine], layout: SheetLayout, players: Players, facts: Facts
) -> Winners:
    winners = Winners(set(), set())
    for said in facts.all("winner"):
        winners.stated.update(columns_named(said, players.headings))
    for line in layout.left_out:
        if len(line.filled) == 2 and WINNER.fullmatch(line.filled[0]):
            # The row has the winner's name, or a mark in their column.
            marked = {line.cells.index(line.filled[1])} & players.names.keys()
            winners.stated.update(columns_named(line.filled[1], players.headings) or marked)
    if facts.are_ours:
        return winners
    for line, text, after in texts_of(lines, layout):
        if _WINS.search(text) and line is not after:
            winners.hinted.update(_spoken_of(text, players))
    headed = {at for at, heading in enumerate(layout.header.cells) if _RESULT.fullmatch(heading)}
    for line in (*layout.left_out, *(total for _, total in layout.totals[-1:])):
        winners.hinted.update(_pointed_at(line, headed, players))
    # A note beside an earlier hand says who won that hand, and so does a column of such notes.
    of_hands = {at for at in headed if any(line.cell(at) for line in layout.scores[:-1])}
    for line in layout.scores[-1:]:
        winners.hinted.update(_pointed_at(line, headed - of_hands, players))
    return winners


def _pointed_at(line: SheetLine, headed: set[int], players: Players) -> set[int]:
    """Returns those whom a line gives the win, by name, or else by a mark in their column.

    The `headed` columns have a heading such as Winner.
    """
    is_labelled = bool(_RESULT.fullmatch(line.filled[0]))
    named, marked = set(), set()
    for at, cell in enumerate(line.cells):
        if is_labelled or at in headed or _WINS.search(cell):
            named |= _spoken_of(cell, players)
        if _WINS.search(cell) or (is_labelled and _MARK.fullmatch(cell)):
            marked.add(at)
    if is_labelled and len(marked) > 1:
        marked.discard(line.cells.index(line.filled[0]))
    return named or (marked & players.names.keys())


def _spoken_of(text: str, players: Players) -> set[int]:
    """Prefers the names in the part about winning, as in “Bob beat Ann. Cy came last”."""
    parts = (_LOSERS.sub("", part) for part in re.split(r"[.,;!] ", text) if _WINS.search(part))
    return columns_named(" ".join(parts), players.headings) or columns_named(text, players.headings)
