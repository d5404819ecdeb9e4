"""Changes to the scores that a column of bonuses or a note calls for.

No word is trusted to say whose such a figure is, or which way it counts. The user is asked.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import quote

from .cells import SheetLine
from .choices import SheetChoices, name_for
from .layout import SheetLayout
from .mentions import columns_named, figures_in, hands_named, without_hands
from .notes import Note
from .players import Players
from .rows import SheetRow, figure_in, is_adjustment, with_points_added

_MOST_NOTES = 20
_MOST_IN_A_NOTE = 8  # This limits both its figures and the hands that it names.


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
                rows = _with_figure(rows, note, abs(figure), 0, layout, players, choices)
    return rows


def with_notes_applied(
    rows: list[SheetRow],
    notes: list[Note],
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Offers each figure in the notes to each player, and to leave out the hands that they mean."""
    hands = [row for row in rows if not is_adjustment(row)]
    numbered = {row.number or at: row.line for at, row in enumerate(hands, 1)}
    questions_before = len(choices.made)
    for note in notes[:_MOST_NOTES]:
        named = [numbered[each] for each in sorted(hands_named(note.text)) if each in numbered]
        figures = figures_in(without_hands(note.text, len(hands)), players.headings)
        about = note._replace(after=named[0]) if len(named) == 1 else note
        before = rows
        for nth, figure in enumerate(figures[:_MOST_IN_A_NOTE]):
            rows = _with_figure(rows, about, figure, nth, layout, players, choices)
        if rows is before:
            nearest = [line for line in numbered.values() if line == note.after]
            for line in (named or nearest)[:_MOST_IN_A_NOTE]:
                rows = _without_hand(rows, line, note, choices)
    if len(choices.made) == questions_before or len(notes) > _MOST_NOTES:
        choices.confirm(
            "To change a score in any other way, correct the sheet below.", "Go by these scores"
        )
    return rows


def _with_figure(
    rows: list[SheetRow],
    note: Note,
    figure: int,
    nth: int,
    layout: SheetLayout,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    """`nth` tells apart the equal figures of one note."""
    # Those whom the note names come first, but it may be about someone else.
    names = {at: players.names[at] for at in sorted(columns_named(note.text, players.headings))}
    options, uses = _uses(str(figure), names | players.names)
    question = f"{note.line.location} says {quote(note.text)}. What does the {figure} change?"
    field = name_for("figure", [note, nth])
    use = uses.get(choices.choose(field, question, {"y": "Nothing", **options}, "", question))
    if not use:
        return rows
    return with_points_added(rows, _above(rows, layout, note.after), use.player, use.sign * figure)


def _without_hand(
    rows: list[SheetRow], hand: SheetLine, note: Note, choices: SheetChoices
) -> list[SheetRow]:
    others = [row for row in rows if row.line != hand]
    if len(others) in (0, len(rows)):
        return rows
    question = (
        f"{note.line.location} says {quote(note.text)}. Does the hand in {hand.where} count?"
        " To change it in any other way, correct the sheet below."
    )
    options = {"y": "Count it", "out": "Leave it out"}
    chosen = choices.choose(name_for("hand", [hand]), hand.location, options, "", question)
    return others if chosen == "out" else rows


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
