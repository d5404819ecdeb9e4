"""Which of a sheet's lines of scores are hands, and the figures in each."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import format_points, listed, quote

from .cells import SheetLine, number_in, read_cell
from .choices import SheetChoices, name_for
from .evidence import ends_on_last_row
from .headings import SEVERAL_GAMES
from .layout import SheetLayout
from .players import Players
from .words import (
    ADJUSTMENT,
    HELD,
    PENALTY,
    TAKEN_AWAY,
    TOTAL,
    hand_number,
    is_dash,
    is_like_a_score,
)

_BLANKS = {"zero": "Scored 0", "out": "Sat out"}
_ROWS = {"count": "Count it", "out": "Leave it out"}
_THOUSANDS = re.compile(r"-?\d{1,3}([. '’]\d{3})+")
_SLIP, _CARRY = 10, 100  # A total that was added up wrongly is often this near, or this far out.
_BIG_HAND = 150  # A hand this big seldom equals the sum of the others by chance.


class SheetRow(NamedTuple):
    line: SheetLine
    label: str
    figures: dict[int, int]  # The key is the column. A player who sat out has no figure.
    blanks: tuple[int, ...] = ()

    @property
    def number(self) -> int | None:
        return hand_number(self.label)


def read_rows(
    layout: SheetLayout, players: Players, target: int | None, choices: SheetChoices
) -> tuple[list[SheetRow], SheetRow | None]:
    """Returns the rows that count, oldest first, and the total row if there is one."""
    rows = [_read_row(line, players) for line in layout.scores]
    rows = [row for row in rows if any(row.line.cell(column) for column in players.names)]
    total = _final_total(layout, rows, players)
    if not rows and (total is None or any(total.figures.values())):
        raise InputError("No scores were found below the names.")
    if layout.names_again and all(row.number is None for row in rows):
        raise InputError(f"{layout.names_again.location} has the names again. {SEVERAL_GAMES}")
    _refuse_rows_of_held_cards(rows)
    rows = [each for row in rows for each in _as_penalties(row, rows, total, choices)]
    hands = _without_summaries(rows, layout.summaries, total, choices)
    if total is None and _ends_with_a_total(hands, target):
        *hands, total = hands
    hands = _in_order(_without_non_hands(hands, total, choices))
    counted = {row.line for row in hands}
    layout.left_out += [row.line for row in rows if row.line not in counted and row is not total]
    return hands, total


def finished_games(
    rows: list[SheetRow], target: int | None, choices: SheetChoices
) -> list[SheetRow]:
    """Among rows that are whole games, asks about any that stop short where others are won."""
    short = [row for row in rows if max(row.figures.values(), default=0) < (target or 0)]
    if len(short) == len(rows):
        return rows
    return _counted(rows, short, "a finished game, or an unfinished one", None, choices)


def _as_penalties(
    row: SheetRow, rows: list[SheetRow], total: SheetRow | None, choices: SheetChoices
) -> list[SheetRow]:
    """Gives each penalty in a row a row of its own. People often leave out the minus."""
    figures = {column: figure for column, figure in row.figures.items() if figure}
    if not (figures and TAKEN_AWAY.fullmatch(row.label)) or row.label.startswith(ADJUSTMENT):
        return [row]
    if max(figures.values()) > 0:
        options = {"minus": "Take it away", "plus": "Add it"}
        proven = "plus" if total and agrees(total, sums_of(rows)) else ""
        question = f"{row.line.location}, {quote(row.label)}, has no minus. Is it taken away?"
        field = name_for("sign", [row.line])
        if choices.choose(field, row.line.location, options, proven, question) == "minus":
            figures = {column: -abs(figure) for column, figure in figures.items()}
    return [SheetRow(row.line, row.label, {column: figure}) for column, figure in figures.items()]


def _refuse_rows_of_held_cards(rows: list[SheetRow]) -> None:
    for row in rows:
        if label := next(filter(HELD.fullmatch, row.line.filled), None):
            raise InputError(
                f"{row.line.location} has {quote(label)} on a row of its own. Give each hand one"
                " row, with scores such as 120-30."
            )


def sums_of(rows: Sequence[SheetRow]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for row in rows:
        sums.update(row.figures)
    return sums


def agrees(total: SheetRow, sums: Mapping[int, int]) -> bool:
    figures = total.figures.items()
    return len(figures) > 1 and all(sums.get(column, 0) == figure for column, figure in figures)


def is_adjustment(row: SheetRow) -> bool:
    return len(row.figures) == 1 and bool(row.label) and row.number is None


def _figure_in(line: SheetLine, column: int, heading: str) -> int | None:
    cell = line.cell(column)
    try:
        return read_cell(cell) if cell and not is_dash(cell) else None
    except InputError as error:
        raise InputError(f"{line.location}, under {heading}: {error}") from error


def _read_row(line: SheetLine, players: Players) -> SheetRow:
    figures = {}
    for column, name in players.names.items():
        if (figure := _figure_in(line, column, name)) is not None:
            figures[column] = figure
    for column, (heading, player, sign) in players.extras.items():
        if not (figure := _figure_in(line, column, heading)):
            continue
        if player not in figures:
            raise InputError(
                f"{line.location} has a figure under {quote(heading)}, but no score for"
                f" {players.names[player]}. Put it on the row of a hand that they played."
            )
        figures[player] += -abs(figure) if sign == "minus" else figure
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
    if below and not agrees(total, sums_of(rows)):
        raise InputError(
            f"{below[0].location} has scores below the total row, which is {first.where}."
            " If the file holds several games, import one game at a time."
        )
    return total


def _without_summaries(
    rows: list[SheetRow], labelled: set[SheetLine], total: SheetRow | None, choices: SheetChoices
) -> list[SheetRow]:
    """Drops a row such as Average if its figures bear that out. Max may only be who dealt."""
    hands = [row.figures for row in rows if row.line not in labelled]

    def is_proven(row: SheetRow) -> bool:
        columns = {at: [hand[at] for hand in hands if at in hand] for at in row.figures}
        return (len(hands) > 1 and all(columns.values())) and any(
            all(abs(row.figures[at] - summary(column)) < 1 for at, column in columns.items())
            for summary in (max, min, lambda column: sum(column) / len(column))
        )

    rows = [row for row in rows if not (row.line in labelled and is_proven(row))]
    doubtful = [row for row in rows if row.line in labelled]
    return _counted(rows, doubtful, "a hand, or a summary", total, choices)


def _ends_with_a_total(rows: list[SheetRow], target: int | None) -> bool:
    """Whether the last row, though not called Total, adds up every column."""
    if len(rows) < 2 or rows[-1].number is not None or len(rows[-1].figures) < 2:
        return False
    *above, last = rows
    numbered = any(row.number is not None for row in above)
    if numbered and last.figures == above[-1].figures:
        return True
    wins_the_game = ends_on_last_row([row.figures for row in rows], target)
    could_be_a_hand = len(above) == 1 or (len(above) == 2 and wins_the_game)
    return _is_sum(last, sums_of(above)) and (numbered or not could_be_a_hand)


def _is_sum(row: SheetRow, sums: Counter[int]) -> bool:
    return len(row.figures) > 1 and any(sums.values()) and row.figures == dict(sums)


def _without_non_hands(
    rows: list[SheetRow], total: SheetRow | None, choices: SheetChoices
) -> list[SheetRow]:
    """Settles the rows that add up other rows, and then the rows with an unusual label."""
    usual = Counter(map(_kind_of_label, rows)).most_common(1)[0][0] if rows else ""
    if any(row.number is not None for row in rows):
        usual = "number"
    sums: Counter[int] = Counter()
    hands, subtotals, odd = 0, [], []
    if len(rows) > 2 and rows[0].number is None and _is_sum(rows[0], sums_of(rows[1:])):
        subtotals.append(rows[0])
    alternating = _alternating_subtotals(rows)
    for row in rows[len(subtotals) :]:
        if row in alternating or _may_add_up(row, sums, hands, is_last=row is rows[-1]):
            subtotals.append(row)
            continue
        is_odd = _kind_of_label(row) != usual and (usual == "number" or bool(row.label))
        if is_adjustment(row):
            is_odd = bool(row.blanks and is_odd) or not PENALTY.fullmatch(row.label)
        if is_odd or _could_be_places(row):
            odd.append(row)
        sums.update(row.figures)
        hands += 1
    kind = "a hand, or a total row" if subtotals == rows[-1:] else "a hand, or a subtotal"
    rows = _counted(rows, subtotals, kind, total, choices)
    return _counted(rows, odd, "a hand, or something else", total, choices)


def _alternating_subtotals(rows: list[SheetRow]) -> list[SheetRow]:
    """Returns every second row, if most of its figures add up the two above. A slip carries on."""
    for first in (1, 2):  # Some sheets write a total under the first hand too.
        agree = [
            figure == sums_of(rows[max(0, at - 2) : at])[column]
            for at in range(first, len(rows), 2)
            for column, figure in rows[at].figures.items()
            if figure  # Zeros add up by chance.
        ]
        if len(rows) > 3 and sum(agree) > max(2, len(agree) / 2):
            return rows[first::2]
    return []


def _could_be_places(row: SheetRow) -> bool:
    figures = row.figures.values()
    return row.number is None and 1 in figures and all(0 < each <= len(figures) for each in figures)


def _kind_of_label(row: SheetRow) -> str:
    if row.number is not None:
        return "number"
    return "words" if row.label else "blank"


def _may_add_up(row: SheetRow, sums: Counter[int], hands: int, is_last: bool) -> bool:
    """Whether this may be a total, even with a slip in it, which must not turn into a hand."""
    if row.number is not None:
        # A total row can have a number, if the column of hand numbers was added up with the rest.
        return hands > 1 and is_last and _is_sum(row, sums)
    if len(row.figures) < 2:
        return False
    right = [figure for column, figure in row.figures.items() if figure and figure == sums[column]]
    slips = [abs(figure - sums[column]) for column, figure in row.figures.items()]
    is_near = all(slip <= _SLIP or slip == _CARRY for slip in slips)
    if not is_last:
        return hands > 1 and is_near and bool(right)
    if hands > 2:  # One hand seldom comes near the sum of so many.
        return bool(right) or is_near or max(slips) <= 3 * _SLIP
    if 2 * len(right) < len(row.figures):
        return hands > 1 and is_near
    return is_near or len(right) > 1 or right[0] > _BIG_HAND


def _counted(
    rows: list[SheetRow],
    doubtful: list[SheetRow],
    either: str,
    total: SheetRow | None,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Returns the rows with or without the doubtful ones, as a total row or the user says."""
    if not doubtful:
        return rows
    lines = [row.line for row in doubtful]
    in_doubt = set(lines)
    readings = {"count": rows, "out": [row for row in rows if row.line not in in_doubt]}
    proven = [name for name, kept in readings.items() if total and agrees(total, sums_of(kept))]
    first, *others = lines
    which = listed([first.location, *(line.where for line in others[:2])])
    if len(others) > 2:
        which = f"{first.location}, and {len(others)} more like it,"
    chosen = choices.choose(
        name_for("rows", lines),
        which,
        _ROWS,
        proven[0] if len(proven) == 1 else "",
        f"{which} could be {either}. Does it count?",
    )
    return readings[chosen]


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


def with_blanks(rows: list[SheetRow], players: Players, choices: SheetChoices) -> list[SheetRow]:
    numbered = any(row.number is not None for row in rows)
    # Among numbered hands, one figure beside a few words is a penalty, whatever else is blank.
    gaps = [row for row in rows if row.blanks and not (numbered and is_adjustment(row))]
    if not gaps:
        return rows
    location, name = gaps[0].line.location, players.names[gaps[0].blanks[0]]
    question = f"{location} has no score for {name}. What does a blank mean?"
    if choices.choose("blanks", "A blank means", _BLANKS, question=question) == "zero":
        for row in gaps:
            row.figures.update(dict.fromkeys(row.blanks, 0))
    return rows


def check_total(
    total: SheetRow, points: list[SheetRow], players: Players, choices: SheetChoices
) -> None:
    sums, slips = sums_of(points), []
    for column, name in players.names.items():
        cell, given = total.line.cell(column), total.figures.get(column)
        if given != sums[column] and (given is not None or is_like_a_score(cell)):
            said = quote(cell) if given is None else format_points(given)
            slips.append(
                f"{total.line.location} gives {name} a total of {said},"
                f" but the hands add up to {format_points(sums[column])}."
            )
    if slips:
        choices.confirm(" ".join(slips), "The hands are right")
