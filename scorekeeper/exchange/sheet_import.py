"""Turning a family's score sheet into a game."""

import itertools
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_ADJUSTMENTS, MAX_HANDS, Adjustment, Game, seat_players
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.standings import standings
from scorekeeper.rummy.text import DASHES, MAX_NOTE, MAX_TOTAL, counted, listed, plain, read_number

from .decoding import Line, read_lines
from .sheet_layout import TOTAL, Layout, find_layout, hand_number, is_total


class RowsAfterWin(Fault):
    """The sheet goes on after someone has won, so the target is probably wrong."""


class _Row(NamedTuple):
    number: int
    label: str
    figures: dict[int, int]  # by seat; whoever sat out has none


def import_sheet(
    text: str, rules: Rules, started: datetime, running: bool = False, keep_late_rows: bool = False
) -> Game:
    """`running` says that the sheet holds running totals, not each hand's points."""
    layout = find_layout(read_lines(text))
    names = dict(enumerate(layout.names.values(), 1))
    rows, total = _read_rows(layout)
    if total is None and len(rows) > 1 and _is_bare_total(rows, names, running):
        total = rows.pop()
    if not rows:
        raise Fault("No scores were found below the names.")
    rows = _in_order(rows)
    points = _differences(rows) if running else rows
    if total:
        _check_total(total, points, names, last=rows[-1])
    game = Game(1, started, rules, seat_players(names))
    sources = []
    for row in points:
        game = _with_row(game, row)
        sources.append(row.number)
    result = standings(game)
    late = [number for number, row in zip(sources, result.rows, strict=True) if row.after_win]
    if late and not keep_late_rows:
        raise RowsAfterWin(
            f"{listed(names[seat] for seat in result.winners)} had won before row {late[0]}, with"
            f" {counted(len(late), 'row')} still to come."
            f" Was the target higher than {rules.target}?",
            "target",
        )
    return game


def _read_rows(layout: Layout) -> tuple[list[_Row], _Row | None]:
    rows: list[_Row] = []
    total = None
    total_comes_next = False
    last_scored = max(line.number for line in layout.body if line.numbers)
    for line in layout.body:
        named = is_total(line)
        has_scores = any(line.cell(at) for at in layout.names)
        is_remark = not line.numbers and len(line.filled) == 1 and line.number > last_scored
        if not has_scores or is_remark or (named and not line.numbers):
            total_comes_next = total_comes_next or named
        elif total:
            raise Fault(f"Row {line.number} has scores below the total row. Move or delete it.")
        elif named or total_comes_next:
            total = _read_row(line, layout, named and layout.label is None)
        else:
            rows.append(_read_row(line, layout))
    return rows, total


def _read_row(line: Line, layout: Layout, shifted: bool = False) -> _Row:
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
    return _Row(line.number, "" if layout.label is None else line.cell(layout.label), figures)


def _sums(rows: list[_Row], names: dict[int, str]) -> dict[int, int]:
    return {seat: sum(row.figures.get(seat, 0) for row in rows) for seat in names}


def _is_bare_total(rows: list[_Row], names: dict[int, str], running: bool) -> bool:
    """Whether a last row that is not called Total is one, rightly added up or not."""
    *above, last = rows
    if hand_number(last.label) is not None or len(last.figures) < 2:
        return False
    if all(hand_number(row.label) is not None for row in above):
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


def _in_order(rows: list[_Row]) -> list[_Row]:
    """A sheet may have the newest hand on top."""
    numbered = [(n, row) for row in rows if (n := hand_number(row.label)) is not None]
    numbers = [number for number, _ in numbered]
    if len(numbers) > 1 and numbers == sorted(set(numbers), reverse=True):
        return rows[::-1]
    for (before, _), (number, row) in itertools.pairwise(numbered):
        if number <= before:
            raise Fault(
                f"Row {row.number} has hand {number} after hand {before}."
                " Import one game at a time, in order."
            )
    return rows


def _differences(rows: list[_Row]) -> list[_Row]:
    totals: dict[int, int] = {}
    points = []
    for row in rows:
        gained = {seat: total - totals.get(seat, 0) for seat, total in row.figures.items()}
        points.append(row._replace(figures=gained))
        totals |= row.figures
    return points


def _check_total(total: _Row, points: list[_Row], names: dict[int, str], last: _Row) -> None:
    for seat, right in _sums(points, names).items():
        if (given := total.figures.get(seat, 0)) != right:
            hint = " Does the sheet hold running totals?" if total.figures == last.figures else ""
            raise Fault(
                f"Row {total.number} gives {names[seat]} a total of {plain(given)},"
                f" but the hands add up to {plain(right)}.{hint}"
            )


def _with_row(game: Game, row: _Row) -> Game:
    if any(abs(points) > MAX_TOTAL for points in row.figures.values()):
        raise Fault(f"Row {row.number} has a score that is too big: the most is {MAX_TOTAL:,}.")
    if (len(game.hands) >= MAX_HANDS and len(row.figures) > 1) or len(
        game.adjustments
    ) >= MAX_ADJUSTMENTS:
        raise Fault(f"Row {row.number} is one too many: a game can have {MAX_HANDS} hands.")
    if len(row.figures) > 1:
        entries = {seat: Entry(net=points) for seat, points in row.figures.items()}
        players = tuple(entries)
        dealer = game.left_of(game.hands[-1].dealer if game.hands else game.seats[-1].id, players)
        hand = replace(game.next_hand, players=players, dealer=dealer, entries=entries)
        return replace(game, hands=(*game.hands, hand), hands_dealt=hand.id)
    if not row.figures or not row.label or hand_number(row.label) is not None:
        raise Fault(f"Row {row.number} needs scores for at least two players.")
    # One figure beside a few words is a penalty or a starting total.
    [(seat, points)] = row.figures.items()
    note = row.label.removeprefix("Adjustment: ")[:MAX_NOTE]
    line = Adjustment(len(game.adjustments) + 1, seat, game.hands_dealt, points, note)
    return replace(game, adjustments=(*game.adjustments, line))
