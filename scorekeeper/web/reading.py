"""What the server tells the pads about the cards on them. The page's script knows no values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.rummy.aces import split
from scorekeeper.rummy.cards import Pile, write
from scorekeeper.rummy.entering import is_blank, read_entry
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Score, open_aces, score_alone


class Preview(NamedTuple):
    score: Score | None  # None while blank, faulty or waiting for an ace
    open_aces: list[int]
    fault: str
    reading: dict[str, Any]


def read_side(typed: str, pile: Pile, melds: Pile, points: int | None = None) -> dict[str, Any]:
    """`typed` comes back so that the page can tell which cards this is about."""
    return {"typed": typed, "cards": write(pile), "melds": list(map(len, melds)), "points": points}


def preview(typed: Mapping[str, str], rules: Rules) -> Preview:
    try:
        entry = read_entry(typed, rules)
    except Fault as fault:
        return Preview(None, [], str(fault), {})
    asked = open_aces(entry, rules)
    points = score_alone(entry, rules)
    melded_points = None if asked else points.melded_points
    reading = {
        "melded": read_side(
            typed.get("melded", ""), entry.melded, split(entry.melded, rules), melded_points
        ),
        "held": read_side(typed.get("held", ""), entry.held, (), points.held_points),
        "aces": entry.aces,
    }
    return Preview(None if asked or is_blank(typed) else points, asked, "", reading)
