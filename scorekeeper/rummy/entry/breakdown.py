"""An entry's melded cards as melds, each with its subtotal."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Group, regroup
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, Line, melded_lines

from .pieces import split


class Meld(NamedTuple):
    """A meld, or one card that was laid off."""

    lines: tuple[Line, ...]
    doubled: bool

    @property
    def cards(self) -> Group:
        return tuple(line.card for line in self.lines)

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


def melds_of(entry: Entry, rules: Rules) -> list[Meld]:
    lines = iter(melded_lines(entry.as_read, rules))
    return [
        Meld(
            tuple(next(lines) for _ in cards),
            doubled=rules.four_of_a_kind == "double" and bool(cards[-1].doubled),
        )
        for cards in split(regroup(entry.as_read, entry.melded), rules)
    ]
