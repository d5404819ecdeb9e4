"""Who won, as far as a sheet's words say."""

import re
from typing import NamedTuple

from scorekeeper.rummy.text import name_key

from .cells import SheetLine
from .facts import Facts
from .layout import SheetLayout
from .players import Players
from .remarks import named_in, texts_of
from .words import WINNER

_WINS = re.compile(r"\b(wins?|winners?|won)\b(?!['’])", re.IGNORECASE)


class Winners(NamedTuple):
    """Each of these sets has players' columns."""

    stated: set[int]  # The sheet has a line such as “Winner: Ann” for each of these.
    hinted: set[int]  # A remark speaks of these and of winning, which proves nothing.


def find_winners(
    lines: list[SheetLine], layout: SheetLayout, players: Players, facts: Facts
) -> Winners:
    def columns_in(text: str) -> set[int]:
        exact = {at for at, name in players.headings.items() if name_key(name) == name_key(text)}
        named = named_in(text, players.headings.values())
        return exact or {at for at, name in players.headings.items() if name in named}

    winners = Winners(set(), set())
    for said in facts.all("winner"):
        winners.stated.update(columns_in(said))
    for line in layout.left_out:
        if len(line.filled) == 2 and WINNER.fullmatch(line.filled[0]):
            # The row has the winner's name, or a mark in their column.
            marked = {line.cells.index(line.filled[1])} & players.names.keys()
            winners.stated.update(columns_in(line.filled[1]) or marked)
    for line, text, after in () if facts.are_ours else texts_of(lines, layout):
        # A note beside a hand says who won that hand, and not the game.
        if _WINS.search(text) and line is not after and len(named := columns_in(text)) == 1:
            winners.hinted.update(named)
    return winners
