"""Rows that add up other rows: the total, and any subtotals."""

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import format_points, quote

from .cells import SheetLine, number_in
from .choices import SheetChoices, name_for
from .evidence import ends_on_last_row
from .headings import IF_SEVERAL_GAMES
from .layout import SheetLayout
from .players import Players
from .rows import SheetRow, agrees, read_totals, sums_of, with_points_added
from .words import is_like_a_score

_SLIP, _CARRY = 10, 100  # A total that was added up wrongly is often this near, or this far out.
_SMALL_HAND = 50  # Figures this small are often near the sum of the others by chance.
_PAGE = 20  # A subtotal that starts afresh adds up fewer hands than this.
_LEAP = 1.6  # A hand is seldom this many times the best so far, for every player at once.
_BIG_HAND = 150  # A hand this big seldom equals the sum of the others by chance.


def labelled_total(layout: SheetLayout, rows: list[SheetRow], players: Players) -> SheetRow | None:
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
            " Move that row above the total if it counts, or take it out if it does not."
            f" {IF_SEVERAL_GAMES}"
        )
    return total


def ends_with_a_total(rows: list[SheetRow], target: int | None) -> bool:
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


def possible_subtotals(rows: list[SheetRow]) -> list[SheetRow]:
    sums: Counter[int] = Counter()
    page: list[SheetRow] = []  # These are the hands since the last subtotal.
    hands, subtotals = 0, []
    if _starts_with_a_total(rows):
        subtotals.append(rows[0])
    evident = [*_alternating_subtotals(rows), *_repeated_at_the_end(rows), *_leap_at_the_end(rows)]
    evident += [*filter(_is_in_brackets, rows), *_still_to_go(rows)]
    for row, below in list(zip_longest(rows, rows[1:]))[len(subtotals) :]:
        is_repeated = below and below.figures == row.figures and hands == 1
        ends_a_page = subtotals and 1 < len(page) < _PAGE and _is_sum(row, sums_of(page))
        if (
            row in evident
            or ends_a_page
            or (not is_repeated and _may_add_up(row, sums, hands, not below))
        ):
            subtotals.append(row)
            page = []
        else:
            page.append(row)
            sums.update(row.figures)
            hands += 1
    return subtotals


def last_running_totals(
    rows: list[SheetRow], layout: SheetLayout, players: Players, checked: SheetRow | None
) -> SheetRow | None:
    """Returns each last running total plus any later hands, if the hands and `checked` differ.

    The result has no cells, since it is no row of the sheet.
    """
    place = {line.location: at for at, line in enumerate(layout.scores)}
    places = [place[row.line.location] for row in rows if row.line.location in place]
    lines = layout.hands[::-1] if places and places[0] > places[-1] else layout.hands
    lines += [line for _, line in layout.totals[-1:]]
    sums, figures = sums_of(rows), {}
    for player in sorted(players.names.keys() & players.running_columns):
        written = [number_in(line.cell(players.running_columns[player])) for line in lines]
        at, figure = max(((at, n) for at, n in enumerate(written) if n is not None), default=(0, 0))
        later = {line.location for line in lines[at + 1 :]}  # These have not been added in yet.
        figure += sums_of([row for row in rows if row.line.location in later])[player]
        if figure != sums[player] and not (checked and checked.figures.get(player) == figure):
            figures[player] = figure
    return SheetRow(SheetLine("The running total", ()), "", figures) if figures else None


def squared_with_total(
    points: list[SheetRow],
    total: SheetRow,
    players: Players,
    are_games: bool,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Returns the rows, after asking which is right if they do not add up to the total."""
    sums, slips, what = sums_of(points), [], "games" if are_games else "hands"
    for column, name in players.names.items():
        cell, given = total.line.cell(column), total.figures.get(column)
        if given != sums[column] and (given is not None or is_like_a_score(cell)):
            said = quote(cell) if given is None else format_points(given)
            slips.append(
                f"{total.line.location} gives {name} a total of {said},"
                f" but the {what} add up to {format_points(sums[column])}."
            )
    if not slips:
        return points
    gaps = {at: figure - sums[at] for at, figure in total.figures.items() if figure != sums[at]}
    options = {"y": f"The {what} are right"}
    if gaps and not are_games:  # No game can be made up to fit a total.
        options["total"] = "The total is right"
    if len(total.figures) > 1 and total.line.cells and not are_games:
        options["hand"] = "That row is the last hand’s points"
    question = " ".join(slips)
    chosen = choices.choose(name_for("total", slips), question, options, question=question)
    if chosen == "hand":
        return [*points, total]
    if chosen == "total" and gaps.keys() == sums.keys():
        return [*points, total._replace(figures=gaps)]  # Every total differs, so a hand is missing.
    for column, gap in gaps.items() if chosen == "total" else ():
        points = with_points_added(points, len(points), column, gap)
    return points


def _is_sum(row: SheetRow, sums: Counter[int]) -> bool:
    return len(row.figures) > 1 and any(sums.values()) and row.figures == dict(sums)


def _starts_with_a_total(rows: list[SheetRow]) -> bool:
    """Whether the first row adds up the others, or is ruled off from them."""
    if len(rows) < 3 or rows[0].number is not None:
        return False
    is_ruled_off = rows[1].line.is_set_off and not all(row.line.is_set_off for row in rows[2:])
    parts = [rows[1:], rows[1:-1]] if len(rows) > 3 else [rows[1:]]  # It may be a hand behind.
    return is_ruled_off or any(_is_sum(rows[0], sums_of(part)) for part in parts)


def _is_in_brackets(row: SheetRow) -> bool:
    """Brackets may be a minus, but there is seldom a hand in which everyone loses."""
    cells = [row.line.cell(at) for at in row.figures]
    return row.number is None and len(cells) > 1 and all(cell.startswith("(") for cell in cells)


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


def _repeated_at_the_end(rows: list[SheetRow]) -> list[SheetRow]:
    """The total under running totals is their last row again."""
    is_repeat = len(rows) > 2 and rows[-1].figures == rows[-2].figures != rows[-3].figures
    return rows[-1:] if is_repeat and rows[-1].number is None else []


def _still_to_go(rows: list[SheetRow]) -> list[SheetRow]:
    """A last row that brings everyone to the same round figure may be what each still needs."""
    totals = set(sums_of(rows).values())
    is_level = len(rows) > 1 and len(totals) == 1 and all(n > 0 and n % 50 == 0 for n in totals)
    return rows[-1:] if is_level and rows[-1].number is None else []


def _leap_at_the_end(rows: list[SheetRow]) -> list[SheetRow]:
    """A total with big slips, or one that misses a hand, still stands out from the rows above."""
    if len(rows) < 4 or rows[-1].number is not None or len(rows[-1].figures) < 2:
        return []
    *above, last = rows

    def distance(figures: Mapping[int, int]) -> int:
        return sum(abs(figure - figures.get(at, 0)) for at, figure in last.figures.items())

    is_nearer = 3 * distance(sums_of(above)) < min(distance(row.figures) for row in above)
    is_bigger = all(
        figure > _LEAP * max(abs(row.figures.get(at, 0)) for row in above)
        for at, figure in last.figures.items()
    )
    is_set_off = last.line.is_set_off and not all(row.line.is_set_off for row in above[1:])
    is_partial = any(_is_sum(last, sums_of(part)) for part in (above[1:], above[:-1], above[-2:]))
    return [last] if is_nearer or is_bigger or is_set_off or is_partial else []


def _may_add_up(row: SheetRow, sums: Counter[int], hands: int, is_last: bool) -> bool:
    """Whether this may be a total, even with a slip in it, which must not turn into a hand."""
    if row.number is not None:
        # A total row can have a number, if the column of hand numbers was added up with the rest.
        is_close = hands > 2 and all(abs(n - sums[at]) <= _SLIP for at, n in row.figures.items())
        return hands > 1 and is_last and (is_close or _is_sum(row, sums))
    if len(row.figures) < 2:  # Perhaps only the leader's column was added up.
        is_sum = any(figure == sums[at] for at, figure in row.figures.items())
        return is_last and hands > 1 and is_sum and not row.label
    right = [figure for column, figure in row.figures.items() if figure and figure == sums[column]]
    slips = [abs(figure - sums[column]) for column, figure in row.figures.items()]
    is_near = all(slip <= _SLIP or slip == _CARRY for slip in slips)
    if not is_last:
        is_close = max(slips) <= _SLIP and max(row.figures.values()) > _SMALL_HAND
        return (is_close or (is_near and bool(right))) if hands > 1 else _is_sum(row, sums)
    if hands > 2:  # One hand seldom comes near the sum of so many.
        return bool(right) or is_near or max(slips) <= 3 * _SLIP
    if 2 * len(right) < len(row.figures):
        return hands > 1 and is_near
    return is_near or len(right) > 1 or right[0] > _BIG_HAND
