"""From a sheet's text to its lines of cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, zip_longest
from string import ascii_uppercase

from scorekeeper.rummy.entry.sums import MAX_SUM, read_sum
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_HANDS
from scorekeeper.rummy.text import quote, read_number, tidy

from .words import A_WORD, ADJUSTMENT, DIVIDER, PENALTY, TOTAL, YEAR, is_dash, is_date

MAX_SHEET = 500_000  # This is in characters.
_MAX_LINES, _MAX_CELLS = 4 * MAX_HANDS, 40 * MAX_HANDS
_LABEL_AND_FIGURE = re.compile(r"(.*[^\W\d].*)(?:: |(?<!\d):)([^:]+)")
_NUMBER_AND_FIGURE = re.compile(r"(\d{1,3}[.)]) (.+)")
_NAME_AND_FIGURE = re.compile(r"(\D*[^\W\d]) ?[-–] (-?\d+)")
_BULLET = re.compile(r"^[•◦▪*] ?(?=[-−–\d(])|^[•◦▪]( |$)")
_FRACTION = re.compile(r"-?\d+[.,]\d+")
_MARKS = "\t;,|"
_SAMPLE = 5000  # The separator is chosen from this many characters.


@dataclass(frozen=True)
class SheetLine:
    """One row of a sheet, or one column if the sheet has its names down the side."""

    location: str  # This is what a spreadsheet would call it, such as "Row 3" or "Column C".
    cells: tuple[str, ...]
    is_spaced: bool = False  # Spaces split its cells, so they may have split a name too.
    is_set_off: bool = False  # There is a blank or ruled line above it.

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numbers(self) -> list[int]:
        return [number for cell in self.filled if (number := number_in(cell)) is not None]

    @property
    def where(self) -> str:
        """The location in lower case, for the middle of a sentence."""
        return self.location[0].lower() + self.location[1:]

    @property
    def quoted(self) -> str:
        """Its cells in quotation marks, for a question about it."""
        return quote(", ".join(self.filled))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_cell(cell: str) -> int:
    """Reads a cell as a score field would. A lone number may be bigger, as a long total is."""
    try:
        return read_number(cell, limit=10**11)
    except InputError:
        return read_sum(cell).total


def number_in(cell: str) -> int | None:
    return _number_in(cell) if 0 < len(cell) <= MAX_SUM else None


@lru_cache(maxsize=4096)
def _number_in(cell: str) -> int | None:
    try:
        return None if is_date(cell) else read_cell(cell)
    except InputError:
        return None


def is_words(cell: str) -> bool:
    """Whether the cell has more to say than a figure, a dash, a date or Total."""
    is_a_figure = number_in(cell) is not None or _FRACTION.fullmatch(cell)
    # A date has at most a weekday and a month in words.
    is_a_date = is_date(cell) and len(A_WORD.findall(cell)) <= 2
    return bool(cell) and not (is_a_figure or is_dash(cell) or is_a_date or TOTAL.fullmatch(cell))


def read_lines(text: str) -> list[SheetLine]:
    """Splits the text into cells, and returns the rows that are not empty."""
    if len(text) > MAX_SHEET:
        raise InputError(f"This file is too big for a score sheet of at most {MAX_HANDS} hands.")
    separator = max(_MARKS + " ", key=lambda mark: _fit(text.lstrip()[:_SAMPLE], mark))
    try:
        rows = list(islice(_split(text, separator), _MAX_LINES + 1))
    except csv.Error as error:
        raise InputError("A cell is far too long. Is a quotation mark left open?") from error
    if len(rows) > _MAX_LINES:
        raise InputError(f"This sheet has too many rows: a game can have {MAX_HANDS} hands.")
    widest = max((len(row) for _, row in rows), default=0)
    if widest > _MAX_LINES or sum(len(row) - row.count("") for _, row in rows) > _MAX_CELLS:
        raise InputError("This file has too many cells for the score sheet of one game.")
    lines: list[SheetLine] = []
    above = 0
    for number, row in rows:
        if any(_holds_rows(cell, separator) for cell in row if "\n" in cell):
            raise InputError(
                f"Row {number} leaves a quotation mark open, which swallows the rows below it."
                " Close it, or take it out."
            )
        cells = (_BULLET.sub("", tidy(row[0])), *(cell and tidy(cell) for cell in row[1:]))
        line = SheetLine(f"Row {number}", cells, separator == " ", is_set_off=number > above + 1)
        if not all(map(DIVIDER.fullmatch, line.filled)):
            lines.append(_with_label_apart(_split_like(lines[-1], line) if lines else line))
            above = number
    return lines


def transpose(lines: Sequence[SheetLine], first: int) -> list[SheetLine]:
    """Swaps rows and columns, and moves the column at index `first` to the front."""
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    transposed = [
        SheetLine(f"Column {column_letter(at)}", cells) for at, cells in enumerate(columns)
    ]
    transposed.insert(0, transposed.pop(first))
    return [line for line in transposed if line.filled]


def column_letter(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


def _split_like(above: SheetLine, line: SheetLine) -> SheetLine:
    """A phone has no Tab key, so a hand that is added to a pasted sheet has another separator."""
    text = line.filled[0]
    if len(line.filled) > 1 or len(above.numbers) < 2 or not is_words(text):
        return line  # It is split already, or is one figure, a time or a date.
    split = replace(line, cells=tuple(re.split(r"[,;:| ]+", text)))
    if any(map(YEAR.fullmatch, split.cells)):
        return line
    return split if len(split.numbers) == len(split.cells) == len(above.cells) else line


def _with_label_apart(line: SheetLine) -> SheetLine:
    """Splits the first cell of a line such as “Ann: 185, 140”, “Ann - 185, 140” or “1. 85, 60”."""
    first, *others = line.cells
    patterns = (_LABEL_AND_FIGURE, _NUMBER_AND_FIGURE, _NAME_AND_FIGURE)
    matches = (pattern.fullmatch(first) for pattern in patterns if len(first) <= MAX_SUM)
    found = next(filter(None, matches), None)
    if not found or first.startswith(ADJUSTMENT) or number_in(found[2]) is None:
        return line
    if found.re is _NAME_AND_FIGURE and PENALTY.fullmatch(found[1]):
        return line  # This dash may be a minus.
    is_all_figures = len(line.numbers) == len(line.filled) - 1 > 0
    return replace(line, cells=(*found.groups(), *others)) if is_all_figures else line


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    for number, row in enumerate(reader, 1):
        if "".join(row).strip():
            yield number, row


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Rates a separator by how many lines it splits well, and then by the numbers it finds."""
    lines = [SheetLine("", tuple(row)) for _, row in _split(sample, separator)]
    if separator == " ":
        lines = [line for line in lines if set(_MARKS).isdisjoint("".join(line.cells))]
    split = [line for line in lines if len(line.cells) > 1]
    scored = [line for line in split if len(line.numbers) > 1]
    # Any title has spaces in it, so a line of words is no evidence that spaces are the separator.
    words = 0 if separator == " " else len(split) - len(scored)
    return 2 * len(scored) + words, sum(len(line.numbers) for line in split)


def _holds_rows(cell: str, separator: str) -> bool:
    """Whether a cell of several lines has scores in it, and so is more than a long note."""
    later_lines = cell.split("\n")[1:_MAX_LINES]
    return any(
        separator in line and SheetLine("", tuple(line.split(separator))).numbers
        for line in later_lines
    )
