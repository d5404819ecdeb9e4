"""Changes to the scores that a column of bonuses or a note calls for.

No word is trusted to say whose such a figure is, or which way it counts. The user is asked.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import quote

from .cells import SheetLine
from .choices import SheetChoices, name_for
from .layout import SheetLayout
from .mentions import columns_named, figures_in, hands_named
from .notes import Note
from .players import Players
from .rows import SheetRow, figure_in, with_points_added

_MOST_FIGURES = 8  # No more than these of one note are asked about.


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
                note = Note(line, f"{heading}: {line.cell(column)}", line)
                rows = _with_change(rows, note, abs(figure), 0, layout, players, choices)
    return rows


def with_notes_applied(
    rows: list[SheetRow],
    notes: list[Note],
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    for note in notes:
        figures = figures_in(note.text, players.headings)[:_MOST_FIGURES]
        hands = {number for number in hands_named(note.text) if number <= len(rows)}
        for nth, figure in enumerate([each for each in figures if each not in hands] or [0]):
            rows = _with_change(rows, note, figure, nth, layout, players, choices)
    return rows


def _with_change(
    rows: list[SheetRow],
    note: Note,
    figure: int,
    nth: int,
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Offers to count the note's `nth` figure, if it has one, or to leave out a hand."""
    # Those whom the note names come first, but it may be about someone else.
    names = {at: players.names[at] for at in sorted(columns_named(note.text, players.headings))}
    options, uses = _uses(str(figure), names | players.names if figure else {})
    hands = {f"out-{row.line.location}": row for row in _hands_meant(note, rows) if not nth}
    options |= {value: f"Leave out {row.line.where}" for value, row in hands.items()}
    what = f"the {figure}" if figure else "that"
    question = (
        f"{note.line.location} says {quote(note.text)}. What does {what} change?"
        " If no answer fits, correct the sheet below."
    )
    field = name_for("change", [note, nth])
    chosen = choices.choose(field, question, {"y": "Nothing", **options}, question=question)
    if use := uses.get(chosen):
        above = _above(rows, layout, note.after)
        return with_points_added(rows, above, use.player, use.sign * figure)
    return [row for row in rows if row is not hands.get(chosen)]


def _hands_meant(note: Note, rows: list[SheetRow]) -> list[SheetRow]:
    """Returns the hands that a note names, or else the one that it stands beside or below."""
    numbers = hands_named(note.text)
    named = [row for at, row in enumerate(rows, 1) if (row.number or at) in numbers]
    return [] if len(rows) < 2 else named or [row for row in rows if row.line == note.after]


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
