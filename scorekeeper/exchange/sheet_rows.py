"""Reading a sheet's rows as points, and telling hands from totals without guessing."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_HANDS
from scorekeeper.rummy.text import DASHES, MAX_TOTAL, format_points, listed, read_number

from .decoding import Line
from .sheet_layout import TOTAL, Layout, hand_number, is_total


class Row(NamedTuple):
    number: int
    label: str
    figures: dict[int, int]  # by seat; whoever sat out has none


def read_points(layout: Layout, running: bool) -> list[Row]:
    """Each row's points, oldest first, checked against any total row."""
    names = dict(enumerate(layout.names.values(), 1))
    rows, total = _read_rows(layout)
    if total is None and len(rows) > 1 and _is_bare_total(rows, names, running):
        total = rows.pop()
    if not rows:
        raise Fault("No scores were found below the names.")
    _refuse_subtotals(rows, running)
    rows = _in_order(rows)
    points = _differences(rows) if running else rows
    if total:
        _check_total(total, points, names, last=rows[-1])
    return points


def _read_rows(layout: Layout) -> tuple[list[Row], Row | None]:
    rows: list[Row] = []
    total = None
    total_comes_next = False
    last_scored = max((line.number for line in layout.body if line.has_number), default=0)
    for line in layout.body:
        named = is_total(line)
        has_scores = any(line.cell(at) for at in layout.names)
        in_words = len(line.filled) == 1 and re.search(r"[^\W\d]{3}", line.filled[0])
        is_remark = in_words and line.number > last_scored
        if not has_scores or is_remark or (named and not line.has_number):
            total_comes_next = total_comes_next or named
        elif total:
            raise Fault(f"Row {line.number} has scores below the total row. Move or delete it.")
        elif named or total_comes_next:
            total = _read_row(line, layout, named and layout.label is None)
        else:
            rows.append(_read_row(line, layout))
    return rows, total


def _read_row(line: Line, layout: Layout, shifted: bool = False) -> Row:
    """A total row is `shifted` when its label has no column of its own."""
    cells = [line.cell(at) for at in layout.names]
    unlabelled = [cell for cell in line.filled if not TOTAL.fullmatch(cell)]
    if shifted and len(unlabelled) == len(cells):
        cells = unlabelled
    figures = {}
    for seat, (name, cell) in enumerate(zip(layout.names.values(), cells, strict=True), 1):
        if not cell:
            raise Fault(
                f"Row {line.number} has no score for {name}. Put it in, or a dash if they sat out."
            )
        try:
            if cell not in DASHES:
                figures[seat] = read_number(cell, limit=MAX_TOTAL * MAX_HANDS)
        except Fault as fault:
            raise Fault(f"Row {line.number}, under {name}: {fault}") from fault
    return Row(line.number, "" if layout.label is None else line.cell(layout.label), figures)


def _sums(rows: list[Row], names: dict[int, str]) -> dict[int, int]:
    return {seat: sum(row.figures.get(seat, 0) for row in rows) for seat in names}


def _is_bare_total(rows: list[Row], names: dict[int, str], running: bool) -> bool:
    """Whether a last row that is not called Total is one, rightly added up or not."""
    *above, last = rows
    if hand_number(last.label) is not None or len(last.figures) < 2:
        return False
    if any(hand_number(row.label) is not None for row in above):
        return True
    sums = _sums(_differences(above) if running else above, names)
    agree = [seat for seat in names if last.figures.get(seat) == sums[seat]]
    if len(agree) == len(names) and (running or len(above) > 1):
        return True
    # One slip in the adding up must not turn a total into a hand.
    agree = [seat for seat in agree if sums[seat]]
    if running or 2 * len(agree) < len(names):
        return False
    raise Fault(
        f"Row {last.number} could be a hand, or a total row: for {listed(names[s] for s in agree)}"
        " it is the sum of the rows above. Add a Hand column that numbers the hands."
    )


def _refuse_subtotals(rows: list[Row], running: bool) -> None:
    numbered = any(hand_number(row.label) is not None for row in rows)
    sums: Counter[int] = Counter()
    for at, row in enumerate(rows):
        adds_up = at > 1 and not running and any(sums.values()) and row.figures == dict(sums)
        if hand_number(row.label) is None and len(row.figures) > 1 and (numbered or adds_up):
            raise Fault(
                f"Row {row.number} could be a hand, or a subtotal. Delete it, or give it a number"
                " in a Hand column."
            )
        sums.update(row.figures)


def _in_order(rows: list[Row]) -> list[Row]:
    """A sheet may have the newest hand on top."""
    numbered = [(n, row) for row in rows if (n := hand_number(row.label)) is not None]
    numbers = [number for number, _ in numbered]
    if len(numbers) > 1 and numbers == sorted(set(numbers), reverse=True):
        return rows[::-1]
    for (before, _), (number, row) in pairwise(numbered):
        if number <= before:
            raise Fault(
                f"Row {row.number} has hand {number} after hand {before}."
                " Import one game at a time, in order."
            )
    return rows


def _differences(rows: list[Row]) -> list[Row]:
    totals: dict[int, int] = {}
    points = []
    for row in rows:
        gained = {seat: total - totals.get(seat, 0) for seat, total in row.figures.items()}
        points.append(row._replace(figures=gained))
        totals |= row.figures
    return points


def _check_total(total: Row, points: list[Row], names: dict[int, str], last: Row) -> None:
    for seat, right in _sums(points, names).items():
        if (given := total.figures.get(seat, 0)) != right:
            hint = " Does the sheet hold running totals?" if total.figures == last.figures else ""
            raise Fault(
                f"Row {total.number} gives {names[seat]} a total of {format_points(given)},"
                f" but the hands add up to {format_points(right)}.{hint}"
            )
