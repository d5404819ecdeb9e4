"""Finds the notes: the words on a sheet that the reading did not use, and that may matter.

Words are passed over only where they seldom matter, such as in a title, and then only if they have
no figure, no player's name and no word about play. What a note means is left to the user.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from . import words
from .cells import SheetLine, is_words, number_in
from .dates import has_date, is_dated
from .evidence import ends_on_last_row
from .layout import SheetLayout
from .mentions import columns_named, figures_in, without_names
from .players import Players
from .rows import SheetRow, agrees, sums_of
from .winners import only_repeats_the_result
from .writer import NOT_COUNTED

_LONGEST = 300  # Words that go on for longer than this are always asked about.
_A_WORD = re.compile(r"[^\W\d_]{3}")
_POSSESSIVE = re.compile(r"\w+['’]s\b")


class Note(NamedTuple):
    line: SheetLine
    text: str
    after: SheetLine | None = None  # This is the last line of scores at or above it.


class Result(NamedTuple):
    """What the figures gave, and how far the sheet bears that out."""

    totals: Counter[int]  # The key is the column.
    target: int | None
    adds_up: bool  # A total row agrees.
    is_finished: bool  # Someone first reaches the target on the last row.


def result_of(rows: list[SheetRow], total: SheetRow | None, target: int | None) -> Result:
    totals, hands = sums_of(rows), [row.figures for row in rows]
    adds_up = bool(total and agrees(total, totals))
    return Result(totals, target, adds_up, ends_on_last_row(hands, target))


def find_notes(layout: SheetLayout, players: Players, result: Result) -> list[Note]:
    titles = [line for line in layout.titles if not _is_a_title(line, players, result)]
    outside = [
        line
        for line in layout.outside
        if not _are_labels(line.cell(0), list(line.cells[1:]), players)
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
    """Whether these are words, but have no figure, no player's name and no word about play."""
    return (
        _is_not_about_play(text, players)
        and not columns_named(text, players.headings)
        and set(figures_in(text, players.headings)) <= {result.target}
    )


def _is_not_about_play(text: str, players: Players) -> bool:
    is_readable = len(text) <= _LONGEST and (_A_WORD.search(text) or has_date(text))
    return bool(is_readable) and not words.PLAY.search(without_names(text, players.headings))


def _is_a_title(line: SheetLine, players: Players, result: Result) -> bool:
    if len(line.numbers) > 1 and not is_dated(line):
        return True  # These are seats, or `headings.py` has asked about them.
    if only_repeats_the_result(line, players, result.totals):
        return True
    over_players = [at for at in players.names if is_words(line.cell(at))]
    may_be_teams = len(players.names) > 3 and len(over_players) > 1 and not line.is_spaced
    return not may_be_teams and _reads_as_a_title(_text_of(line), players, result)


def _reads_as_a_title(text: str, players: Players, result: Result) -> bool:
    """A title may have a number, or name everyone as “Ann v Bob” does, but not both."""
    if not _is_not_about_play(text, players):
        return bool(words.YEAR.fullmatch(text))
    named = columns_named(_POSSESSIVE.sub("", text), players.headings)
    if not named:
        return not words.SIGNED_FIGURE.search(text)
    is_everyone = len(named) == len(players.names) < 4  # Four names may be two pairs.
    return is_everyone and set(figures_in(text, players.headings)) <= {result.target}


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
    left_out, spare = set(layout.left_out), _columns_of_notes(layout, players)
    after, hands_to_come = None, len(hands)
    for line in layout.body:
        texts = []
        if line in hands:
            after, hands_to_come = line, hands_to_come - 1
            texts = _beside_a_hand(line, spare, players, result)
        elif line in totals:
            beside = filter(is_words, line.filled)
            texts = [cell for cell in beside if not _is_small_talk(cell, players, result)]
        elif line in left_out and not _is_explained(line, players, result):
            is_between_hands = after and hands_to_come
            if is_between_hands or not _is_an_aside(line, players, result):
                texts = [_text_of(line)]
        yield from (Note(line, text, after) for text in texts)


def _columns_of_notes(layout: SheetLayout, players: Players) -> dict[int, str]:
    """Returns the heading of each column that has words, and was not read as anything."""
    read, hands = {*players.names, *players.extras, players.hand_column}, layout.hands
    columns = {}
    for at in range(max((len(line.cells) for line in hands), default=0)):
        heading, cells = layout.header.cell(at), [line.cell(at) for line in hands]
        has_words = at not in read and any(map(is_words, cells))
        if has_words and not _are_labels(heading, cells, players):
            columns[at] = heading
    return columns


def _are_labels(heading: str, cells: list[str], players: Players) -> bool:
    """Whether these only say such things as who dealt each hand, or where or when it was played."""
    others = [cell for cell in cells if cell not in players.headings.values()]
    if words.DEALT_OR_OUT.fullmatch(heading):
        return not any(words.PLAY.search(c) or words.SIGNED_FIGURE.search(c) for c in others)
    if not any(cells) or (words.PLAY.search(heading) and not words.WINNER.fullmatch(heading)):
        return False
    return words.are_hands_in_words(cells) or all(
        words.is_date(cell) or (cell.isalpha() and not words.PLAY.search(cell)) for cell in others
    )


def _beside_a_hand(
    line: SheetLine, columns: dict[int, str], players: Players, result: Result
) -> list[str]:
    cells = [(heading, line.cell(at)) for at, heading in columns.items()]
    texts = [f"{heading}: {cell}" if heading else cell for heading, cell in cells if cell]
    if result.adds_up:
        texts = [text for text in texts if not _is_small_talk(text, players, result)]
    label = "" if players.hand_column is None else line.cell(players.hand_column)
    # `counting.py` asks about a label that is unlike the others, but all of them may be in words.
    is_a_hand = len(line.numbers) > 1 and not (label.isalpha() or words.PENALTY.fullmatch(label))
    return [*texts, label] if is_a_hand and words.PLAY.search(label) else texts


def _is_explained(line: SheetLine, players: Players, result: Result) -> bool:
    """Whether the line is an unplayed hand, an average or the like, or places that are right."""
    label, *figures = line.filled
    if label.endswith(NOT_COUNTED) or (not figures and words.hand_number(label) is not None):
        return True
    if not words.SUMMARY.fullmatch(label) or not figures or any(map(is_words, figures)):
        return False
    first = {result.totals[at] for at in players.names if number_in(line.cell(at)) == 1}
    return not words.PLACES.fullmatch(label) or first == {max(result.totals.values(), default=0)}


def _is_an_aside(line: SheetLine, players: Players, result: Result) -> bool:
    """Whether the line has only the result, a date, or small talk under a finished game."""
    if only_repeats_the_result(line, players, result.totals):
        return True
    text = _text_of(line)
    # A single word, or a word in each column, may be a mark against a player.
    is_a_sentence = " " in text and (len(line.filled) == 1 or line.is_spaced)
    may_pass = has_date(text) or (is_a_sentence and result.is_finished)
    return may_pass and _is_small_talk(text, players, result)
