"""Finding the names, the hand column and the rows of scores in a family's sheet."""

import re
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rummy.text import quote, read_name, read_number

from .decoding import Line, is_number
from .sheet_export import FORMULA_STARTS

TOTAL = re.compile(r"(?i)(grand |final )?(totals?|sum|summe|gesamt|final)( score| points)?\W*")
_HAND = re.compile(r"(?i)((hands?|rounds?|deals?|games?) ?(#|no|number)?|#|no|nr|number)[.:]?")
_ASIDE = re.compile(r"(?i)(date|dealer|notes?|comments?|remarks?|winner|went out):?")


class Layout(NamedTuple):
    names: dict[int, str]  # by column
    label: int | None  # the hand column
    body: list[Line]


def is_total(line: Line) -> bool:
    return any(TOTAL.fullmatch(cell) for cell in line.filled[:1] + line.filled[-1:])


def hand_number(label: str) -> int | None:
    match = re.fullmatch(r"(?i)(?:hand|round|deal|game|#)? ?(\d{1,4})(?:[.,]0+)?[.:)]?", label)
    return int(match[1]) if match else None


def find_layout(lines: list[Line]) -> Layout:
    header = _find_header(lines)
    body = [row for row in lines if row.number > header.number and row.cells != header.cells]
    scored = [row for row in body if row.has_number and not is_total(row)]
    columns = sorted({at for row in (header, *scored) for at, cell in enumerate(row.cells) if cell})
    columns = [at for at in columns if not _is_aside(header, at, scored, columns)]
    label = next((at for at in columns if _HAND.fullmatch(header.cell(at))), None)
    if label is None and columns and _is_hand_column(header, columns[0], scored, body):
        label = columns[0]
    again = [row for row in lines if row.number > header.number and row.cells == header.cells]
    if again and label is None:
        raise Fault(f"Row {again[0].number} has the names again. Import one game at a time.")
    names: dict[int, str] = {}
    for at in (at for at in columns if at != label):
        name = header.cell(at)
        if not name:
            row = next(row for row in scored if row.cell(at))
            raise Fault(f"Row {row.number} has {quote(row.cell(at))} in a column with no name.")
        if TOTAL.fullmatch(name) or _ASIDE.fullmatch(name):
            raise Fault(
                f"Row {header.number}: {quote(name)} heads a column of numbers, but does not look"
                " like a player. Delete that column, or rename it."
            )
        try:
            unescaped = name.startswith("'") and name[1:].startswith(FORMULA_STARTS)
            names[at] = read_name(name[1:] if unescaped else name, names.values())
        except Fault as fault:
            raise Fault(f"Row {header.number}: {fault}") from fault
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Fault(
            f"Row {header.number} should name {MIN_PLAYERS} to {MAX_PLAYERS} players,"
            f" and names {len(names)}."
        )
    return Layout(names, label, body)


def _find_header(lines: list[Line]) -> Line:
    """The last row of words before the scores begin. Whatever is above it is a title."""
    header = None
    for line in lines:
        if len(line.filled) < 2:
            continue
        if not line.has_number or (
            not header and line.numbers < len(line.filled) - 1 and _HAND.fullmatch(line.filled[0])
        ):
            if header and header.cells != line.cells and len(header.filled) >= len(line.filled):
                raise Fault(
                    f"The names could be in row {header.number} or row {line.number}. Delete the"
                    " other, or if it is a hand, write its scores as whole numbers."
                )
            header = line
        elif header and line.numbers >= 2:
            return header
    raise Fault("No scores were found. The sheet needs names across the top and a row per hand.")


def _is_aside(header: Line, at: int, scored: list[Line], columns: list[int]) -> bool:
    """A column of dates, dealers or notes, or of each row's sum."""
    if _ASIDE.fullmatch(header.cell(at)):
        return not all(is_number(row.cell(at)) for row in scored)
    return bool(TOTAL.fullmatch(header.cell(at))) and at == columns[-1] and _sums_rows(at, scored)


def _sums_rows(at: int, scored: list[Line]) -> bool:
    for row in scored:
        numbers = [read_number(c, limit=10**9) for c in row.cells[: at + 1] if is_number(c)]
        if not numbers or numbers[-1] not in (sum(numbers[:-1]), sum(numbers[1:-1])):
            return False
    return True


def _is_hand_column(header: Line, at: int, scored: list[Line], body: list[Line]) -> bool:
    """Whether the first column numbers the hands, though it is not called Hand."""
    numbers = [hand_number(row.cell(at)) for row in scored if row.cell(at)]
    if len(numbers) > 1 and not re.search(r"\d", scored[-1].cell(at)) and numbers[-1] is None:
        numbers.pop()  # a total row, in any language
    counts = set(numbers) == set(range(1, len(numbers) + 1))
    if not header.cell(at):
        # Scores under a blank corner would be a player without a name.
        return all(n is None or n <= 2 * len(numbers) for n in numbers)
    if any(
        TOTAL.fullmatch(row.cell(at)) and row.numbers < len(header.filled)
        for row in body
        if row.has_number
    ):
        return True
    if counts and len(numbers) > 2:
        return True
    small = [n for n in numbers if n and n <= 2 * len(numbers)]
    if numbers and (counts or (len(numbers) > 1 and numbers == sorted(set(small)))):
        raise Fault(
            f"Row {header.number}: {quote(header.cell(at))} could be a player, or the column of"
            " hand numbers. If it numbers the hands, call it Hand; if not, add a Hand column."
        )
    return False
