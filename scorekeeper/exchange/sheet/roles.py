"""Whether a column is a player's, as far as its heading and its figures show."""

from itertools import pairwise, product
from statistics import median

from scorekeeper.rummy.text import MAX_TOTAL, quote
from scorekeeper.rummy.variants import MIN_PLAYERS

from . import words
from .columns import ENOUGH_ROWS, Column, Judgement, could_count, counts_by_one
from .derived import as_derived
from .layout import SheetLayout
from .words import hand_number, is_like_a_score

_SMALL = 13  # A seat, a place, a number of cards or a wild rank is no bigger than this.
_BIGGEST_BONUS = 100


def judge(column: Column, scored: list[Column], layout: SheetLayout) -> Judgement:
    """Decides whether a column is a player's, or else says what to ask."""
    if layout.is_ours and column.is_added_up:
        return Judgement("player")
    if not column.is_added_up and (judgement := _without_scores(column, layout)):
        return judgement
    others = [other for other in scored if other is not column]
    if judgement := as_derived(column, others):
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
        or _never_scores(column, others)
        or words.FIGURE_HEADING.search(column.heading)
        or _is_one_of_several(column, others)
    ):
        return Judgement(question=not_a_player)
    if len(others) >= MIN_PLAYERS and _is_unlike_scores(column, others):
        return Judgement(question=f"{heading} has numbers unlike scores. Is it a player?")
    if column.is_added_up:
        return Judgement("player")
    has_no_total = column.total is None and sum(other.is_added_up for other in others) > 1
    if has_no_total or column.is_not_named or column.heading[0].isdigit():
        return Judgement(question=not_a_player)
    if len(others) >= MIN_PLAYERS and _looks_like_a_count(column, is_first=column is scored[0]):
        question = f"{heading} could be a player, or the column of hand numbers. Which is it?"
        return Judgement(question=question)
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


def _never_scores(column: Column, others: list[Column]) -> bool:
    """A sheet that is used again may hold zeros for those who are away."""
    # Where only each hand's winner scores, someone who played may have nothing but zeros.
    hands = zip(*(other.points for other in others), strict=True)
    several_score = any(sum(map(bool, hand)) > 1 for hand in hands)
    return len(column.numbers) > 1 and not any(column.numbers) and several_score


def _is_one_of_several(column: Column, others: list[Column]) -> bool:
    """Whether this is one of several columns for the same player, as in “Ann +, Ann −”."""
    name, _, rest = column.heading.partition(" ")
    parts = [other.heading.partition(" ") for other in others]
    other_names = [first for first, _, ending in parts if ending == rest and first != name]
    other_endings = [ending for first, _, ending in parts if first == name and ending != rest]
    headings = {other.heading for other in others}
    crossed = (" ".join(each).strip() for each in product(other_names, other_endings))
    return bool(rest) and not headings.isdisjoint(crossed)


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
    # A bonus is often 0, or has one of only a few values.
    is_sparse = 2 * column.points.count(0) >= len(column.points) > 2
    is_repetitive = len(numbers) > 3 and len(set(numbers)) <= 2
    others_score = sum(2 * other.points.count(0) < len(other.points) for other in others)
    if (
        (is_sparse or is_repetitive)
        and others_score >= MIN_PLAYERS
        and max(numbers) <= _BIGGEST_BONUS
    ):
        return True
    usual = median(abs(number) for other in others for number in other.numbers[:ENOUGH_ROWS])
    if min(numbers) > min(MAX_TOTAL, max(1000, 10 * usual)):
        return True
    if len(numbers) < 3:
        return False
    if len(set(numbers)) == 1 and numbers[0]:
        return any(len(set(other.numbers)) > 1 for other in others)
    small = max(_SMALL, usual / 2) if len(numbers) > 3 else _SMALL  # Three poor hands are no sign.
    return min(numbers) >= 0 and 0 < max(numbers) <= small and usual > 2 * _SMALL
