"""From rows that are each a whole game to old scores."""

from collections.abc import Mapping

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.text import name_key, quote
from scorekeeper.rummy.variants import MIN_PLAYERS

from .cells import SheetLine, column_letter, is_words
from .choices import SheetChoices, name_for
from .layout import SheetLayout
from .mentions import columns_named
from .players import Players
from .rows import SheetRow, with_partners
from .words import WINNER, hand_number

_Notes = dict[int, str]  # These are some of a row's cells, by their column.


def build_old_scores(
    names: Mapping[int, str],
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> dict[str, PaperTally]:
    """Adds up rows that are each a whole game. The highest totals win, unless a cell says who."""
    columns = range(max((len(row.line.cells) for row in rows), default=0))
    of_names = [at for at in columns if _has_only_names(at, rows, header)]
    winner_at = [at for at in columns if WINNER.fullmatch(header.cell(at))]
    winner_at += [
        at
        for at in of_names
        if at not in winner_at and _names_winners(at, rows, pairs, header, choices)
    ]
    note_at = [at for at in columns if at not in (*of_names, *winner_at)]
    notes = _notes_that_matter(rows, note_at, choices)
    tallies = dict.fromkeys(names.values(), PaperTally(0, 0, 0))
    for row, noted in zip(rows, notes, strict=True):
        if len(row.figures) < MIN_PLAYERS:
            raise InputError(f"{row.line.location} needs totals for at least two players.")
        said = {at: cell for at in winner_at if (cell := row.line.cell(at))}
        winners = set().union(*(_columns_named(at, row, header) for at in said))
        if len({pairs.get(column, column) for column in winners}) != 1:
            winners = _choose_winners(row, said or noted, names, pairs, choices)
        sides = {pairs.get(column, column) for column in winners}
        for column, total in with_partners(row, pairs).items() if winners else ():
            game = PaperTally(int(pairs.get(column, column) in sides), 1, total)
            tallies[names[column]] = tallies[names[column]].plus(game)
    for tally in tallies.values():
        tally.check()
    return tallies


def games_played(
    rows: list[SheetRow], layout: SheetLayout, players: Players, choices: SheetChoices
) -> list[SheetRow]:
    """Asks about a game that has words but no totals, and about a 0, which may mean absent."""
    names = players.names
    for line in layout.scores:
        said = [cell for cell in line.filled if is_words(cell) and hand_number(cell) is None]
        if said and not any(line.cell(at) for at in names):
            choices.confirm(
                f"{line.location} has {line.quoted}, but no totals. To count games like that, add"
                " them under Add old scores, in the record book.",
                "Leave out the games that have no totals",
            )
            break
    zeros = [(row.line, at) for row in rows for at, total in row.figures.items() if not total]
    if not zeros:
        return rows
    line, at = zeros[0]
    options = {"played": "Played, and ended on 0", "away": "Did not play"}
    question = f"{line.location} gives {names[at]} a total of 0. What does a 0 mean?"
    if choices.choose("zeros", "A 0 means", options, "", question) == "played":
        return rows
    played = [{at: total for at, total in row.figures.items() if total} for row in rows]
    return [row._replace(figures=each) for row, each in zip(rows, played, strict=True) if each]


def _notes_that_matter(
    rows: list[SheetRow], columns: list[int], choices: SheetChoices
) -> list[_Notes]:
    """Returns each row's words, or none of them if the user says that they decide nothing."""
    cells = [{at: row.line.cell(at) for at in columns} for row in rows]
    notes = [
        {at: cell for at, cell in each.items() if is_words(cell) and hand_number(cell) is None}
        for each in cells
    ]
    different = list(dict.fromkeys(tuple(each.items()) for each in notes if each))
    if len(different) < 2:
        return notes
    question = (
        f"Some games have notes, such as {quote(different[0][0][1])}."
        " Does any say who won, or that a game does not count?"
    )
    options = {"n": "No, the highest total won each", "each": "Ask me about each one"}
    chosen = choices.choose(name_for("notes", different), question, options, question=question)
    return notes if chosen == "each" else [{} for _ in rows]


def _choose_winners(
    row: SheetRow,
    notes: _Notes,
    names: Mapping[int, str],
    pairs: Mapping[int, int],
    choices: SheetChoices,
) -> set[int]:
    """Asks about words that name no one side, such as “Mum”. A game left out has no winner."""
    if not notes:
        return _highest(row, pairs)
    options = {str(column): name for column, name in names.items()}
    options |= {"highest": "Whoever has the highest total", "out": "Nobody, so leave it out"}
    said = quote(", ".join(notes.values()))
    question = f"Who won where the sheet says {said}, as in {row.line.where}?"
    chosen = choices.choose(name_for("winner", notes.items()), question, options, question=question)
    if chosen == "out":
        return set()
    return _highest(row, pairs) if chosen == "highest" else {int(chosen)}


def _highest(row: SheetRow, pairs: Mapping[int, int]) -> set[int]:
    totals = with_partners(row, pairs)
    return {column for column, total in totals.items() if total == max(totals.values())}


def _has_only_names(at: int, rows: list[SheetRow], header: SheetLine) -> bool:
    cells = [(row, cell) for row in rows if (cell := row.line.cell(at))]
    return bool(cells) and all(_begun(cell, row, header) for row, cell in cells)


def _names_winners(
    at: int,
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> bool:
    """A column of players' names may be the dealers, so it is asked about if it matters."""
    if all(_columns_named(at, row, header) <= _highest(row, pairs) for row in rows):
        return False
    options = {"n": "No, the highest total won", "y": "Yes"}
    which = quote(header.cell(at)) if header.cell(at) else f"column {column_letter(at)}"
    question = f"Does {which} say who won each game?"
    return choices.choose(f"winners-{at}", question, options, question=question) == "y"


def _columns_named(at: int, row: SheetRow, header: SheetLine) -> set[int]:
    """Finds players in a cell by their names, or one by a start of a name that is nobody else's."""
    cell, headings = row.line.cell(at), {column: header.cell(column) for column in row.figures}
    begun = _begun(cell, row, header)
    return columns_named(cell, headings) or (begun if len(begun) == 1 else set())


def _begun(cell: str, row: SheetRow, header: SheetLine) -> set[int]:
    return {
        at for at in row.figures if cell and name_key(header.cell(at)).startswith(name_key(cell))
    }
