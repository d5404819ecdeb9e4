"""Finds the line that heads a sheet's scores, below any title."""

import re

from scorekeeper.rummy.errors import InputError

from . import words
from .cells import SheetLine
from .choices import SheetChoices, name_for
from .dates import is_dated
from .words import counts_in_order, hand_number, is_dash, is_like_a_score, without_summaries

MAX_COLUMNS = 40
SEVERAL_GAMES = "This file seems to hold several games. Import one game at a time."
IF_SEVERAL_GAMES = "If the file holds several games, import one game at a time."
NO_SCORES = (
    "No scores were found. The sheet needs names across the top, such as “Ann, Bob”,"
    " and a row for each hand, such as “80, 25”."
)


def from_the_header(
    lines: list[SheetLine], choices: SheetChoices
) -> tuple[list[SheetLine], SheetLine | None]:
    """Returns the lines from the header onwards, and the header if there is one."""
    header = _find_header(lines, choices)
    if header:
        header = _ask_if_columns_are_hands(header, lines, choices)
        lines = lines[lines.index(header) :]
    elif lines:
        lines = [line for line in lines if line.numbers and len(line.filled) > 1]
    if len(lines) < 2:
        raise InputError(NO_SCORES)
    return lines, header


def _could_be_header(line: SheetLine) -> bool:
    if len(line.filled) < 2 or all(map(is_dash, line.filled)):
        return False
    corner = line.filled[0]
    if words.HAND.fullmatch(corner) or any(map(words.PLAYER.fullmatch, line.filled[:2])):
        return True
    if not line.numbers:
        return hand_number(corner) is None or hand_number(line.filled[1]) is not None
    return _is_only_hand_numbers(line)


def _is_only_hand_numbers(line: SheetLine) -> bool:
    """Whether the line is a blank corner and then 1, 2, 3 and so on."""
    has_no_label = hand_number(line.filled[0]) is not None or words.TOTAL.fullmatch(line.filled[0])
    is_a_count = counts_in_order(without_summaries(line.filled))
    return not line.cells[0] and bool(has_no_label) and is_a_count


def _may_start_with_a_name(line: SheetLine) -> bool:
    """Whether either of the first two cells has words that do not label a hand."""
    if words.HAND_WORD.match(line.filled[0]):
        return False
    return any(
        re.search(r"[^\W\d]", cell) and hand_number(cell) is None for cell in line.filled[:2]
    )


def _find_header(lines: list[SheetLine], choices: SheetChoices) -> SheetLine | None:
    """Finds the last line of headings before the scores begin. Whatever is above it is a title."""
    candidates: list[SheetLine] = []
    passed_over = None
    last_scored = max((at for at, line in enumerate(lines) if line.numbers), default=0)
    for line in lines[:last_scored]:
        if candidates and _ends_the_headings(line, candidates[-1]):
            break
        if _could_be_header(line):
            candidates.append(line)
        elif len(line.numbers) > 1 and not is_dated(line):
            passed_over = passed_over or line
    if not candidates:
        return None
    if passed_over:
        choices.confirm(f"{passed_over.location} has numbers above the names.", "Leave it out")
    if len(candidates) == 1 or candidates[-2].filled == candidates[-1].filled:
        return candidates[-1]
    return _choose_header(candidates[-2], candidates[-1], choices)


def _ends_the_headings(line: SheetLine, heading: SheetLine) -> bool:
    if len(heading.filled) > 2 and counts_in_order(without_summaries(heading.filled[1:])):
        return True  # Numbered hands end the headings, even if a line of dealers' names follows.
    return len(line.numbers) > 1 and not (line.cells[0] and _could_be_header(line))


def _ask_if_columns_are_hands(
    header: SheetLine, lines: list[SheetLine], choices: SheetChoices
) -> SheetLine:
    """Returns the header of a sheet that has both words and bare numbers on top, after asking.

    The numbers may count hands, with the words naming each hand's dealer or winner. Or the words
    may name the players, with the dealers at the side.
    """
    at = lines.index(header)
    below = [line for line in lines[at + 1 :] if line.numbers]
    # The numbers may stand above the words or just below them.
    numbered = next(filter(_is_only_hand_numbers, lines[:at] + below[:1]), None)
    scores = [line for line in below if line is not numbered and without_summaries(line.filled[:1])]
    if header.numbers or words.HAND_WORD.match(header.filled[0]):
        return header
    if not (numbered and scores and _may_start_with_a_name(scores[0])):
        return header
    if all(map(words.is_date, header.filled[1:])):
        return numbered
    chosen = choices.choose(
        name_for("headings", [numbered, header]),
        "The columns are",
        {
            "hands": f"Hands, numbered in {numbered.where}",
            "players": f"Players, named in {header.where}",
        },
        question=f"Are the columns the hands in {numbered.where}, or players in {header.where}?",
    )
    return numbered if chosen == "hands" else header


def _choose_header(upper: SheetLine, lower: SheetLine, choices: SheetChoices) -> SheetLine:
    could_be_names = not any(re.search(r"\d", cell) for cell in upper.filled)
    are_no_names = _are_subheadings(lower) or all(map(is_like_a_score, lower.filled))
    # A blank corner over the word Hand leaves the upper line one cell short.
    width = len(set(upper.filled)) + bool(not upper.cell(0) and words.HAND.fullmatch(lower.cell(0)))
    is_title = max(width, len(upper.filled)) < len(lower.filled) or not could_be_names
    if is_title and not (could_be_names and are_no_names):
        return lower
    chosen = choices.choose(
        name_for("names", [upper, lower]),
        "The names are in",
        {
            "upper": f"{upper.location}: {upper.quoted}",
            "lower": f"{lower.location}: {lower.quoted}",
        },
        question=f"The names could be in {upper.where} or {lower.where}. Which is it?",
    )
    return upper if chosen == "upper" else lower


def _are_subheadings(line: SheetLine) -> bool:
    """Whether a line has only words such as Score and Total, which stand under each name."""
    return all(
        words.FIGURE_HEADING.search(cell) or words.NOT_A_NAME.search(cell) for cell in line.filled
    )


def has_scores(line: SheetLine) -> bool:
    if len(line.filled) == 1 and re.search(r"[^\W\d]{3}", line.filled[0]):
        return False
    if hand_number(line.filled[0]) is not None:
        return True
    return bool(line.numbers) or any(map(is_like_a_score, line.filled))
