"""Which of the lines under a sheet's names hold scores, totals, or nothing to import."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS
from scorekeeper.rummy.text import DASHES

from . import words
from .cells import SheetLine, number_in
from .choices import SheetChoices
from .direction import with_names_on_top
from .headings import (
    IF_SEVERAL_GAMES,
    MAX_COLUMNS,
    NO_SCORES,
    SEVERAL_GAMES,
    from_the_header,
    has_scores,
)
from .parts import with_a_column_each, with_subheadings_joined
from .words import counts_in_order, is_dash
from .writer import NOT_COUNTED, PAIR_TOTAL

_VERSUS = ("v", "vs", "vs.", "Vs", "VS")
# These are dropped only from between two players' names. Elsewhere a capital V may be an initial.
_AND = ("and", "&", "V")


@dataclass
class SheetLayout:
    header: SheetLine
    as_written: SheetLine  # This header still has “Ann Score”, where the other has “Ann”.
    transposed: bool
    is_ours: bool  # The app wrote it.
    titles: list[SheetLine]  # These stand above the header.
    body: list[SheetLine]  # These stand below it.
    outside: list[SheetLine]  # These rows had no scores, and were not turned with the others.
    scores: list[SheetLine] = field(default_factory=list)
    # These lines of scores have a label such as Average, which their figures may not bear out.
    summaries: set[SheetLine] = field(default_factory=set)
    # Each total row comes with the number of score lines above it.
    totals: list[tuple[int, SheetLine]] = field(default_factory=list)
    pair_total: SheetLine | None = None
    names_again: SheetLine | None = None
    left_out: list[SheetLine] = field(default_factory=list)

    @property
    def hands(self) -> list[SheetLine]:
        return [line for line in self.scores if line not in self.summaries]


def find_layout(
    lines: list[SheetLine], target: int | None, is_ours: bool, choices: SheetChoices
) -> SheetLayout:
    whole = with_subheadings_joined(
        _without_dashes_between(_without_bullets(lines, choices), choices)
    )
    rows, header = from_the_header(whole, choices)
    lines, transposed = with_names_on_top(rows, header, target, choices)
    first = whole.index(rows[0])
    titles = whole[:first]
    if transposed and header and " " in (corner := header.cell(0)):
        titles.append(replace(header, cells=(corner,)))  # Turning the sheet drops its corner.
    turned = {header, *filter(has_scores, rows)}
    outside = [row for row in whole[first:] if transposed and row not in turned]
    if wide := next((line for line in lines if any(line.cells[MAX_COLUMNS:])), None):
        raise InputError(f"{wide.location} has too many columns for a score sheet.")
    header, *body = lines if is_ours else with_a_column_each(lines)
    if header.is_spaced:
        names = [cell for cell in header.filled if not words.HAND.fullmatch(cell)]
        between = _VERSUS + _AND if len(names) == 3 and names[1] in _AND else _VERSUS
        header = replace(header, cells=tuple(c for c in header.cells if c not in between))
    layout = SheetLayout(header, lines[0], transposed, is_ours, titles, body, outside)
    _sort_lines(layout)
    if not layout.scores and not layout.totals:
        raise InputError(NO_SCORES)
    if len(layout.scores) > MAX_HANDS + MAX_ADJUSTMENTS:
        raise InputError(f"This sheet has too many rows: a game can have {MAX_HANDS} hands.")
    if _lacks_a_corner(layout):
        layout.header = replace(layout.header, cells=("", *layout.header.cells))
    return layout


def _without_bullets(lines: list[SheetLine], choices: SheetChoices) -> list[SheetLine]:
    """A notes app starts each line of a list with a dash, which reads as a minus."""
    firsts = [line.cell(0) for line in lines if len(line.numbers) > 1]
    if 2 * sum(bool(words.LIST_DASH.match(cell)) for cell in firsts) <= len(firsts):
        return lines
    options = {"list": "It only starts a line of a list", "minus": "It is a minus"}
    question = "The lines of scores start with a dash. What does it mean?"
    if choices.choose("dashes", "The dash in front", options, "", question) == "minus":
        return lines
    return [replace(x, cells=(words.LIST_DASH.sub("", x.cell(0)), *x.cells[1:])) for x in lines]


def _without_dashes_between(lines: list[SheetLine], choices: SheetChoices) -> list[SheetLine]:
    """If every line is like “120 -85”, the dash may only keep the scores apart."""
    scored = [line for line in lines if line.is_spaced and len(line.numbers) > 1]
    if len(scored) < 2 or not all(line.filled[-1][0] in DASHES for line in scored):
        return lines
    options = {"minus": "It is a minus", "between": "It only stands between the scores"}
    question = "Every line has a dash before its last score. What does it mean?"
    if choices.choose("dividers", "The dash", options, "", question) == "minus":
        return lines
    return [
        replace(x, cells=(x.cells[0], *(cell.lstrip(DASHES) or cell for cell in x.cells[1:])))
        for x in lines
    ]


def _sort_lines(layout: SheetLayout) -> None:
    """Files each line in the layout as scores, a total, or something to leave out."""
    between: list[SheetLine] = []  # These are the lines of words since the last line of scores.
    for above, line in pairwise([layout.header, *layout.body]):
        label = line.filled[0]
        if line.filled == layout.header.filled:
            between.append(line)
        elif layout.totals and label == PAIR_TOTAL:
            layout.pair_total = line
        elif layout.totals and label.endswith(NOT_COUNTED):
            layout.left_out.append(line)
        elif line.numbers and _is_total(line, above, layout.header):
            layout.totals.append((len(layout.scores), line))
        elif words.SUMMARY.fullmatch(label) and label not in layout.header.cells:
            _file_summary(line, layout)
        elif has_scores(line):
            _check_words_between(between, layout)
            between = []
            layout.scores.append(line)
        elif not all(is_dash(cell) or words.TOTAL.fullmatch(cell) for cell in line.filled):
            between.append(line)
            layout.left_out.append(line)


def _file_summary(line: SheetLine, layout: SheetLayout) -> None:
    """A line such as Average is no hand if it is below the total, or has no scores in it."""
    is_below_total = any(scores_above for scores_above, _ in layout.totals)
    has_fractions = any(number_in(c) is None and words.is_like_a_score(c) for c in line.filled)
    are_places = words.PLACES.fullmatch(line.filled[0]) and words.could_be_seats([*line.numbers])
    if is_below_total or has_fractions or are_places or not line.numbers:
        layout.left_out.append(line)
    else:
        layout.scores.append(line)
        layout.summaries.add(line)


def _is_total(line: SheetLine, above: SheetLine, header: SheetLine) -> bool:
    if len(above.filled) == 1 and words.TOTAL.fullmatch(above.filled[0]):
        return True
    return any(
        words.TOTAL.fullmatch(cell)
        and (cell == line.filled[0] or not words.NOTES.fullmatch(header.cell(at)))
        for at, cell in enumerate(line.cells)
        if cell
    )


def _check_words_between(lines: list[SheetLine], layout: SheetLayout) -> None:
    for line in lines:
        said = line.quoted
        if line.filled == layout.header.filled:
            layout.names_again = layout.names_again or line
        elif layout.scores and words.ANOTHER_GAME.fullmatch(line.filled[0]):
            raise InputError(f"{line.location} says {said}. {SEVERAL_GAMES}")
        elif layout.scores and len(line.filled) > 1:
            raise InputError(
                f"{line.location} has {said} in place of scores."
                " If it is a hand, write whole numbers."
                f" {IF_SEVERAL_GAMES}"
            )


def _lacks_a_corner(layout: SheetLayout) -> bool:
    """Whether every line has a hand's number in front, with no heading cell above it."""
    header, scores = layout.header, layout.scores
    first = header.cell(0)
    if not first or words.HAND.fullmatch(first) or words.NOT_A_NAME.search(first):
        return False
    last = len(header.filled)
    if not all(len(line.cells) == len(header.cells) + 1 for line in scores):
        return False
    ends_in_a_sum = all(number_in(line.cell(last)) == sum(line.numbers[1:-1]) for line in scores)
    return (
        len(scores) > 1
        and counts_in_order([line.cell(0) for line in scores])
        and all(number_in(line.cell(last)) is not None for line in scores)
        and not ends_in_a_sum
    )
