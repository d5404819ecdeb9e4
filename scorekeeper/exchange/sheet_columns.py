"""Which of a sheet's columns are players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_SEATS
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rummy.text import MAX_TOTAL, name_key, quote, read_name

from . import sheet_words as words
from .sheet_cells import column_letter, number_in
from .sheet_choices import Choices, name_for
from .sheet_export import without_formula_guard
from .sheet_headings import MAX_COLUMNS, SEVERAL_GAMES, counts_hands
from .sheet_layout import Layout
from .sheet_words import hand_number, is_dash, is_like_a_score

_ROLES = {"player": "Player", "out": "Leave out"}
_SMALL = 13  # a seat, a place, a number of cards or a wild rank is no more than this
_ENOUGH = 12  # rows, to see whether one column follows another


class Players(NamedTuple):
    names: dict[int, str]  # by column
    hand_column: int | None
    are_points: bool  # proved, by running totals beside them


@dataclass(frozen=True)
class _Column:
    at: int
    heading: str
    cells: list[str]  # one for each line of scores
    total: int | None

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell and not is_dash(cell)]

    @cached_property
    def numbers(self) -> list[int]:
        return [number for cell in self.filled if (number := number_in(cell)) is not None]

    @cached_property
    def points(self) -> list[int]:
        return [number_in(cell) or 0 for cell in self.cells]

    @cached_property
    def is_added_up(self) -> bool:
        return len(self.numbers) == len(self.filled) and self.total == sum(self.numbers)

    @cached_property
    def is_not_named(self) -> bool:
        """Whether the heading is missing, or is a word that sheets use for other things."""
        heading = self.heading
        return not heading or bool(words.NOT_A_NAME.search(heading) or words.AMOUNT.search(heading))


class _Verdict(NamedTuple):
    role: str
    reason: str = ""
    doubt: str = ""
    is_running_total: bool = False


def find_players(layout: Layout, choices: Choices) -> Players:
    columns = _columns(layout)
    hands = _hand_column(columns, layout)
    _refuse_several_games(columns, hands)
    scored = [column for column in columns if column is not hands and column.numbers]
    verdicts = [
        _Verdict("out", "Labels the hands") if column is hands else _judge(column, scored, layout)
        for column in columns
    ]
    too_few = sum(verdict.role == "player" for verdict in verdicts) < MIN_PLAYERS
    chosen = []
    for column, verdict in zip(columns, verdicts, strict=True):
        could_play = verdict.doubt and column.heading and column.numbers
        role = choices.choose(
            name_for("column", [column.at, column.heading, layout.turned]),
            column.heading
            or ("No name" if layout.turned else f"Column {column_letter(column.at)}"),
            _ROLES,
            "player" if too_few and could_play else verdict.role,
            verdict.doubt,
            verdict.reason,
        )
        if role == "player":
            chosen.append(column)
    hand_column = hands.at if hands and hands not in chosen else None
    are_points = any(verdict.is_running_total for verdict in verdicts)
    return Players(_names(chosen, columns, layout), hand_column, are_points)


def _columns(layout: Layout) -> list[_Column]:
    total = layout.totals[-1][1] if layout.totals else None
    columns = [
        _Column(
            at,
            layout.header.cell(at),
            [line.cell(at) for line in layout.scores],
            number_in(total.cell(at)) if total else None,
        )
        for at in range(MAX_COLUMNS + 1)
    ]
    return [column for column in columns if column.heading or column.filled]


def _hand_column(columns: list[_Column], layout: Layout) -> _Column | None:
    headed = [c for c in columns if words.HAND.fullmatch(c.heading) and not c.is_added_up]
    # Game can head the hands' numbers, but not if Hand does, or if it is the same all the way.
    for column in sorted(headed, key=lambda column: bool(words.GAME.fullmatch(column.heading))):
        if len(set(column.filled)) > 1 or not words.GAME.fullmatch(column.heading):
            return column
    first = next((column for column in columns if _numbered(column)), None)
    if first is None or first.is_added_up:
        return None
    labels = _numbered(first)
    in_words = not first.numbers
    if in_words or (counts_hands(labels) and (len(labels) > 2 or not first.heading)):
        return first
    under_total = any(
        words.TOTAL.fullmatch(line.cell(first.at)) and len(line.cells) <= len(layout.header.cells)
        for _, line in layout.totals
    )
    return first if under_total or (not first.heading and _could_count(first)) else None


def _numbered(column: _Column) -> list[str]:
    return [cell for cell in column.filled if hand_number(cell) is not None]


def _could_count(column: _Column) -> bool:
    return all(0 <= number <= 2 * len(column.numbers) for number in column.numbers)


def _refuse_several_games(columns: list[_Column], hands: _Column | None) -> None:
    for column in columns:
        if column.is_added_up:
            continue
        games = len(set(column.filled))
        repeats = games < len(column.filled) or column is not hands
        if words.GAME.fullmatch(column.heading) and games > 1 and repeats:
            raise Fault(f"{quote(column.heading)} has {games} different values. {SEVERAL_GAMES}")
        if hands and column is not hands and column.heading and column.heading == hands.heading:
            raise Fault(f"{quote(column.heading)} heads two columns. {SEVERAL_GAMES}")


def _judge(column: _Column, scored: list[_Column], layout: Layout) -> _Verdict:
    """Only what the figures prove is settled here. Whatever they merely suggest is a doubt."""
    if not column.is_added_up and (verdict := _without_scores(column, layout)):
        return verdict
    others = [other for other in scored if other is not column]
    if verdict := _as_running_total(column, others) or _as_sum_or_difference(column, others):
        return verdict
    heading = quote(column.heading)
    if not column.heading:
        line = next(line for line in layout.scores if line.cell(column.at))
        cell = quote(line.cell(column.at))
        return _Verdict("out", doubt=f"{line.place} has {cell} in a column with no name.")
    not_a_player = f"{heading} heads a column of numbers, but does not look like a player. Is it?"
    names_a_hand = hand_number(column.heading) is not None and not column.heading.isdigit()
    if names_a_hand or words.AMOUNT.search(column.heading):
        return _Verdict("out", doubt=not_a_player)
    if column.is_added_up:
        return _Verdict("player")
    if len(others) >= MIN_PLAYERS and _looks_like_a_count(column, is_first=column is scored[0]):
        doubt = f"{heading} could be a player, or the column of hand numbers. Which is it?"
        return _Verdict("out", doubt=doubt)
    if column.is_not_named or column.heading[0].isdigit():
        return _Verdict("out", doubt=not_a_player)
    if len(others) >= MIN_PLAYERS and _is_unlike_scores(column, others):
        return _Verdict("out", doubt=f"The numbers under {heading} are unlike scores. Are they?")
    return _Verdict("player")


def _without_scores(column: _Column, layout: Layout) -> _Verdict | None:
    if not column.filled:
        # A spreadsheet writes out empty cells. Rows that stop short may be out of step.
        if column.is_not_named or any(len(line.cells) > column.at for line in layout.scores):
            return _Verdict("out", "Has no scores")
        doubt = f"The rows stop short of {quote(column.heading)}. Is each score under its name?"
        return _Verdict("out", doubt=doubt)
    has_words = len(column.numbers) < len(column.filled)
    if has_words and words.NOTES.fullmatch(column.heading):
        return _Verdict("out", "Not scores")
    if not column.numbers and not any(map(is_like_a_score, column.filled)):
        return _Verdict("out", "Not scores")
    return None


def _as_running_total(column: _Column, others: list[_Column]) -> _Verdict | None:
    if column.is_added_up:
        return None
    nearest_first = sorted(others, key=lambda other: abs(other.at + 0.5 - column.at))
    for other, order in product(nearest_first, (1, -1)):  # the newest hand may be on top
        totals, points = column.cells[::order], other.points[::order]
        if True not in _steps_that_agree(totals[:_ENOUGH], points):
            continue
        first, *later = _steps_that_agree(totals, points)
        agreed, slips = later.count(True), [first, *later].count(False)
        says_so = column.is_not_named or name_key(other.heading) in name_key(column.heading)
        if not slips and (agreed > 1 or (says_so and (agreed or not other.is_not_named))):
            return _Verdict("out", f"Running total of {other.heading}", is_running_total=True)
        if first and (agreed > slips or (agreed == slips and later[:1] == [True])):
            doubt = f"Is {quote(column.heading)} the running total of {quote(other.heading)}?"
            return _Verdict("out", doubt=doubt)
    return None


def _steps_that_agree(totals: Sequence[str], points: Sequence[int]) -> list[bool | None]:
    """Whether each total is the last one and the points. None where zeros make that say nothing."""
    steps: list[bool | None] = []
    before = 0
    for cell, gained in zip(totals, points, strict=False):
        total = number_in(cell)
        if total is None:
            steps.append(None)
            before += gained
        elif total != before + gained:
            steps.append(False)
        else:
            steps.append(True if gained and (before or not steps) else None)
        before = before if total is None else total
    return steps


def _as_sum_or_difference(column: _Column, others: list[_Column]) -> _Verdict | None:
    players = [other.points for other in others if not other.is_not_named]
    is_last = all(other.at < column.at for other in others)
    if len(players) < MIN_PLAYERS or not (column.is_not_named or is_last):
        return None
    rows = list(zip(*players, strict=True))
    standing = list(zip(*map(accumulate, players), strict=True))
    figures = [abs(points) for points in column.points]
    if any(column.points == [sum(row) for row in table] for table in (rows, standing)):
        what, says_so = "the sum of", words.TOTAL.fullmatch(column.heading)
    elif any(figures == [max(row) - min(row) for row in table] for table in (rows, standing)):
        what, says_so = "the gap between", words.AMOUNT.search(column.heading)
    else:
        return None
    # In a hand or two, a player can score either by chance.
    is_no_chance = len({row for row in rows if all(row)}) > (2 if column.is_added_up else 1)
    if column.is_not_named and (is_no_chance or not column.is_added_up):
        return _Verdict("out", f"Is {what} the scores")
    if (says_so or is_no_chance) and any(column.points):
        doubt = f"{quote(column.heading)} is always {what} the other scores. Is it a player?"
        return _Verdict("out", doubt=doubt)
    return None


def _looks_like_a_count(column: _Column, is_first: bool) -> bool:
    numbers = column.numbers
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if steps in ({1}, {-1}) and (is_first or len(numbers) > 2):
        return True
    if is_first and len(numbers) > 2 and 1 in steps and steps <= {1, 2, 3, 4}:
        return True
    return is_first and any(numbers) and _could_count(column) and (len(numbers) > 1 or 1 in numbers)


def _is_unlike_scores(column: _Column, others: list[_Column]) -> bool:
    """Such as a year, a table's number, or the dealer's seat."""
    numbers = column.numbers
    if not numbers:
        return False
    rest = [abs(number) for other in others for number in other.numbers]
    usual = sorted(rest)[len(rest) // 2]
    if min(numbers) > min(MAX_TOTAL, max(1000, 10 * usual)):
        return True
    if len(numbers) < 3:
        return False
    if len(set(numbers)) == 1 and numbers[0]:
        return any(len(set(other.numbers)) > 1 for other in others)
    return min(numbers) >= 0 and 0 < max(numbers) <= _SMALL and usual > 2 * _SMALL


def _names(chosen: list[_Column], columns: list[_Column], layout: Layout) -> dict[int, str]:
    place = layout.header.place
    for column in columns:
        is_list = len(set(column.filled)) < len(column.filled) and column not in chosen
        if words.PLAYER.fullmatch(column.heading) and is_list:
            raise Fault(
                f"This sheet lists one score a row, with its player under {quote(column.heading)}."
                " It needs a column for each player, as a pivot table gives."
            )
    keys = [name_key(column.heading) for column in chosen]
    if len({key for key in keys if keys.count(key) > 1}) > 1:
        raise Fault(f"{place} has the names twice. Leave out the extra columns. {SEVERAL_GAMES}")
    names: dict[int, str] = {}
    for column in chosen:
        try:
            names[column.at] = read_name(without_formula_guard(column.heading), names.values())
        except Fault as fault:
            raise Fault(f"{place}: {fault}") from fault
    if not MIN_PLAYERS <= len(names) <= MAX_SEATS:
        raise Fault(
            f"{place} should name {MIN_PLAYERS} to {MAX_PLAYERS} players, and names {len(names)}."
        )
    return names
