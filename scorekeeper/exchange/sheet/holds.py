"""Whether a sheet's rows hold each hand's points, running totals, or whole games."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.rummy.text import quote

from .choices import SheetChoices, name_for
from .dates import are_days_apart
from .evidence import Figures, climbs, could_be_running, differences, ends_on_last_row, evidence_for
from .players import Players
from .rows import SheetRow, agrees, is_adjustment, sums_of
from .words import GAME_WORD

_USUAL = {
    "points": "That hand’s points",
    "running": "The totals so far",
    "games": "A whole game, to add to the old scores",
}
HOLDS = _USUAL | {
    "newest": "The totals so far, with the newest on top",
    "needed": "The points still needed to win",
}
_LONE_FIGURE = {"points": "Points given or taken away", "total": "That player’s new total"}
# It takes the first of these to suggest running totals, or the second if the rows would win the
# game exactly as points.
_SOME_EVIDENCE, _STRONG_EVIDENCE = 0.25, 1
# If nobody wins either way, more than a few hands must look clearly like points.
_FEW_HANDS, _CLEARLY_POINTS = 3, -2
_SHORTEST_GAME = 100
_BAD_HAND = 50  # A hand seldom wipes out a total that is bigger than this.
_WORST_HAND = 100  # A hand seldom costs more than this.


def choose_holds(
    rows: list[SheetRow],
    total: SheetRow | None,
    players: Players,
    target: int | None,
    is_ours: bool,
    choices: SheetChoices,
) -> str:
    hands = [row.figures for row in rows if len(row.figures) > 1]
    options = dict(_USUAL)
    adds_up = total and agrees(total, sums_of(rows))
    is_proven_by_sums = players.are_points or adds_up
    if not is_ours and (
        _are_called_games(rows, players)
        or _could_be_games(hands, target)
        or are_days_apart(row.line for row in rows)
        or (adds_up and _are_summed_totals(hands, target))
    ):
        proven = ""
    elif is_proven_by_sums or len(hands) < 2:
        proven = "points"
    elif total and agrees(total, sums_of(_subtracted(rows))):
        proven = "running"
    else:
        proven = _proven_by_the_game(hands, target)
        if not proven or (proven == "points" and (players.say_running or _carry_on(rows))):
            proven, options = "", {name: HOLDS[name] for name in ("points", "running")}
    if rare := {} if is_ours or is_proven_by_sums else _rare_readings(hands, target):
        proven, options = "", options | rare
    # A program may send any of them, whichever a question would offer.
    if choices.has_answer("holds"):
        options = HOLDS
    return choices.choose("holds", "Each row shows", options, proven, "What does each row show?")


def as_points(
    rows: list[SheetRow], holds: str, target: int | None, choices: SheetChoices
) -> list[SheetRow]:
    if holds == "points":
        return rows
    if holds == "newest":
        rows = rows[::-1]
    if holds == "needed":
        rows = [row._replace(figures=_counted_up(row.figures, target or 0)) for row in rows]
    return _running_as_points(rows, choices)


def _running_as_points(running: list[SheetRow], choices: SheetChoices) -> list[SheetRow]:
    """A lone figure among running totals may be a penalty itself, or the total that it leaves."""
    rows: list[SheetRow] = []
    totals: dict[int, int] = {}
    for row in running:
        if is_adjustment(row):
            question = f"What is the figure in {row.line.where}, {quote(row.label)}?"
            field = name_for("figure", [row.line])
            if (
                choices.choose(field, row.line.location, _LONE_FIGURE, question=question)
                == "points"
            ):
                row = row._replace(
                    figures={c: totals.get(c, 0) + n for c, n in row.figures.items()}
                )
        totals |= row.figures
        rows.append(row)
    return _subtracted(rows)


def _subtracted(running: list[SheetRow]) -> list[SheetRow]:
    hands = differences([row.figures for row in running])
    return [row._replace(figures=hand) for row, hand in zip(running, hands, strict=True)]


def _counted_up(needed: Figures, target: int) -> dict[int, int]:
    return {column: target - figure for column, figure in needed.items()}


def _rare_readings(rows: Sequence[Figures], target: int | None) -> dict[str, str]:
    """Returns the other kinds of running total that would make these rows a likely game."""
    running = {"newest": rows[::-1], "needed": [_counted_up(row, target or 0) for row in rows]}
    return {
        name: HOLDS[name]
        for name, totals in running.items()
        if len(rows) > 1
        and ends_on_last_row(differences(totals), target)
        and evidence_for(differences(totals), against=rows) > 0
    }


def _are_summed_totals(rows: Sequence[Figures], target: int | None) -> bool:
    """A spreadsheet adds up a column of running totals as readily as one of points."""
    return not ends_on_last_row(rows, target) and ends_on_last_row(differences(rows), target)


def _carry_on(rows: list[SheetRow]) -> bool:
    """Whether most cells are sums that start from the figure above, as “85+45” does under 85."""
    carried = [
        bool(re.match(rf"{figure} ?[-+−–]", row.line.cell(at)))
        for above, row in pairwise(rows)
        for at, figure in above.figures.items()
    ]
    return 2 * sum(carried) >= len(carried)


def _are_called_games(rows: list[SheetRow], players: Players) -> bool:
    """Some families call each hand a game, so every row must also have a figure that could win."""
    called = players.are_games or any(GAME_WORD.match(row.label) for row in rows)
    best = [max(row.figures.values(), default=0) for row in rows]
    return called and len(best) > 1 and min(best) >= _SHORTEST_GAME


def _could_be_games(rows: Sequence[Figures], target: int | None) -> bool:
    """Whether most rows have a winning total, or all have one that could win a shorter game."""
    if len(rows) < 2 or not target:
        return False
    best = [max(row.values()) for row in rows]
    return 2 * sum(figure >= target for figure in best) > len(best) or 2 * min(best) >= target


def _proven_by_the_game(rows: Sequence[Figures], target: int | None) -> str:
    """A reading in which someone first reaches the target on the last row beats one without."""
    points_win = ends_on_last_row(rows, target)
    evidence = evidence_for(differences(rows), against=rows)
    enough = _STRONG_EVIDENCE if points_win else _SOME_EVIDENCE
    if ends_on_last_row(differences(rows), target):
        return "running" if evidence > enough and _runs_throughout(rows) else ""
    if could_be_running(rows) and (evidence > 0 or not points_win):
        return ""
    if rows[-1] == rows[-2] and any(rows[-1].values()):
        return ""  # A spreadsheet's running totals go on below the last hand.
    earlier = rows[:-1]  # The last hand may not have been added to the running totals yet.
    if len(earlier) > 2 and evidence_for(differences(earlier), earlier) > 2 * _STRONG_EVIDENCE:
        return ""
    if points_win:
        one_scores = all(sum(map(bool, row.values())) == 1 for row in rows) and not climbs(rows)
        return "points" if evidence <= enough or one_scores else ""
    most = _CLEARLY_POINTS if len(rows) > _FEW_HANDS else _SOME_EVIDENCE
    return "points" if evidence <= most and not climbs(rows) else ""


def _runs_throughout(rows: Sequence[Figures]) -> bool:
    """One huge last row can pass for running totals, and a steep fall may be no total at all."""
    steps = differences(rows)
    falls = any(
        step[at] < -(_WORST_HAND if figure > 0 else _BAD_HAND) and figure - step[at] > _BAD_HAND
        for row, step in zip(rows, steps, strict=True)
        for at, figure in row.items()
    )
    is_short = len(rows) <= _FEW_HANDS
    return not falls and (is_short or evidence_for(steps[:-1], against=rows[:-1]) > 0)
