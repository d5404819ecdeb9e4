"""Figures that stand beside the scores, in a column of bonuses or in a remark.

No word is trusted to say whose such a figure is, or which way it counts. The user is asked.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import count_of, quote

from .cells import SheetLine, is_words
from .choices import SheetChoices, name_for
from .layout import SheetLayout
from .players import Players
from .remarks import Remark
from .rows import SheetRow, figure_in, with_points_added
from .words import COUNTING, NOT_A_NAME, VOID

_AS_THEY_ARE = {"y": "The scores are right as they are"}


class _Use(NamedTuple):
    player: int  # This is the player's column.
    sign: int


def with_columns_of_extras(
    rows: list[SheetRow], layout: SheetLayout, players: Players, choices: SheetChoices
) -> list[SheetRow]:
    for column, heading in players.extras.items():
        found = [(line, figure_in(line, column, heading)) for line in layout.scores]
        figures = {line: figure for line, figure in found if figure}
        # A column that has figures of both signs is counted as it stands.
        has_both = min(figures.values(), default=0) < 0 < max(figures.values(), default=0)
        options, uses = _uses("them", players.names)
        options = {"y": "The scores include them already", **options, "each": "It varies by row"}
        question = f"Whose are the figures under {quote(heading)}?"
        field = name_for("whose", [column, heading])
        chosen = choices.choose(field, question, options, question=question)
        for line, figure in figures.items():
            if use := uses.get(chosen):
                points = use.sign * (figure if has_both else abs(figure))
                rows = with_points_added(rows, _above(rows, layout, line), use.player, points)
            elif chosen == "each":
                text = f"{heading}: {line.cell(column)}"
                remark = Remark(line, text, abs(figure), (), line)
                rows = _with_remark(rows, remark, layout, players, choices)
    return rows


def with_remarks(
    rows: list[SheetRow],
    remarks: list[Remark],
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    if len(remarks) > 1:
        question = (
            f"There are {count_of(len(remarks), 'figure')} among the sheet’s words, as in"
            f" {quote(remarks[0].text)}. Does any of them change a score?"
        )
        options = {**_AS_THEY_ARE, "each": "Ask me about each one"}
        if choices.choose(name_for("remarks", remarks), question, options, "", question) == "y":
            return rows
    for remark in remarks:
        rows = _with_remark(rows, remark, layout, players, choices)
    return rows


def check_notes(
    layout: SheetLayout, players: Players, remarks: list[Remark], choices: SheetChoices
) -> None:
    """Asks once about the words beside the hands. Any of them, in any language, may matter."""
    asked, notes = {remark.text for remark in remarks}, []
    hands = layout.hands
    for at in range(max((len(line.cells) for line in hands), default=0)):
        cells = [line.cell(at) for line in hands]
        heading = layout.header.cell(at)
        is_read = at in players.names or at == players.hand_column or at in players.extras
        if not (is_read or _are_labels(cells, heading, players)):
            words = (cell for cell in cells if is_words(cell) and cell not in asked)
            notes += [f"{heading}: {cell}" if heading else cell for cell in words]
    if notes:
        choices.confirm(
            f"The sheet has notes beside its hands, such as {quote(notes[0])}."
            " If one changes a score or the winner, correct the sheet below.",
            _AS_THEY_ARE["y"],
        )


def _are_labels(cells: list[str], heading: str, players: Players) -> bool:
    """Whether these only say such things as who dealt, who went out or where."""
    if NOT_A_NAME.search(heading) and set(cells) <= {"", *players.headings.values()}:
        return True
    is_about_counting = VOID.search(heading) or COUNTING.search(heading)
    return not is_about_counting and all(cell and " " not in cell for cell in cells)


def _with_remark(
    rows: list[SheetRow],
    remark: Remark,
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    said = f"{remark.line.location} says {quote(remark.text)}."
    if not remark.figure:
        question = f"{said} If that changes a score or the winner, correct the sheet below."
        choices.confirm(question, _AS_THEY_ARE["y"])
        return rows
    # Those whom the remark names come first, but it may be about someone else.
    names = {at: players.names[at] for at in remark.named} | players.names
    options, uses = _uses(str(remark.figure), names)
    question = f"{said} Does the {remark.figure} change a score?"
    field = name_for("remark", [remark])
    use = uses.get(choices.choose(field, question, _AS_THEY_ARE | options, question=question))
    if not use:
        return rows
    above = _above(rows, layout, remark.after)
    return with_points_added(rows, above, use.player, use.sign * remark.figure)


def _uses(what: str, names: Mapping[int, str]) -> tuple[dict[str, str], dict[str, _Use]]:
    """Returns the wording of each way to count a figure, and what each way does."""
    options: dict[str, str] = {}
    uses: dict[str, _Use] = {}
    for column, name in names.items():
        plus, minus = f"plus-{column}", f"minus-{column}"
        options |= {plus: f"Add {what} to {name}", minus: f"Take {what} from {name}"}
        uses |= {plus: _Use(column, 1), minus: _Use(column, -1)}
    return options, uses


def _above(rows: list[SheetRow], layout: SheetLayout, line: SheetLine | None) -> int:
    """Returns how many of the rows had been played by the time of this line."""
    if line is None:
        return 0
    places = {row.line.location: at for at, row in enumerate(rows, 1)}
    locations = [each.location for each in layout.scores]
    if line.location not in locations:
        return len(rows)
    so_far = reversed(locations[: locations.index(line.location) + 1])
    return next((places[location] for location in so_far if location in places), 0)
