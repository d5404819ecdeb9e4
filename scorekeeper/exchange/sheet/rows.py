"""Reading a sheet's lines of scores as each hand's points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_HANDS
from scorekeeper.rummy.text import MAX_TOTAL, format_points, listed, read_number
from scorekeeper.rummy.variants import MIN_PLAYERS

from .cells import SheetLine, number_in
from .choices import SheetChoices, name_for
from .headings import SEVERAL_GAMES
from .layout import SheetLayout
from .players import Players
from .words import TOTAL, hand_number, is_dash

HOLDS = {"points": "Each hand’s points", "running": "Running totals"}
_BLANKS = {"zero": "Scored 0", "out": "Sat out"}
_ROWS = {"count": "Count", "out": "Leave out"}
# With four hands or fewer, rising scores suggest running totals only if the last score times the
# number of hands reaches this. Below it, ordinary hands often rise by chance.
_SUSPICIOUS_RISE = 300


class SheetRow(NamedTuple):
    line: SheetLine
    label: str
    figures: dict[int, int]  # The key is the column. A player who sat out has no figure.
    blanks: tuple[int, ...] = ()

    @property
    def number(self) -> int | None:
        return hand_number(self.label)


def read_points(layout: SheetLayout, players: Players, choices: SheetChoices) -> list[SheetRow]:
    """Each row's points, oldest first, checked against any total row."""
    rows = [_read_row(line, players) for line in layout.scores]
    rows = [row for row in rows if any(row.line.cell(column) for column in players.names)]
    total = _final_total(layout, rows, players)
    if not rows and (total is None or any(total.figures.values())):
        raise InputError("No scores were found below the names.")
    if layout.names_again and all(row.number is None for row in rows):
        raise InputError(f"{layout.names_again.location} has the names again. {SEVERAL_GAMES}")
    if total is None and _ends_with_a_total(rows):
        total = rows.pop()
    hands = _in_order(_without_non_hands(rows, choices))
    counted = {row.line for row in hands}
    layout.left_out += [row.line for row in rows if row.line not in counted]
    running = _choose_holds(hands, total, players, choices) == "running"
    points = _with_blanks(_differences(hands) if running else hands, players, choices)
    if total:
        _check_total(total, points, players, choices)
    return points


def sums_of(rows: Sequence[SheetRow]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for row in rows:
        sums.update(row.figures)
    return sums


def _read_row(line: SheetLine, players: Players) -> SheetRow:
    figures = {}
    for column, name in players.names.items():
        cell = line.cell(column)
        if not cell or is_dash(cell):
            continue
        try:
            figures[column] = read_number(cell, limit=MAX_TOTAL * MAX_HANDS)
        except InputError as error:
            raise InputError(f"{line.location}, under {name}: {error}") from error
    if players.hand_column is None:
        in_front = line.cells[: min(players.names)]
        label = next((cell for cell in in_front if cell and number_in(cell) is None), "")
    else:
        label = line.cell(players.hand_column)
    blanks = tuple(column for column in players.names if not line.cell(column))
    return SheetRow(line, label, figures, blanks)


def read_totals(line: SheetLine, players: Players) -> SheetRow:
    cells = [line.cell(column) for column in players.names]
    numbers = [number_in(cell) for cell in cells]
    if any(map(TOTAL.fullmatch, cells)) and len(line.numbers) == len(cells):
        # The word Total took the first player's column, and pushed the figures along.
        numbers = [*line.numbers]
    figures = zip(players.names, numbers, strict=True)
    return SheetRow(line, "", {column: number for column, number in figures if number is not None})


def _final_total(layout: SheetLayout, rows: list[SheetRow], players: Players) -> SheetRow | None:
    """Returns the total row, on top or at the bottom. Any other total rows must be subtotals."""
    if not layout.totals:
        return None
    total = read_totals(layout.totals[-1][1], players)
    after, first = next(((at, line) for at, line in layout.totals if at), (0, total.line))
    scored = {row.line for row in rows}
    below = [line for line in layout.scores[after:] if line in scored] if after else []
    if below and not _agrees(total, sums_of(rows)):
        raise InputError(
            f"{below[0].location} has scores below the total row, which is {first.where}."
            " If the file holds several games, import one game at a time."
        )
    return total


def _agrees(total: SheetRow, sums: Mapping[int, int]) -> bool:
    return all(sums.get(column, 0) == figure for column, figure in total.figures.items())


def _ends_with_a_total(rows: list[SheetRow]) -> bool:
    """Whether the last row, though not called Total, adds up the others."""
    if len(rows) < 2 or rows[-1].number is not None or len(rows[-1].figures) < 2:
        return False
    *above, last = rows
    numbered = any(row.number is not None for row in above)
    if numbered and last.figures == above[-1].figures:
        return True
    return (numbered or len(above) > 1) and _is_sum(last, sums_of(above))


def _is_sum(row: SheetRow, sums: Counter[int]) -> bool:
    return len(row.figures) > 1 and any(sums.values()) and row.figures == dict(sums)


def _without_non_hands(rows: list[SheetRow], choices: SheetChoices) -> list[SheetRow]:
    """Asks whether to count rows that may not be hands, and drops those that are left out.

    Rows that add up other rows are asked about first, and then rows with an unusual label.
    """
    usual = Counter(map(_kind_of_label, rows)).most_common(1)[0][0] if rows else ""
    if any(row.number is not None for row in rows):
        usual = "number"
    sums: Counter[int] = Counter()
    hands, subtotals, odd = 0, [], []
    if len(rows) > 2 and rows[0].number is None and _is_sum(rows[0], sums_of(rows[1:])):
        subtotals.append(rows[0])
    for row in rows[len(subtotals) :]:
        is_odd = _kind_of_label(row) != usual and (usual == "number" or bool(row.label))
        if row.number is None and _adds_up(row, sums, hands, is_last=row is rows[-1]):
            subtotals.append(row)
            continue
        if is_odd and (row.blanks or not is_adjustment(row)):
            odd.append(row)
        sums.update(row.figures)
        hands += 1
    kind = "a total row" if subtotals == rows[-1:] else "a subtotal"
    for doubtful, proposed, instead in ((subtotals, "out", kind), (odd, "count", "something else")):
        if doubtful and _choose_rows(doubtful, proposed, instead, choices) == "out":
            left_out = {row.line for row in doubtful}
            rows = [row for row in rows if row.line not in left_out]
    return rows


def _kind_of_label(row: SheetRow) -> str:
    if row.number is not None:
        return "number"
    return "words" if row.label else "blank"


def _adds_up(row: SheetRow, sums: Counter[int], hands: int, is_last: bool) -> bool:
    """Whether a row is the sum of the hands above it.

    The last row also counts if most of its columns add up, or if it is the hands' average.
    """
    if len(row.figures) < 2 or not any(sums.values()):
        return False
    if not is_last:
        return hands > 1 and _is_sum(row, sums)
    agree = [column for column, figure in row.figures.items() if figure and figure == sums[column]]
    is_mean = all(abs(figure - sums[column] / hands) < 1 for column, figure in row.figures.items())
    # One slip in the adding up must not turn a total into a hand.
    return 2 * len(agree) >= len(row.figures) or (is_mean and hands > 1 and bool(row.label))


def _choose_rows(rows: list[SheetRow], proposed: str, instead: str, choices: SheetChoices) -> str:
    first, *others = (row.line for row in rows)
    which = first.location
    if others:
        which = listed([first.location, *(line.where for line in others[:2])])
    if len(others) > 2:
        which = f"{first.location}, and {len(others)} more like it,"
    doubt = f"{which} could be a hand, or {instead}. Does it count?"
    return choices.choose(name_for("rows", [first, *others]), which, _ROWS, proposed, doubt)


def _in_order(rows: list[SheetRow]) -> list[SheetRow]:
    """Returns the rows oldest first, since a sheet may have the newest hand on top."""
    numbered = [(number, row) for row in rows if (number := row.number) is not None]
    numbers = [number for number, _ in numbered]
    if len(numbers) > 1 and numbers == sorted(set(numbers), reverse=True):
        return rows[::-1]
    for (before, _), (number, row) in pairwise(numbered):
        if number <= before:
            advice = SEVERAL_GAMES if number <= numbers[0] else "Number the hands in order."
            raise InputError(f"{row.line.location} has hand {number} after hand {before}. {advice}")
    return rows


def _choose_holds(
    rows: list[SheetRow], total: SheetRow | None, players: Players, choices: SheetChoices
) -> str:
    proposed, doubt = "points", ""
    if players.are_points or (total and _agrees(total, sums_of(rows))):
        pass
    elif total and _agrees(total, sums_of(_differences(rows))):
        proposed = "running"
        doubt = (
            f"{total.line.location} repeats the last scores. Does the sheet hold running totals?"
        )
    elif _climbs(rows):
        proposed = "running"
        doubt = "The scores climb from row to row. Does the sheet hold running totals?"
    return choices.choose("holds", "The scores are", HOLDS, proposed, doubt)


def _climbs(rows: list[SheetRow]) -> bool:
    """Whether the rows look like running totals, which grow and stay near the row before."""
    hands = [row for row in rows if len(row.figures) > 1]
    if len(hands) < 2:
        return False
    sizes = [sum(map(abs, row.figures.values())) for row in hands]
    changes = sum(abs(points) for row in _differences(hands) for points in row.figures.values())
    grows = sizes[-1] >= 1.5 * min(sizes[: len(sizes) // 2]) and sizes[-1] > sizes[0]
    highest = max(hands[-1].figures.values())
    is_suspicious = len(hands) > 4 or highest * len(hands) >= _SUSPICIOUS_RISE
    # The longer running totals go on, the smaller their changes are beside them.
    smooth = 0.7 if len(hands) < 5 else 0.5
    return grows and is_suspicious and changes <= smooth * sum(sizes)


def _differences(rows: list[SheetRow]) -> list[SheetRow]:
    totals: dict[int, int] = {}
    points = []
    for row in rows:
        gained = {column: total - totals.get(column, 0) for column, total in row.figures.items()}
        points.append(row._replace(figures=gained))
        totals |= row.figures
    return points


def _with_blanks(rows: list[SheetRow], players: Players, choices: SheetChoices) -> list[SheetRow]:
    numbered = any(row.number is not None for row in rows)
    # Among numbered hands, one figure beside a few words is a penalty, whatever else is blank.
    gaps = [row for row in rows if row.blanks and not (numbered and is_adjustment(row))]
    if not gaps:
        return rows
    location, name = gaps[0].line.location, players.names[gaps[0].blanks[0]]
    doubt = f"{location} has no score for {name}. Put it in, or say what a blank means."
    proposed = "zero" if any(len(row.figures) < MIN_PLAYERS for row in gaps) else "out"
    if choices.choose("blanks", "A blank means", _BLANKS, proposed, doubt) == "out":
        return rows
    for row in gaps:
        row.figures.update(dict.fromkeys(row.blanks, 0))
    return rows


def is_adjustment(row: SheetRow) -> bool:
    return len(row.figures) == 1 and bool(row.label) and row.number is None


def _check_total(
    total: SheetRow, points: list[SheetRow], players: Players, choices: SheetChoices
) -> None:
    sums = sums_of(points)
    for column, given in total.figures.items():
        if given != sums[column]:
            choices.warn(
                f"{total.line.location} gives {players.names[column]} a total of"
                f" {format_points(given)}, but the hands add up to {format_points(sums[column])}."
            )
