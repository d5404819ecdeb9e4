"""What the game itself says about a table of figures: how it ends, and how its scores move."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log
from statistics import pvariance

Figures = Mapping[int, int]  # This is one row. The key is the column.

_LEAST_VARIANCE = 30**2  # However alike a few hands are, real scores spread by this much.
_GOING_OUT = 20  # Whoever goes out has nearly always melded this much.
_HEAVY_LOSS = 60  # Few hands cost more than this.


def ends_on_last_row(hands: Sequence[Figures], target: int | None) -> bool:
    """Whether someone first wins at the target with the last of these hands' points."""
    totals: Counter[int] = Counter()
    for number, hand in enumerate(hands, 1):
        totals.update(hand)
        best = max(totals.values(), default=0)
        if target and best >= target and list(totals.values()).count(best) == 1:
            return number == len(hands)
    return False


def differences(rows: Sequence[Figures]) -> list[dict[int, int]]:
    """Returns each hand's points, if these rows are running totals."""
    totals: dict[int, int] = {}
    hands = []
    for row in rows:
        hands.append({column: total - totals.get(column, 0) for column, total in row.items()})
        totals |= row
    return hands


def could_be_running(rows: Sequence[Figures]) -> bool:
    """Whether every step from row to row would be an ordinary hand, which someone went out of."""
    steps = [hand.values() for hand in differences(rows)[1:]]
    return all(max(step) >= _GOING_OUT and min(step) >= -_HEAVY_LOSS for step in steps)


def evidence_for(hands: Sequence[Figures], against: Sequence[Figures]) -> float:
    """Returns the logarithm of how much likelier one reading of a sheet's hands is than another.

    A game's hands are much alike, so the right reading is the one whose hands vary less. Running
    totals spread out when taken as points, and points spread out when subtracted from each other.
    """
    ours, theirs = ([each for row in rows for each in row.values()] for rows in (hands, against))
    ratio = (pvariance(theirs) + _LEAST_VARIANCE) / (pvariance(ours) + _LEAST_VARIANCE)
    return len(ours) / 2 * log(ratio)


def climbs(rows: Sequence[Figures]) -> bool:
    """Whether some column rises, and none ever falls."""
    steps = [step for row in differences(rows)[1:] for step in row.values()]
    return min(steps) >= 0 and max(steps) > 0
