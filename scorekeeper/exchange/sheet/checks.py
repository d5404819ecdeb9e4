"""Signs that a sheet's rows are not simply all the hands of one game."""

from heapq import nlargest
from itertools import count

from scorekeeper.rummy.text import format_points

from .choices import SheetChoices
from .headings import IF_SEVERAL_GAMES
from .layout import SheetLayout
from .players import Players
from .rows import SheetRow, is_adjustment
from .words import PERIOD, TALLY, YEAR

_HUGE_HAND = 600  # A real hand is very seldom worth more, even with two decks.
_MOST_WINS = 19  # Some hand of a real game is nearly always worth more than this.


def check_figures(
    rows: list[SheetRow],
    layout: SheetLayout,
    players: Players,
    target: int | None,
    choices: SheetChoices,
) -> None:
    """Asks about figures that may be neither one game's points nor its running totals."""
    if _may_be_a_tally(rows, layout, players, target):
        choices.confirm(
            "These figures may not be one game’s points. If they count games won, or add up many"
            " games, enter them under Add old scores, in the record book.",
            "They are points",
        )
    gains = [row.line.cell(at) for row in rows for at, figure in row.figures.items() if figure > 0]
    if len({cell.startswith("+") for cell in gains}) > 1:
        choices.confirm(
            "Only some figures have a plus. If the others are totals so far, or points lost,"
            " correct them below.",
            "The plus makes no difference",
        )


def _may_be_a_tally(
    rows: list[SheetRow], layout: SheetLayout, players: Players, target: int | None
) -> bool:
    figures = [figure for row in rows for figure in row.figures.values()]
    if not any(figures) or min(figures) < 0:
        return False
    corner = layout.header.cell(0) if 0 not in players.names else ""
    if PERIOD.fullmatch(corner) or TALLY.fullmatch(corner) or YEAR.fullmatch(rows[0].label):
        return True
    if len(rows) > 1 or not target:
        return len(rows) > 1 and max(figures) <= _MOST_WINS
    # Few would give a title to one hand.
    is_titled = bool(layout.titles) and rows[0].number is None and max(figures) < target
    return is_titled or min(figures) >= 2 * target


def check_biggest_hand(points: list[SheetRow], players: Players, choices: SheetChoices) -> None:
    """A stray digit makes one hand far bigger than all the others."""
    sizes = ((abs(n), nth, at) for nth, row in enumerate(points) for at, n in row.figures.items())
    if len(points) < 2 or len(biggest := nlargest(2, sizes)) < 2:
        return
    (size, nth, at), (runner_up, _, _) = biggest
    if size > max(_HUGE_HAND, 3 * runner_up):
        choices.confirm(
            f"{points[nth].line.location} gives {players.names[at]}"
            f" {format_points(points[nth].figures[at])} in one hand. If that is a slip, correct it"
            " below.",
            "That score is right",
        )


def check_gaps(rows: list[SheetRow], choices: SheetChoices) -> None:
    """Asks about a hand that the numbering skips, or a break that may start another game."""
    numbers = {row.number for row in rows if row.number is not None}
    breaks = [row.line for row in rows[1:] if row.line.is_set_off]
    if not numbers and 0 < len(breaks) < len(rows) - 1:
        choices.confirm(
            f"There is a break above {breaks[0].where}. {IF_SEVERAL_GAMES}",
            "It is one game",
        )
    if max(numbers, default=0) > sum(not is_adjustment(row) for row in rows):
        missing = next(number for number in count(1) if number not in numbers)
        choices.confirm(
            f"The sheet has no scores for hand {missing}. If it was played, add it below.",
            "No hand is missing",
        )
