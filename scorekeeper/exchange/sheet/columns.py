"""What one column of a sheet holds, as far as its heading and its figures show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, product
from statistics import median
from typing import NamedTuple

from scorekeeper.rummy.text import MAX_TOTAL, quote
from scorekeeper.rummy.variants import MIN_PLAYERS

from . import words
from .cells import number_in
from .layout import SheetLayout
from .words import hand_number, is_dash, is_like_a_score

_SMALL = 13  # A seat, a place, a number of cards or a wild rank is no bigger than this.
_BIGGEST_BONUS = 100
_ENOUGH = 12  # This many rows show what a column is like.


@dataclass(frozen=True)
class Column:
    at: int
    heading: str
    cells: list[str]  # There is one cell for each line of scores.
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
        return not heading or bool(
            words.NOT_A_NAME.search(heading) or words.FIGURE_HEADING.search(heading)
        )


class Judgement(NamedTuple):
    role: str = ""  # This is blank unless the sheet proves it.
    reason: str = ""
    question: str = ""
    is_running_total: bool = False


def judge(column: Column, scored: list[Column], layout: SheetLayout) -> Judgement:
    """Decides whether a column is a player's, or else says what to ask."""
    if layout.is_ours and column.is_added_up:
        return Judgement("player")
    if not column.is_added_up and (judgement := _without_scores(column, layout)):
        return judgement
    others = [other for other in scored if other is not column]
    if judgement := _as_running_total(column, others) or _as_sum_or_difference(column, others):
        return judgement
    heading = quote(column.heading)
    if not column.heading:
        line = next(line for line in layout.scores if line.cell(column.at))
        cell = quote(line.cell(column.at))
        return Judgement(question=f"{line.location} has {cell} in a column with no name.")
    not_a_player = f"{heading} heads a column of numbers, but does not look like a player. Is it?"
    names_a_hand = hand_number(column.heading) is not None and not column.heading.isdigit()
    if (
        names_a_hand
        or words.FIGURE_HEADING.search(column.heading)
        or _is_one_of_several(column, others)
    ):
        return Judgement(question=not_a_player)
    if column.is_added_up:
        return Judgement("player")
    has_no_total = column.total is None and sum(other.is_added_up for other in others) > 1
    if has_no_total or column.is_not_named or column.heading[0].isdigit():
        return Judgement(question=not_a_player)
    if len(others) >= MIN_PLAYERS and _looks_like_a_count(column, is_first=column is scored[0]):
        question = f"{heading} could be a player, or the column of hand numbers. Which is it?"
        return Judgement(question=question)
    if len(others) >= MIN_PLAYERS and _is_unlike_scores(column, others):
        return Judgement(question=f"{heading} has numbers unlike scores. Is it a player?")
    return Judgement("player")


def _without_scores(column: Column, layout: SheetLayout) -> Judgement | None:
    if not column.filled:
        # A spreadsheet writes out its empty cells. If the rows are shorter than the headings
        # instead, the scores may have shifted.
        if column.is_not_named or any(len(line.cells) > column.at for line in layout.scores):
            return Judgement("out", "Has no scores")
        question = f"The rows stop short of {quote(column.heading)}. Is each score under its name?"
        return Judgement(question=question)
    has_words = len(column.numbers) < len(column.filled)
    if has_words and words.NOTES.fullmatch(column.heading):
        return Judgement("out", "Not scores")
    if not column.numbers and not any(map(is_like_a_score, column.filled)):
        may_have_played = column.total or all(map(words.SCORE_WORD.fullmatch, column.filled))
        if may_have_played and not column.is_not_named:
            question = f"{quote(column.heading)} has words in place of scores. Is it a player?"
            return Judgement(question=question)
        return Judgement("out", "Not scores")
    return None


def _as_running_total(column: Column, others: list[Column]) -> Judgement | None:
    if column.is_added_up:
        return None
    nearest_first = sorted(others, key=lambda other: abs(other.at + 0.5 - column.at))
    # Both orders are tried, as the newest hand may be on top.
    for other, order in product(nearest_first, (1, -1)):
        totals, points = column.cells[::order], other.points[::order]
        sample = _steps_that_agree(totals[:_ENOUGH], points)
        if sample.count(True) < max(1, sample.count(False)):
            continue
        first, *later = _steps_that_agree(totals, points)
        agreed, slips = later.count(True), [first, *later].count(False)
        # In the first hand any two players may score the same, so then the heading must say so.
        says_so = words.RUNNING.search(column.heading) and not other.is_not_named
        is_no_player = column.is_not_named or other.heading in column.heading.split()
        if not slips and (agreed > 1 or (agreed and is_no_player) or says_so):
            return Judgement("out", f"Running total of {other.heading}", is_running_total=True)
        if first and (agreed > slips or (agreed == slips and later[:1] == [True])):
            question = (
                f"{quote(column.heading)} may be the running total of {quote(other.heading)}."
                + (" They disagree in places, so check the totals." if slips else "")
            )
            return Judgement(question=question)
    return None


def _steps_that_agree(totals: Sequence[str], points: Sequence[int]) -> list[bool | None]:
    """Says for each row whether its total is the previous total plus its points.

    It is None where a blank or a zero makes the comparison meaningless.
    """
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


def _as_sum_or_difference(column: Column, others: list[Column]) -> Judgement | None:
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
        what, says_so = "the gap between", words.GAP.fullmatch(column.heading)
    else:
        return None
    # Over only a hand or two, a player's scores could match the sum or the gap by chance.
    is_no_chance = len({row for row in rows if all(row)}) > (2 if column.is_added_up else 1)
    if (column.is_not_named and is_no_chance) or (says_so and not column.is_added_up):
        return Judgement("out", f"Is {what} the scores")
    if (says_so or is_no_chance) and any(column.points):
        question = f"{quote(column.heading)} is always {what} the other scores. Is it a player?"
        return Judgement(question=question)
    return None


def _is_one_of_several(column: Column, others: list[Column]) -> bool:
    """Whether this is one of several columns for the same player or pair.

    Examples are “Ann +, Ann −, Bob +, Bob −”, and a pair's sum after the partners' own columns.
    """
    name, _, rest = column.heading.partition(" ")
    parts = [other.heading.partition(" ") for other in others]
    other_names = [first for first, _, ending in parts if ending == rest and first != name]
    other_endings = [ending for first, _, ending in parts if first == name and ending != rest]
    headings = {other.heading for other in others}
    if rest and any(" ".join(p).strip() in headings for p in product(other_names, other_endings)):
        return True
    before = [other.points for other in others if other.at < column.at][-2:]
    rows = list(zip(*before, strict=True))
    is_no_chance = len(before) == 2 and len({row for row in rows if all(row)}) > 2
    return is_no_chance and column.points == [sum(row) for row in rows]


def _looks_like_a_count(column: Column, is_first: bool) -> bool:
    numbers = column.numbers
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if counts_by_one(column) and (is_first or len(numbers) > 2):
        return True
    if is_first and len(numbers) > 2 and 1 in steps and steps <= {1, 2, 3, 4}:
        return True
    return is_first and any(numbers) and could_count(column) and (len(numbers) > 1 or 1 in numbers)


def _is_unlike_scores(column: Column, others: list[Column]) -> bool:
    """Whether the numbers look like something else, such as a year, a seat or a bonus."""
    numbers = column.numbers
    if not numbers:
        return False
    is_mostly_blank = 2 * column.cells.count("") > len(column.cells)
    others_are_full = sum(all(other.cells) for other in others) >= MIN_PLAYERS
    if is_mostly_blank and others_are_full and max(numbers) <= _BIGGEST_BONUS:
        return True
    usual = median(abs(number) for other in others for number in other.numbers[:_ENOUGH])
    if min(numbers) > min(MAX_TOTAL, max(1000, 10 * usual)):
        return True
    if len(numbers) < 3:
        return False
    if len(set(numbers)) == 1 and numbers[0]:
        return any(len(set(other.numbers)) > 1 for other in others)
    small = max(_SMALL, usual / 2) if len(numbers) > 3 else _SMALL  # Three poor hands are no sign.
    return min(numbers) >= 0 and 0 < max(numbers) <= small and usual > 2 * _SMALL


def counts_by_one(column: Column) -> bool:
    return {later - earlier for earlier, later in pairwise(column.numbers)} in ({1}, {-1})


def could_count(column: Column) -> bool:
    return all(0 <= number <= 2 * len(column.numbers) for number in column.numbers)
