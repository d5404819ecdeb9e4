"""From an uploaded file's bytes to its text, and from text to rows of cells."""

import codecs
import csv
import io
from itertools import islice
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_HANDS
from scorekeeper.rummy.text import read_number, tidy

MAX_SHEET = 500_000  # characters
_MAX_ROWS, _MAX_COLUMNS = 4 * MAX_HANDS, 40
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Line(NamedTuple):
    number: int  # as a spreadsheet numbers its rows
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.filled))

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.filled))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_number(cell: str) -> bool:
    try:
        read_number(cell, limit=10**9)
    except Fault:
        return False
    return True


def decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Fault("This is a workbook. Open it, save it as CSV, and import that file.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Fault("This is not a text file. Save the sheet as CSV, and import that.")


def read_lines(text: str) -> list[Line]:
    """The rows that hold something, split by whichever separator finds the most numbers."""
    if len(text) > MAX_SHEET:
        raise Fault(f"This file is too big for a score sheet of at most {MAX_HANDS} hands.")
    separator = max("\t;,|", key=lambda mark: sum(line.numbers for line in _split(text, mark, 50)))
    lines = _split(text, separator, _MAX_ROWS + 1)
    if len(lines) > _MAX_ROWS:
        raise Fault(f"This sheet has too many rows: a game can have {MAX_HANDS} hands.")
    if wide := next((line for line in lines if len(line.cells) > _MAX_COLUMNS), None):
        raise Fault(f"Row {wide.number} has too many columns for a score sheet.")
    return lines


def _split(text: str, separator: str, most: int) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = ((number, row) for number, row in enumerate(reader, 1) if "".join(row).strip())
    try:
        return [_line(number, row) for number, row in islice(rows, most)]
    except csv.Error:
        return []


def _line(number: int, row: list[str]) -> Line:
    last = max(at for at, cell in enumerate(row) if cell.strip())
    return Line(number, [tidy(cell) for cell in row[: min(last, _MAX_COLUMNS) + 1]])
