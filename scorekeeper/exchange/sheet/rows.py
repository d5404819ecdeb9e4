"""The figures that a line of a sheet gives to each player."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError

from .cells import SheetLine, number_in, read_cell
from .choices import SheetChoices
from .players import Players
from .words import TOTAL, hand_number, is_dash

_BLANKS = {"zero": "Scored 0", "out": "Sat out"}
_THOUSANDS = re.compile(r"-?\d{1,3}([. '’]\d{3})+")


class SheetRow(NamedTuple):
    line: SheetLine
    label: str
    figures: dict[int, int]  # The key is the column. A player who sat out has no figure.
    blanks: tuple[int, ...] = ()

    @property
    def number(self) -> int | None:
        return hand_number(self.label)


def read_row(line: SheetLine, players: Players) -> SheetRow:
    figures = {}
    for column, name in players.names.items():
        if (figure := figure_in(line, column, name)) is not None:
            figures[column] = figure
    if players.hand_column is None:
        in_front = line.cells[: min(players.names)]
        label = next((cell for cell in in_front if cell and number_in(cell) is None), "")
    else:
        label = line.cell(players.hand_column)
    blanks = tuple(column for column in players.names if not line.cell(column))
    return SheetRow(line, label, figures, blanks)


def read_totals(line: SheetLine, players: Players) -> SheetRow:
    cells = [line.cell(column) for column in players.names]
    # Scores are whole numbers, so a total of 1.050 is over a thousand. It is only used as a check.
    cells = [re.sub(r"[^-\d]", "", cell) if _THOUSANDS.fullmatch(cell) else cell for cell in cells]
    numbers = [number_in(cell) for cell in cells]
    if (any(map(TOTAL.fullmatch, cells)) or not any(cells)) and len(line.numbers) == len(cells):
        # The figures stand further along, as when the word Total took the first player's column.
        numbers = [*line.numbers]
    figures = zip(players.names, numbers, strict=True)
    return SheetRow(line, "", {column: number for column, number in figures if number is not None})


def figure_in(line: SheetLine, column: int, heading: str) -> int | None:
    cell = line.cell(column)
    try:
        return read_cell(cell) if cell and not is_dash(cell) else None
    except InputError as error:
        raise InputError(f"{line.location}, under {heading}: {error}") from error


def sums_of(rows: Sequence[SheetRow]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for row in rows:
        sums.update(row.figures)
    return sums


def with_partners(row: SheetRow, pairs: Mapping[int, int]) -> dict[int, int]:
    """Returns each player's figure with their partner's added, if they have one."""
    totals: Counter[int] = Counter()
    for column, figure in row.figures.items():
        totals[pairs.get(column, column)] += figure
    return {column: totals[pairs.get(column, column)] for column in row.figures}


def agrees(total: SheetRow, sums: Mapping[int, int]) -> bool:
    figures = total.figures.items()
    return len(figures) > 1 and all(sums.get(column, 0) == figure for column, figure in figures)


def is_adjustment(row: SheetRow) -> bool:
    return len(row.figures) == 1 and bool(row.label) and row.number is None


def with_points_added(rows: list[SheetRow], above: int, column: int, points: int) -> list[SheetRow]:
    """Adds to a player's latest score in the first `above` rows, or else to their first score."""
    played = [at for at, row in enumerate(rows) if column in row.figures] or [0]
    at = max((at for at in played if at < above), default=played[0])
    figures = rows[at].figures | {column: rows[at].figures.get(column, 0) + points}
    return [*rows[:at], rows[at]._replace(figures=figures), *rows[at + 1 :]]


def with_blanks(rows: list[SheetRow], players: Players, choices: SheetChoices) -> list[SheetRow]:
    numbered = any(row.number is not None for row in rows)
    # Among numbered hands, one figure beside a few words is a penalty, whatever else is blank.
    gaps = [row for row in rows if row.blanks and not (numbered and is_adjustment(row))]
    if not gaps:
        return rows
    if spaced := next((row.line for row in gaps if row.line.is_spaced), None):
        raise InputError(
            f"{spaced.location} is short of a score, and spaces do not show whose."
            " Write 0 in its place, or a dash for someone who sat out."
        )
    location, name = gaps[0].line.location, players.names[gaps[0].blanks[0]]
    question = f"{location} has no score for {name}. What does a blank mean?"
    if choices.choose("blanks", "A blank means", _BLANKS, question=question) == "zero":
        for row in gaps:
            row.figures.update(dict.fromkeys(row.blanks, 0))
    return rows
