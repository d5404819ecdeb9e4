"""Columns that were worked out from the others, such as running totals and a pair's sum."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise, product

from scorekeeper.rummy.text import listed, quote
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from . import words
from .cells import number_in
from .columns import ENOUGH_ROWS, Column, Judgement

_WAYS_TO_COMBINE: tuple[Callable[[Sequence[int]], int], ...] = (sum, max, min)


def as_derived(column: Column, others: list[Column]) -> Judgement | None:
    nearest_first = sorted(others, key=lambda other: abs(other.at + 0.5 - column.at))
    return (
        _as_running_total(column, nearest_first)
        or _as_sum_or_difference(column, others)
        or _as_following(column, nearest_first)
    )


def has_crowded_cells(column: Column) -> bool:
    """Whether what reads as a sum has a hand's number or a running total, as “205 +125” may."""
    cells = [[int(each) for each in re.findall(r"\d{1,9}", cell)] for cell in column.filled]
    cells = [figures for figures in cells if figures][:ENOUGH_ROWS]
    in_front = [figures[0] if figures[1:] else 0 for figures in cells]
    return _match(in_front, range(1, len(cells) + 1)) or any(
        _match(
            _steps([figures[total] for figures in cells]),
            [figures[points] if len(figures) == 2 else 0 for figures in cells[1:]],
        )
        for total, points in ((0, -1), (-1, 0))
    )


def _as_running_total(column: Column, nearest_first: list[Column]) -> Judgement | None:
    if column.is_added_up:
        return None
    # Both orders are tried, as the newest hand may be on top.
    for other, order in product(nearest_first, (1, -1)):
        totals, points = column.cells[::order], other.points[::order]
        sample = _steps_that_agree(totals[:ENOUGH_ROWS], points)
        if sample.count(True) < max(1, sample.count(False)):
            continue
        first, *later = _steps_that_agree(totals, points)
        agreed, slips = later.count(True), [first, *later].count(False)
        # In the first hand any two players may score the same, so then the heading must say so.
        says_so = words.RUNNING.search(column.heading) and not other.is_not_named
        is_no_player = column.is_not_named or other.heading in column.heading.split()
        if not slips and (agreed > 1 or (agreed and is_no_player) or says_so):
            reason = f"Running total of {other.heading}"
            return Judgement("out", reason, is_running_total=True, total_of=other.at)
        if first and (agreed > slips or (agreed == slips and later[:1] == [True])):
            which = quote(column.heading) if column.heading else "A column with no name"
            question = (
                f"{which} may be the running total of {quote(other.heading)}. Is it a player?"
            )
            return Judgement(question=question, total_of=other.at)
    return None


def _steps_that_agree(totals: Sequence[str], points: Sequence[int]) -> list[bool | None]:
    """Says for each row whether its total is the previous total plus its points.

    It is None where a blank or a zero makes the comparison meaningless.
    """
    steps: list[bool | None] = []
    before = 0
    for cell, gained in zip(totals, points, strict=False):
        total = number_in(cell)
        if total is None:
            steps.append(None)
            before += gained
        elif total != before + gained:
            steps.append(False)
        else:
            steps.append(True if gained and (before or not steps) else None)
        before = before if total is None else total
    return steps


def _as_sum_or_difference(column: Column, others: list[Column]) -> Judgement | None:
    players = [other.points for other in others if not other.is_not_named]
    is_last = all(other.at < column.at for other in others)
    if len(players) < MIN_PLAYERS or not (column.is_not_named or is_last):
        return None
    rows, standing = _by_hand(players)
    figures = [abs(points) for points in column.points]
    if any(column.points == [sum(row) for row in table] for table in (rows, standing)):
        what, says_so = "the sum of", words.TOTAL.fullmatch(column.heading)
    elif any(figures == [max(row) - min(row) for row in table] for table in (rows, standing)):
        what, says_so = "the gap between", words.GAP.fullmatch(column.heading)
    else:
        return None
    # Over only a hand or two, a player's scores could match the sum or the gap by chance.
    is_no_chance = len({row for row in rows if all(row)}) > (2 if column.is_added_up else 1)
    if (column.is_not_named and is_no_chance) or (says_so and not column.is_added_up):
        return Judgement("out", f"Is {what} the scores")
    if (says_so or is_no_chance) and any(column.points):
        question = f"{quote(column.heading)} is always {what} the other scores. Is it a player?"
        return Judgement(question=question)
    return None


def _as_following(column: Column, nearest_first: list[Column]) -> Judgement | None:
    """Asks about a column that keeps step with some others, as Us, Leader or To go does."""
    named = [other for other in nearest_first if not other.is_not_named][:MAX_PLAYERS]
    figures = column.points[:ENOUGH_ROWS]
    for group in _groups(sorted(named, key=lambda other: other.at)):
        rows, standing = _by_hand([other.points[:ENOUGH_ROWS] for other in group])
        for combine in _WAYS_TO_COMBINE:
            each_hand, so_far = list(map(combine, rows)), list(map(combine, standing))
            if (
                (len(group) > 1 and _match(figures, each_hand))
                or _match(figures, so_far)
                or _match(_steps(figures), _steps(so_far))
            ):
                names = listed(quote(other.heading) for other in group)
                question = f"{quote(column.heading)} seems to be worked out from {names}."
                summed = tuple(other.at for other in group) if combine is sum else ()
                is_a_total = len(group) == 1 and words.RUNNING.search(column.heading)
                total_of = group[0].at if is_a_total else None
                question += " Is it a player?"
                return Judgement(question=question, total_of=total_of, partners=summed)
    return None


def _by_hand(columns: list[list[int]]) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """Returns each hand's points, and the totals after each hand."""
    return list(zip(*columns, strict=True)), list(zip(*map(accumulate, columns), strict=True))


def _groups(columns: list[Column]) -> Iterator[Sequence[Column]]:
    """Yields each player, each team of two or three, and then everyone."""
    for size in (1, 2, 3):
        yield from combinations(columns, size)
    if len(columns) > 3:
        yield columns


def _steps(figures: Sequence[int]) -> list[int]:
    return [abs(later - earlier) for earlier, later in pairwise(figures)]


def _match(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    """Whether these agree too often for chance. A longer column may have slips in it."""
    agreed = {a for a, b in zip(ours, theirs, strict=True) if a and a == b}
    slips = sum(a != b for a, b in zip(ours, theirs, strict=True))
    return len(agreed) > (max(2, slips) if slips else 1)
