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
    for line, text, after in () if facts.are_ours else texts_of(lines, layout):
        # A note beside an earlier hand says who won that hand, and not the game.
        if _WINS.search(text) and (line is not after or line in layout.scores[-1:]):
            winners.hinted.update(_spoken_of(text, players))
    return winners


def _spoken_of(text: str, players: Players) -> set[int]:
    """Prefers the names in the part about winning, as in “Bob beat Ann. Cy came last”."""
    parts = (_LOSERS.sub("", part) for part in re.split(r"[.,;!] ", text) if _WINS.search(part))
    return columns_named(" ".join(parts), players.headings) or columns_named(text, players.headings)
