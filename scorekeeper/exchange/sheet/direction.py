"""Whether a sheet's names run across the top or down the side.

If any column could hold the names, the user is asked, unless the hands are plainly numbered in one
direction and not in the other.
"""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote

from . import words
from .cells import SheetLine, transpose
from .choices import SheetChoices
from .headings import MAX_COLUMNS, NO_SCORES, SEVERAL_GAMES, has_scores
from .words import counts_in_order, hand_number, is_date, without_summaries
from .writer import ADJUSTMENT, NOT_COUNTED, PAIR_TOTAL

_DIRECTIONS = {"top": "Across the top", "side": "Down the side"}


class _NameColumn(NamedTuple):
    """The column that would hold the names, if they ran down the side."""

    at: int
    names: list[str]  # This is empty if its cells could not be names.


def with_names_on_top(
    lines: list[SheetLine], header: SheetLine | None, choices: SheetChoices
) -> tuple[list[SheetLine], bool]:
    """Returns the lines with the names first, and whether rows and columns were swapped."""
    body = [line for line in lines if not (header and line.filled == header.filled)]
    column = _find_name_column(lines, header, body)
    proposed, doubt = "top", ""
    if column.names:
        proposed, is_sure = (
            _likelier_direction(column.at, header, body) if header else ("side", False)
        )
        if not is_sure:
            first, second = [*map(quote, column.names), "the rows below it"][:2]
            doubt = f"Are {first} and {second} players, with names down the side?"
    if choices.choose("names", "The names run", _DIRECTIONS, proposed, doubt) == "side":
        return _transposed(column.at, lines, header), True
    if not header:
        raise InputError(NO_SCORES)
    return lines, False


def _find_name_column(
    lines: list[SheetLine], header: SheetLine | None, body: list[SheetLine]
) -> _NameColumn:
    headings = header.cells if header else ()
    for at, heading in enumerate(headings):
        if words.PLAYER.fullmatch(heading):
            # Several games repeat their names, and are refused once the sheet is turned.
            first_game = list(takewhile(lambda line: line.cells != headings, lines[1:]))
            return _NameColumn(at, _names_in(at, first_game))
    first = min(line.cells.index(line.filled[0]) for line in lines)
    for at in range(first, MAX_COLUMNS):
        # A corner such as Date may label the row beside it, and not the column below it.
        holds_remarks = at > first and header and words.REMARKS.fullmatch(header.cell(at))
        if not holds_remarks and (names := _names_in(at, body)):
            return _NameColumn(at, names)
    # Only the first player may have been named, with the others' cells left blank.
    label, *later = [line.cell(first) for line in body if line.numbers] or [""]
    is_lone_name = label and later and not any(later) and not _labels_a_total(label)
    return _NameColumn(first, [label] if is_lone_name and words.could_be_name(label) else [])


def _names_in(at: int, body: list[SheetLine]) -> list[str]:
    """Returns a column's labels if each could name the player whose scores are in its row."""
    labels = [line.cell(at) for line in body if line.numbers and line.cell(at)]
    labels = [label for label in labels if not _labels_a_total(label)]
    if len(labels) >= 4 and len(set(labels[1::2])) == 1:
        labels = labels[::2]  # A label on every second row, such as “So far”, is not a player.
    labels = words.without_seats(labels)
    each_once = len(set(labels)) == len(labels) > 1
    return labels if each_once and all(map(words.could_be_name, labels)) else []


def _labels_a_total(label: str) -> bool:
    by_the_app = label == PAIR_TOTAL or label.startswith(ADJUSTMENT) or label.endswith(NOT_COUNTED)
    return by_the_app or bool(words.TOTAL.fullmatch(label))


def _likelier_direction(
    names_at: int, header: SheetLine, body: list[SheetLine]
) -> tuple[str, bool]:
    """Returns the likelier direction for the names, and whether the sheet proves it."""
    headings = without_summaries(cell for at, cell in enumerate(header.cells) if at != names_at)
    numbered = [heading for heading in headings if hand_number(heading) is not None]
    hands_across = counts_in_order(numbered) and len(numbered) >= min(2, len(headings))
    hands_down = any(
        words.HAND_WORD.match(heading)
        and counts_in_order(without_summaries(line.cell(at) for line in body if line.numbers))
        for at, heading in enumerate(header.cells)
    )
    if hands_down:
        return "top", not hands_across and bool(header.cell(names_at))
    if hands_across:
        return "side", not _could_be_names_under_numbers(header, body)
    is_headed_player = words.PLAYER.fullmatch(header.cell(names_at))
    # One word, such as a title or a label for the dates, cannot name all the players.
    names_nobody = all(map(is_date, headings[1:]))
    return "side" if is_headed_player or names_nobody else "top", False


def _could_be_names_under_numbers(header: SheetLine, body: list[SheetLine]) -> bool:
    """Whether different words stand under the numbers on top, which may then be seats."""
    numbered = [at for at, cell in enumerate(header.cells) if hand_number(cell) is not None]
    above_scores = takewhile(lambda line: not line.numbers, body)
    return any(len({line.cell(at) for at in numbered}) == len(numbered) for line in above_scores)


def _transposed(names_at: int, lines: list[SheetLine], header: SheetLine | None) -> list[SheetLine]:
    if again := [line for line in lines[1:] if header and line.filled == header.filled]:
        raise InputError(f"{again[0].location} has the headings again. {SEVERAL_GAMES}")
    lines = [line for line in lines if line is header or has_scores(line)]
    if len(lines) > MAX_COLUMNS:
        raise InputError("This sheet has too many rows for each to be a player.")
    if _starts_with_seats(names_at, lines, header):
        lines = [replace(line, cells=("",) * names_at + line.cells[names_at:]) for line in lines]
    transposed = transpose(lines, names_at) if lines else []
    if len(transposed) < 2:
        raise InputError(NO_SCORES)
    names = list(transposed[0].cells)
    if header:  # After the swap the corner cell heads the hands' labels, whatever it said.
        names[0] = "Hand"
    return [replace(transposed[0], cells=tuple(words.without_seats(names))), *transposed[1:]]


def _starts_with_seats(names_at: int, lines: list[SheetLine], header: SheetLine | None) -> bool:
    """Whether all that comes before each name is the player's seat or rank, which is no score."""
    if header and any(hand_number(cell) is not None for cell in header.cells[:names_at]):
        return False
    before = [" ".join(line.cells[:names_at]).strip() for line in lines if line is not header]
    return any(before) and words.could_be_seats([hand_number(cell) for cell in before if cell])
