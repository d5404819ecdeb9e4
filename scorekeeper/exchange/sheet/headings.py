"""Where a sheet's names are: in which line, and whether across the top or down the side."""

import re
from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote

from . import words
from .cells import SheetLine, transpose
from .choices import SheetChoices, name_for
from .words import hand_number, is_dash, is_date, is_like_a_score
from .writer import ADJUSTMENT, NOT_COUNTED, PAIR_TOTAL

MAX_COLUMNS = 40
SEVERAL_GAMES = "This file seems to hold several games. Import one game at a time."
NO_SCORES = "No scores were found. The sheet needs names across the top and a row per hand."
_SIDES = {"top": "Across the top", "side": "Down the side"}


def from_the_names(lines: list[SheetLine], choices: SheetChoices) -> tuple[list[SheetLine], bool]:
    """Returns the lines from the names onwards, and whether rows and columns were swapped."""
    header = _find_header(lines, choices)
    if header:
        header = _words_or_hand_numbers(header, lines, choices)
        lines = lines[lines.index(header) :]
    elif lines:
        lines = [line for line in lines if line.numbers and len(line.filled) > 1]
    if len(lines) < 2:
        raise InputError(NO_SCORES)
    side = _side_column(lines, header)
    transposed = _choose_side(side, lines, header, choices) == "side"
    if transposed:
        lines = _transposed(side, lines, header)
    elif not header:
        raise InputError(NO_SCORES)
    return lines, transposed


def counts_hands(labels: list[str]) -> bool:
    """Whether these number the hands, from 0 or 1, upwards or downwards."""
    numbers = [hand_number(label) for label in labels]
    counts = [list(range(first, first + len(labels))) for first in (0, 1)]
    return bool(labels) and (numbers in counts or numbers[::-1] in counts)


def _could_be_header(line: SheetLine) -> bool:
    if len(line.filled) < 2 or all(map(is_dash, line.filled)):
        return False
    corner = line.filled[0]
    if words.HAND.fullmatch(corner) or any(map(words.PLAYER.fullmatch, line.filled[:2])):
        return True
    if not line.numbers:
        return hand_number(corner) is None or hand_number(line.filled[1]) is not None
    return _is_bare_count(line)


def _is_bare_count(line: SheetLine) -> bool:
    """Whether the line is a blank corner and then 1, 2, 3 and so on."""
    return not line.cells[0] and counts_hands(_without_summaries(line.filled))


def _could_be_name(label: str) -> bool:
    label = words.without_seat(label)
    return hand_number(label) is None and not (
        is_like_a_score(label) or is_date(label) or is_dash(label)
    )


def _starts_with_a_name(line: SheetLine) -> bool:
    """Whether a name leads the line, perhaps after a cell with a seat or a rank."""
    return any(map(_could_be_name, line.filled[:2]))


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
        elif len(line.numbers) > 1:
            passed_over = passed_over or line
    if not candidates:
        return None
    if passed_over:
        choices.warn(f"{passed_over.location} has numbers above the names, and is left out.")
    if len(candidates) == 1 or candidates[-2].filled == candidates[-1].filled:
        return candidates[-1]
    return _choose_header(candidates[-2], candidates[-1], choices)


def _ends_the_headings(line: SheetLine, heading: SheetLine) -> bool:
    if len(heading.filled) > 2 and counts_hands(_without_summaries(heading.filled[1:])):
        return True  # Numbered hands end the headings, even if a line of dealers' names follows.
    return len(line.numbers) > 1 and not (line.cells[0] and _could_be_header(line))


def _words_or_hand_numbers(
    header: SheetLine, lines: list[SheetLine], choices: SheetChoices
) -> SheetLine:
    """Asks which line heads a sheet that has words and bare numbers on top, and names at the side.

    The numbers may count hands, with the words naming each hand's dealer or winner. Or the words
    may name the players, with the dealers at the side.
    """
    at = lines.index(header)
    below = [line for line in lines[at + 1 :] if line.numbers]
    numbers = next(filter(_is_bare_count, lines[:at] + below[:1]), None)
    scores = [line for line in below if line is not numbers]
    if header.numbers or not (numbers and scores and _starts_with_a_name(scores[0])):
        return header
    chosen = choices.choose(
        name_for("headings", [numbers, header]),
        "The columns are",
        {
            "hands": f"Hands, numbered in {numbers.where}",
            "players": f"Players, named in {header.where}",
        },
        "hands",
        doubt=f"Are the columns the hands in {numbers.where}, or the players in {header.where}?",
    )
    return numbers if chosen == "hands" else header


def _choose_header(upper: SheetLine, lower: SheetLine, choices: SheetChoices) -> SheetLine:
    could_be_names = not any(re.search(r"\d", cell) for cell in upper.filled)
    are_no_names = are_subheadings(lower) or all(map(is_like_a_score, lower.filled))
    is_title = len(upper.filled) < len(lower.filled) or not could_be_names
    if is_title and not (could_be_names and are_no_names):
        return lower
    chosen = choices.choose(
        name_for("names", [upper, lower]),
        "The names are in",
        {
            "upper": f"{upper.location}: {quote(', '.join(upper.filled))}",
            "lower": f"{lower.location}: {quote(', '.join(lower.filled))}",
        },
        "upper" if are_no_names else "lower",
        doubt=f"The names could be in {upper.where} or {lower.where}. Which is it?",
    )
    return upper if chosen == "upper" else lower


def are_subheadings(line: SheetLine) -> bool:
    """Whether a line has only words such as Score and Total, which stand under each name."""
    return all(
        words.FIGURE_HEADING.search(cell) or words.NOT_A_NAME.search(cell) for cell in line.filled
    )


def _without_summaries(labels: list[str]) -> list[str]:
    return [
        label
        for label in labels
        if not (words.TOTAL.fullmatch(label) or words.SUMMARY.fullmatch(label))
    ]


def _names_in_column(at: int, lines: list[SheetLine], header: SheetLine | None) -> list[str]:
    """Returns a column's labels if each could name the player whose scores are in its row."""
    body = [line for line in lines if not (header and line.filled == header.filled)]
    labels = [line.cell(at) for line in body if line.numbers and line.cell(at)]
    labels = [
        words.without_seat(label)
        for label in labels
        if not (_is_written_by_the_app(label) or words.TOTAL.fullmatch(label))
    ]
    if len(labels) >= 4 and len(set(labels[1::2])) == 1:
        labels = labels[::2]  # Each name may have a line such as “So far” under it.
    # Names repeat under repeated headings, and that sheet is later refused as several games.
    has_headings_again = len(lines) - len(body) > 1
    each_once = has_headings_again or len(set(labels)) == len(labels)
    return labels if len(labels) > 1 and each_once and all(map(_could_be_name, labels)) else []


def _side_column(lines: list[SheetLine], header: SheetLine | None) -> int:
    """Finds the column that would hold the names, if they ran down the side."""
    headings = header.cells if header else ()
    for at, heading in enumerate(headings):
        if words.PLAYER.fullmatch(heading):
            return at
    first = min(line.cells.index(line.filled[0]) for line in lines)
    for at in range(first, MAX_COLUMNS):
        # A corner that says Dealer may label the row beside it, and not the column below it.
        holds_notes = at > first and header and words.NOTES.fullmatch(header.cell(at))
        if not holds_notes and _names_in_column(at, lines, header):
            return at
    return first


def _choose_side(
    side: int, lines: list[SheetLine], header: SheetLine | None, choices: SheetChoices
) -> str:
    names = _names_in_column(side, lines, header)
    proposed, doubt = "top", ""
    if names:
        doubt = f"Are {quote(names[0])} and {quote(names[1])} players, with names down the side?"
    if names and not header:
        proposed = "side"
    elif names and header:
        corner = header.cell(side)
        headings = [cell for at, cell in enumerate(header.cells) if cell and at != side]
        headings = _without_summaries(headings)
        numbered = [heading for heading in headings if hand_number(heading) is not None]
        if counts_hands(numbered) and len(numbered) >= min(2, len(headings)):
            proposed, doubt = "side", ""
        elif words.PLAYER.fullmatch(corner) or all(map(is_date, headings[1:])):
            proposed = "side"
    return choices.choose("names", "The names run", _SIDES, proposed, doubt)


def _transposed(side: int, lines: list[SheetLine], header: SheetLine | None) -> list[SheetLine]:
    if again := [line for line in lines[1:] if header and line.filled == header.filled]:
        raise InputError(f"{again[0].location} has the headings again. {SEVERAL_GAMES}")
    lines = [line for line in lines if line is header or has_scores(line)]
    if len(lines) > MAX_COLUMNS:
        raise InputError("This sheet has too many rows for each to be a player.")
    if side and counts_hands([line.cell(side - 1) for line in lines if line is not header]):
        # The column before the names numbers the players, so it is not a hand.
        lines = [
            replace(line, cells=(*line.cells[: side - 1], "", *line.cells[side:])) for line in lines
        ]
    transposed = transpose(lines, side) if lines else []
    if len(transposed) < 2:
        raise InputError(NO_SCORES)
    names = [words.without_seat(cell) for cell in transposed[0].cells]
    if header:  # After the swap the corner cell heads the hands' labels, whatever it said.
        names[0] = "Hand"
    return [replace(transposed[0], cells=tuple(names)), *transposed[1:]]


def _is_written_by_the_app(label: str) -> bool:
    return label == PAIR_TOTAL or label.startswith(ADJUSTMENT) or label.endswith(NOT_COUNTED)


def has_scores(line: SheetLine) -> bool:
    if len(line.filled) == 1 and re.search(r"[^\W\d]{3}", line.filled[0]):
        return False
    if hand_number(line.filled[0]) is not None:
        return True
    return bool(line.numbers) or any(map(is_like_a_score, line.filled))
