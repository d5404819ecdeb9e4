"""Whether a sheet's names run across the top or down the side.

If any column could hold the names, the user is asked, unless the hands are labelled in only one
direction, or only one direction makes a finished game.
"""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote

from . import words
from .cells import SheetLine, number_in, transpose
from .choices import SheetChoices
from .evidence import ends_on_last_row
from .headings import MAX_COLUMNS, NO_SCORES, SEVERAL_GAMES, has_scores
from .words import (
    ADJUSTMENT,
    are_hands_in_words,
    counts_in_order,
    hand_number,
    is_date,
    without_summaries,
)
from .writer import NOT_COUNTED, PAIR_TOTAL

_DIRECTIONS = {"top": "Across the top", "side": "Down the side"}


class _NameColumn(NamedTuple):
    """The column that would hold the names, if they ran down the side."""

    at: int
    names: list[str]  # This is empty if its cells could not be names.


def with_names_on_top(
    lines: list[SheetLine], header: SheetLine | None, target: int | None, choices: SheetChoices
) -> tuple[list[SheetLine], bool]:
    """Returns the lines with the names first, and whether rows and columns were swapped."""
    body = [line for line in lines if not (header and line.filled == header.filled)]
    column = _find_name_column(lines, header, body)
    proven, question = "top", ""
    if column.names:
        by_labels = header and _proven_by_labels(column.at, header, body)
        proven = by_labels or _proven_by_the_game(column, header, body, target)
        first, second = [*map(quote, column.names), "the rows below it"][:2]
        question = f"Are {first} and {second} players, with names down the side?"
        if column.names[0][-1].isdigit():
            question += " If a score follows a name, put a comma between them below."
    if choices.choose("names", "The names run", _DIRECTIONS, proven, question) == "side":
        return _transposed(column.at, lines, header), True
    if not header:
        raise InputError(NO_SCORES)
    return lines, False


def _find_name_column(
    lines: list[SheetLine], header: SheetLine | None, body: list[SheetLine]
) -> _NameColumn:
    headings = header.cells if header else ()
    # Several games repeat their names, and are refused once the sheet is turned.
    first_game = list(takewhile(lambda line: line.cells != headings, lines[1:]))
    if header and counts_in_order(header.filled):
        body = first_game
    for at, heading in enumerate(headings):
        if words.PLAYER.fullmatch(heading):
            return _NameColumn(at, _names_in(at, first_game))
    first = min(line.cells.index(line.filled[0]) for line in lines)
    for at in range(first, MAX_COLUMNS):
        names = _names_in(at, body)
        # A corner such as Dealer may label the row beside it, and not the column below it.
        if names and not (at > first and header and _is_about_hands(at, names, header)):
            return _NameColumn(at, names)
    # Only the first player may have been named, with the others' cells left blank.
    label, *later = [line.cell(first) for line in body if line.numbers] or [""]
    is_lone_name = label and later and not any(later) and not _labels_a_total(label)
    return _NameColumn(first, [label] if is_lone_name and words.could_be_name(label) else [])


def _is_about_hands(at: int, labels: list[str], header: SheetLine) -> bool:
    """Whether a column says something of each hand, such as which of those on top went out."""
    if _has_numbers_on_top(at, header) or are_hands_in_words(header.filled[-2:]):
        return False
    return bool(words.NOTES.fullmatch(header.cell(at))) or set(labels) <= set(header.cells)


def _names_in(at: int, body: list[SheetLine]) -> list[str]:
    """Returns a column's labels if each could name the player whose scores are in its row."""
    labels = [line.cell(at) for line in body if line.numbers and line.cell(at)]
    labels = [label for label in labels if not _labels_a_total(label)]
    if len(labels) >= 4 and len(set(labels[1::2])) == 1:
        labels = labels[::2]  # A label on every second row, such as “So far”, is not a player.
    labels = words.without_seats(labels)
    each_once = len(set(labels)) == len(labels) > 1
    are_names = all(map(words.could_be_name, labels)) and not are_hands_in_words(labels)
    return labels if each_once and are_names else []


def _labels_a_total(label: str) -> bool:
    by_the_app = label == PAIR_TOTAL or label.startswith(ADJUSTMENT) or label.endswith(NOT_COUNTED)
    return by_the_app or bool(words.TOTAL.fullmatch(label))


def _has_numbers_on_top(names_at: int, header: SheetLine) -> bool:
    headings = without_summaries(cell for at, cell in enumerate(header.cells) if at != names_at)
    numbered = [heading for heading in headings if hand_number(heading) is not None]
    return counts_in_order(numbered) and len(numbered) >= min(2, len(headings))


def _proven_by_labels(names_at: int, header: SheetLine, body: list[SheetLine]) -> str:
    hands_across = _has_numbers_on_top(names_at, header)
    hands_down = any(
        words.HAND_WORD.match(heading)
        and counts_in_order(without_summaries(line.cell(at) for line in body if line.numbers))
        for at, heading in enumerate(header.cells)
    )
    if hands_down:
        return "top" if not hands_across and header.cell(names_at) else ""
    return "side" if hands_across and not _could_be_names_under_numbers(header, body) else ""


def _proven_by_the_game(
    column: _NameColumn, header: SheetLine | None, body: list[SheetLine], target: int | None
) -> str:
    """Returns the direction in which the scores make a finished game, if only one does."""
    rows = [
        {at: number for at, cell in enumerate(line.cells) if (number := number_in(cell))}
        for line in body
        if line.numbers
    ]
    if header and len(rows) > MAX_COLUMNS:
        return "top"  # No game has so many players.
    if not target or any(name[-1].isdigit() for name in column.names):
        return ""  # In “Ann 20, 187, 150” the first score is stuck to the name.
    # Dealers are named in both directions, and a figure that wins by itself is no hand's points.
    has_dealers = header and not set(column.names).isdisjoint(header.cells)
    if has_dealers or any(max(row.values(), default=0) >= target for row in rows):
        return ""
    places = sorted({at for row in rows for at in row})
    turned = [{seat: row.get(at, 0) for seat, row in enumerate(rows)} for at in places]
    top, side = ends_on_last_row(rows, target), ends_on_last_row(turned, target)
    if side and not top and len(turned) > len(rows):
        return "side"
    return "top" if header and top and not side and len(rows) > len(turned) else ""


def _could_be_names_under_numbers(header: SheetLine, body: list[SheetLine]) -> bool:
    """Whether different words stand under the numbers on top, which may then be seats."""
    numbered = [at for at, cell in enumerate(header.cells) if hand_number(cell) is not None]
    above_scores = takewhile(lambda line: not line.numbers, body)
    under = ({line.cell(at) for at in numbered} for line in above_scores)
    return any(len(cells) == len(numbered) and not any(map(is_date, cells)) for cells in under)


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
    names = [name.removesuffix(":") for name in transposed[0].cells]
    if header:  # After the swap the corner cell heads the hands' labels, whatever it said.
        names[0] = "Hand"
    return [replace(transposed[0], cells=tuple(words.without_seats(names))), *transposed[1:]]


def _starts_with_seats(names_at: int, lines: list[SheetLine], header: SheetLine | None) -> bool:
    """Whether all that comes before each name is the player's seat, which is no score."""
    above = header.cells[:names_at] if header else ()
    if any(hand_number(cell) is not None or words.PLACES.fullmatch(cell) for cell in above):
        return False  # Places are kept, to be checked against the totals.
    before = [" ".join(line.cells[:names_at]).strip() for line in lines if line is not header]
    return any(before) and words.could_be_seats([hand_number(cell) for cell in before if cell])
