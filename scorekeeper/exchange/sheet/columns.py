"""One column of a sheet, and what it is judged to hold."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from . import words
from .cells import number_in
from .words import is_dash

ENOUGH_ROWS = 12  # This many rows show what a column is like.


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
    total_of: int | None = None  # It is, or may be, the running total of this column.
    partners: tuple[int, ...] = ()  # It suggests that these columns are one team's.


def counts_by_one(column: Column) -> bool:
    return {later - earlier for earlier, later in pairwise(column.numbers)} in ({1}, {-1})


def could_count(column: Column) -> bool:
    return all(0 <= number <= 2 * len(column.numbers) for number in column.numbers)
