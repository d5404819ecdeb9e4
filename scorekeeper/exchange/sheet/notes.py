"""Finds the notes: the words on a sheet that the reading did not use, and that may matter.

Only titles, columns of labels, dates and remarks beside hands that add up can be passed over, and
not if they have a word about play. What a note means is left to the user.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from . import words
from .cells import SheetLine, is_words, number_in
from .dates import has_date, is_dated
from .layout import SheetLayout
from .mentions import columns_named, figures_in, without_names
from .players import Players
from .rows import SheetRow, agrees, read_totals, sums_of
from .winners import only_repeats_the_result
from .writer import NOT_COUNTED

_LONGEST = 300  # Words that go on for longer than this are always asked about.
_MOST_HANDS = 50  # A bigger number, as in “300 game”, may be a target.
_POSSESSIVE = re.compile(r"\w+['’]s\b")


class Note(NamedTuple):
    line: SheetLine
    text: str
    after: SheetLine | None = None  # This is the last line of scores at or above it.
    is_between_hands: bool = False


class Result(NamedTuple):
    """What the figures gave, and how far the sheet bears that out."""

    totals: Counter[int]  # The key is the column.
    target: int | None
    adds_up: bool  # A total row agrees.

    @property
    def best(self) -> int:
        return max(self.totals.values(), default=0)


def result_of(rows: list[SheetRow], total: SheetRow | None, target: int | None) -> Result:
    totals = sums_of(rows)
    return Result(totals, target, adds_up=bool(total and agrees(total, totals)))


def find_notes(layout: SheetLayout, players: Players, result: Result) -> list[Note]:
    titles = [line for line in layout.titles if not _can_skip_title(line, players, result)]
    outside = [
        line
        for line in layout.outside
        if not _are_labels(line.cell(0), list(line.cells[1:]), players, result)
        and not _is_an_aside(line, players, result)
    ]
    return [
        *(Note(line, _text_of(line)) for line in titles),
        *(Note(layout.header, text) for text in _among_the_headings(layout, players, result)),
        *_among_the_scores(layout, players, result),
        *(Note(line, _text_of(line), layout.body[-1]) for line in outside),
    ]


def _text_of(line: SheetLine) -> str:
    return (" " if line.is_spaced else ", ").join(line.filled)


def _is_small_talk(text: str, players: Players, result: Result) -> bool:
    return (
        _is_plain_talk(text, players)
        and not columns_named(text, players.headings)
        and not _has_points(text, players, result)
    )


def _is_plain_talk(text: str, players: Players) -> bool:
    """Whether this is a date or a few words, none of which is about play or about two sides."""
    if len(text) > _LONGEST or not (words.A_WORD.search(text) or has_date(text)):
        return False
    may_name_sides = len(players.names) > 3 and words.VERSUS.search(text)
    return not (may_name_sides or words.PLAY.search(without_names(text, players.headings)))


def _has_points(text: str, players: Players, result: Result) -> bool:
    return any(figure != result.target for figure in figures_in(text, players.headings))


def _can_skip_title(line: SheetLine, players: Players, result: Result) -> bool:
    if len(line.numbers) > 1 and not is_dated(line):
        return True  # These are seats, or `headings.py` has asked about them.
    if only_repeats_the_result(line, players, result.totals, result.target):
        return True
    over_players = [at for at in players.names if is_words(line.cell(at))]
    may_be_teams = len(players.names) > 3 and len(over_players) > 1 and not line.is_spaced
    return not may_be_teams and _reads_as_a_title(_text_of(line), players, result)


def _reads_as_a_title(text: str, players: Players, result: Result) -> bool:
    """A title may have a number, or names as in “Ann v Bob” and “At Ann’s”, but not both."""
    if not _is_plain_talk(text, players):
        return bool(words.YEAR.fullmatch(text))
    if not columns_named(text, players.headings):
        return len(figures_in(text, players.headings)) < 2 and not words.SIGNED_FIGURE.search(text)
    named = columns_named(_POSSESSIVE.sub("", text), players.headings)
    is_everyone = len(named) == len(players.names) < 4  # Four names may be two pairs.
    return (is_everyone or not named) and not _has_points(text, players, result)


def _among_the_headings(layout: SheetLayout, players: Players, result: Result) -> list[str]:
    """Returns the names that had marks, and any words that stand in a heading's place."""
    spare = [
        heading
        for at, heading in enumerate(layout.header.cells)
        if heading and at not in players.names
        if at == players.hand_column or not any(line.cell(at) for line in layout.scores)
    ]
    return players.marked + [
        text
        for text in spare
        if not _is_a_heading(text, players) and not _reads_as_a_title(text, players, result)
    ]


def _is_a_heading(text: str, players: Players) -> bool:
    is_a_word = text.isalpha() and text not in players.headings.values()
    return bool(is_a_word or words.HAND.fullmatch(text) or words.DEALT_OR_OUT.fullmatch(text))


def _among_the_scores(layout: SheetLayout, players: Players, result: Result) -> Iterator[Note]:
    hands, totals = set(layout.scores), {line for _, line in layout.totals}
    left_out, spare = set(layout.left_out), _columns_of_notes(layout, players, result)
    after, hands_to_come = None, len(hands)
    for line in layout.body:
        if line in hands:
            after, hands_to_come = line, hands_to_come - 1
            texts = _beside_a_hand(line, spare, players, result)
            texts = [_text_of(line)] if _is_unread(line, players, len(hands)) else texts
            yield from (Note(line, text, after) for text in texts)
        elif line in totals and _is_unchecked(
            line, after is None and len(totals) > 1, players, result
        ):
            yield Note(line, _text_of(line), after)
        elif line in totals:
            above = after.cells if after else ()
            beside = [text for text, up in zip_longest(line.cells, above) if text and text != up]
            yield from (Note(line, text, after) for text in beside if is_words(text))
        elif line in left_out and not _is_explained(line, players, result):
            is_between_hands = bool(after and hands_to_come)
            if is_between_hands or not _is_an_aside(line, players, result):
                yield Note(line, _text_of(line), after, is_between_hands)


def _is_unchecked(line: SheetLine, is_extra: bool, players: Players, result: Result) -> bool:
    """Whether this is an extra total on top that disagrees, or one whose figures are nobody's."""
    total = read_totals(line, players)
    if is_extra:
        return not agrees(total, result.totals)
    return bool(line.numbers) and not (total.figures or players.running_columns)


def _columns_of_notes(layout: SheetLayout, players: Players, result: Result) -> dict[int, str]:
    """Returns the heading of each column that has words, and was not read as anything."""
    read, hands = {*players.names, *players.extras, players.hand_column}, layout.hands
    columns = {}
    for at in range(max((len(line.cells) for line in hands), default=0)):
        heading, cells = layout.header.cell(at), [line.cell(at) for line in hands]
        may_be_minuses = not heading and "" in cells and any(map(words.is_dash, cells))
        has_words = at not in read and (may_be_minuses or any(map(is_words, cells)))
        may_be_labels = heading or at < min(players.names)  # Others may be about a score.
        if has_words and not (
            _names_each_hands_best(at, layout, players)
            or (may_be_labels and _are_labels(heading, cells, players, result))
        ):
            columns[at] = heading
    return columns


def _names_each_hands_best(at: int, layout: SheetLayout, players: Players) -> bool:
    """Only then is a column headed Winner sure to be about the hands, and not the game."""

    def is_best(line: SheetLine) -> bool:
        scores = {name: number_in(line.cell(its)) or 0 for its, name in players.headings.items()}
        return scores.get(line.cell(at)) == max(scores.values())

    is_headed = words.WINNER.fullmatch(layout.header.cell(at))
    return bool(is_headed) and len(layout.hands) > 1 and all(map(is_best, layout.hands))


def _are_labels(heading: str, cells: list[str], players: Players, result: Result) -> bool:
    """Whether these only say such things as who dealt each hand, or where or when it was played."""
    others = [cell for cell in cells if cell not in players.headings.values()]
    if words.DEALT_OR_OUT.fullmatch(heading):
        said = " ".join(filter(is_words, others))
        return not (words.PLAY.search(said) or _has_points(said, players, result))
    if not any(cells) or "" in cells or _has_points(heading, players, result):
        return False  # These may set some hands apart, or say who gets a bonus.
    are_single_words = all(cell.isalpha() or not is_words(cell) for cell in others)
    has_play = any(map(words.PLAY.search, [heading, *others])) or any(map(number_in, others))
    return words.are_hands_in_words(cells) or (are_single_words and not has_play)


def _beside_a_hand(
    line: SheetLine, columns: dict[int, str], players: Players, result: Result
) -> list[str]:
    cells = [(heading, line.cell(at)) for at, heading in columns.items()]
    texts = [f"{heading}: {cell}" if heading else cell for heading, cell in cells if cell]
    if result.adds_up:
        texts = [text for text in texts if not _is_small_talk(text, players, result)]
    # Among labels such as First and Second, `counting.py` finds nothing odd in “Third (void)”.
    label = "" if players.hand_column is None else line.cell(players.hand_column)
    is_a_phrase = " " in label and not words.PENALTY.fullmatch(label)
    says_more = is_a_phrase and len(line.numbers) > 1 and words.PLAY.search(label)
    return [*texts, label] if says_more else texts


def _is_unread(line: SheetLine, players: Players, hands: int) -> bool:
    """Whether a line has figures in front, as “525-310” has, and none under the players."""
    first = line.filled[0]
    number = words.hand_number(first)
    is_a_label = words.is_date(first) or (number is not None and number <= hands)
    has_figures = any(map(str.isdigit, first)) and not is_a_label
    return has_figures and not any(line.cell(at) for at in players.names)


def _is_explained(line: SheetLine, players: Players, result: Result) -> bool:
    """Whether the line is an unplayed hand, or a summary that says nothing against the totals."""
    label, *figures = line.filled
    if not figures:
        return (words.hand_number(label) or _MOST_HANDS) < _MOST_HANDS
    if label.endswith(NOT_COUNTED):
        return True
    if not words.SUMMARY.fullmatch(label) or any(map(is_words, figures)):
        return False
    said = [(result.totals[at], number_in(line.cell(at))) for at in players.names]
    if words.PLACES.fullmatch(label):
        return {total for total, place in said if place == 1} == {result.best}
    if words.TO_GO.fullmatch(label):
        return all(not needed or total + needed == result.target for total, needed in said)
    return not (words.WINNER.fullmatch(label) or words.TALLY.fullmatch(label))


def _is_an_aside(line: SheetLine, players: Players, result: Result) -> bool:
    """Whether the line has only the result, or a date with small talk."""
    text = _text_of(line)
    return only_repeats_the_result(line, players, result.totals, result.target) or (
        has_date(text) and _is_small_talk(text, players, result)
    )
