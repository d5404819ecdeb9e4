"""Lines that say who won and nothing else, such as “Winner: Ann” and “Ann beat Bob 510–295”."""

import re
from collections import Counter
from itertools import combinations

from .cells import SheetLine
from .facts import Facts
from .layout import SheetLayout
from .mentions import columns_named, figures_in, name_pattern, without_names
from .players import Players
from .words import WINNER

_LONGEST = 120
# In these, @ stands for a player's name. A question mark makes no statement.
_STATEMENT = re.compile(
    r"[^\w@?]*(the )?(winner( is| was)?|won by)[^\w@?]* @[^\w@?]*"
    r"|@,? (wins|won|is the winner|beats? @)( the game)?"
    r"([^\w@?]|\d|\b(by|with|to|points)\b|@ second)*",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(.{1,40}) (is ahead|leads|is in the lead)\W*", re.IGNORECASE)
_TICK = re.compile(r"x|y|yes|[*✓✔🏆👑]\ufe0f?", re.IGNORECASE)


def stated_winners(layout: SheetLayout, players: Players, facts: Facts) -> set[int]:
    """Returns their columns."""
    stated = {at for said in facts.all("winner") for at in columns_named(said, players.headings)}
    lines = [*layout.titles, *layout.left_out, *layout.outside]
    # Among the hands, such a line may be about one hand.
    places = [layout.body.index(line) for line in layout.scores[:1] + layout.scores[-1:]]
    among = set(layout.body[min(places, default=0) : max(places, default=0)])
    found = (_winner_in(line, players) for line in lines if line not in among)
    return stated | {column for column in found if column is not None}


def only_repeats_the_result(
    line: SheetLine, players: Players, totals: Counter[int], target: int | None
) -> bool:
    """Whether the line names the leader, or states a winner with only totals and margins."""
    if found := _LEADER.fullmatch(line.filled[0]) if len(line.filled) == 1 else None:
        best = max(totals.values(), default=0)
        leaders = [name for at, name in players.headings.items() if totals[at] == best]
        return found[1] in leaders and not (target and best >= target)  # Nobody leads a won game.
    if _winner_in(line, players) is None:
        return False
    margins = {abs(a - b) for a, b in combinations(totals.values(), 2)}
    figures = figures_in(" ".join(line.filled), players.headings)
    return set(figures) <= {*map(abs, totals.values()), *margins}


def _winner_in(line: SheetLine, players: Players) -> int | None:
    text = " ".join(line.filled)
    if len(text) > _LONGEST:
        return None
    if _STATEMENT.fullmatch(without_names(text, players.headings)):
        found = [(name_pattern(name).search(text), at) for at, name in players.headings.items()]
        # Of Mary and Mary Ann, the longer name is meant.
        return min(((m.start(), -m.end(), at) for m, at in found if m), default=(None,))[-1]
    label, *marks = line.filled
    if WINNER.fullmatch(label) and len(marks) == 1 and _TICK.fullmatch(marks[0]):
        return next((at for at in players.names if line.cell(at) == marks[0]), None)
    return None
