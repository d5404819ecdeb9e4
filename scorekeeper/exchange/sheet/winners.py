"""Who won, as far as a sheet's words say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rummy.text import name_key

from .cells import SheetLine, is_words
from .facts import Facts
from .layout import SheetLayout
from .players import Players
from .remarks import columns_named, texts_of
from .words import NOTES, WINNER

_WINS = re.compile(r"\b(wins?|winners?|won|beats?|champ(ion)?s?|victory)\b(?!['’])", re.IGNORECASE)
_ENDING = re.compile(
    rf"{_WINS.pattern}|\b(lost|loses?|losers?|result|g[ai]ve up|conceded?|game (over|to)|best of"
    r"|to \w+ hundred|\d+ (hands|rounds|deals))\b|\(w\)|[🏆👑]",
    re.IGNORECASE,
)
_LOSERS = re.compile(r"\b(beats?|against|over)\b.*", re.IGNORECASE)


class Winners(NamedTuple):
    """Players are given by their columns."""

    stated: set[int]  # The sheet has a line such as “Winner: Ann” for each of these.
    hinted: set[int]  # A remark speaks of these and of winning, which proves nothing.
    unread: list[SheetLine]  # These may say who won, in any words or marks.
    marked: list[SheetLine]  # Of those, these speak of an ending or single out players.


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
    for line in layout.left_out:
        # The first cell is the row's label, even where it is in a player's column.
        marks = (at for at, cell in enumerate(line.cells) if at and _WINS.fullmatch(cell))
        if not columns_named(" ".join(line.filled), players.headings):
            winners.hinted.update(players.names.keys() & marks)
    closing = list(_closing_words(layout, players))
    about_the_end = [line for line in lines if any(map(_ENDING.search, line.filled))]
    winners.unread.extend([*closing, *about_the_end])
    winners.marked.extend(line for line in closing if _has_marks(line, layout, players))
    winners.marked.extend(about_the_end)
    return winners


def _last_lines(layout: SheetLayout) -> list[SheetLine]:
    return [*layout.scores[-1:], *(total for _, total in layout.totals[-1:])]


def _closing_words(layout: SheetLayout, players: Players) -> Iterator[SheetLine]:
    """Yields what was left out but subtotals, and the last hand or the total if it has a note."""
    for line in layout.left_out:
        if line in layout.summaries or len(line.numbers) < len(line.filled):
            yield line
    for line in _last_lines(layout):
        notes = [cell for cell in line.cells[min(players.names) :] if is_words(cell)]
        # A name by itself beside a hand is its dealer, or whoever won that hand.
        if any(
            line not in layout.scores or cell not in players.headings.values() for cell in notes
        ):
            yield line


def _has_marks(line: SheetLine, layout: SheetLayout, players: Players) -> bool:
    """Whether a line that is no hand has one word under a player, or a name by itself."""
    if line in layout.scores or (NOTES.fullmatch(line.cell(0)) and not _WINS.search(line.cell(0))):
        return False
    names = set(map(name_key, players.headings.values()))
    return any(
        is_words(cell) and ((at in players.names and " " not in cell) or name_key(cell) in names)
        for at, cell in enumerate(line.cells[1:], 1)
    )


def _spoken_of(text: str, players: Players) -> set[int]:
    """Prefers the names in the part about winning, as in “Bob beat Ann. Cy came last”."""
    parts = (_LOSERS.sub("", part) for part in re.split(r"[.,;!] ", text) if _WINS.search(part))
    return _named(" ".join(parts), players) or _named(text, players)


def _named(text: str, players: Players) -> set[int]:
    """Finds whole names, or else any word of one, as “Grandma wins” is said of Grandma Jo."""
    said = set(map(name_key, re.findall(r"\w+", text)))
    partly = {
        at for at, name in players.headings.items() if said & set(map(name_key, name.split()))
    }
    return columns_named(text, players.headings) or (partly if len(partly) == 1 else set())
