"""From rows that are each a whole game to old scores."""

import re
from collections.abc import Mapping

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.text import name_key, quote
from scorekeeper.rummy.variants import MIN_PLAYERS

from .cells import SheetLine, column_letter
from .choices import SheetChoices, name_for
from .remarks import columns_named
from .rows import SheetRow, with_partners
from .words import WINNER, is_dash

_MARK = re.compile(r"w|wins?|won|winner|x|1st|[^\w-]+", re.IGNORECASE)


def build_old_scores(
    names: Mapping[int, str],
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> dict[str, PaperTally]:
    """Adds up rows that are each a whole game. The highest totals win, unless a column says who."""
    columns = range(len(header.cells))
    winner_at = [at for at in columns if _names_winners(at, rows, pairs, header, choices)]
    tallies = dict.fromkeys(names.values(), PaperTally(0, 0, 0))
    for row in rows:
        if len(row.figures) < MIN_PLAYERS:
            raise InputError(f"{row.line.location} needs totals for at least two players.")
        said = [_said_to_win(at, row, names, pairs, header, choices) for at in winner_at]
        sides = {pairs.get(column, column) for column in set().union(*said) or _highest(row, pairs)}
        for column, total in row.figures.items():
            game = PaperTally(int(pairs.get(column, column) in sides), 1, total)
            tallies[names[column]] = tallies[names[column]].plus(game)
    for tally in tallies.values():
        tally.check()
    return tallies


def _said_to_win(
    at: int,
    row: SheetRow,
    names: Mapping[int, str],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> set[int]:
    """Asks about a cell that does not name one side, such as “Mum” or “Ann beat Bob”."""
    cell, named = row.line.cell(at), _columns_named(at, row, header)
    if not cell or is_dash(cell) or len({pairs.get(column, column) for column in named}) == 1:
        return named
    options = {str(column): name for column, name in names.items()}
    options["highest"] = "Whoever has the highest total"
    question = f"Who won where the sheet says {quote(cell)}?"
    chosen = choices.choose(name_for("winner", [cell]), question, options, question=question)
    return set() if chosen == "highest" else {int(chosen)}


def _highest(row: SheetRow, pairs: Mapping[int, int]) -> set[int]:
    totals = with_partners(row, pairs)
    return {column for column, total in totals.items() if total == max(totals.values())}


def _names_winners(
    at: int,
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> bool:
    """A column of players' names may be the dealers, so it is asked about if it matters."""
    heading = header.cell(at)
    if WINNER.fullmatch(heading):
        return True
    if all(_columns_named(at, row, header) <= _highest(row, pairs) for row in rows):
        return False
    options = {"n": "No, the highest total won", "y": "Yes"}
    which = quote(heading) if heading else f"column {column_letter(at)}"
    question = f"Does {which} say who won each game?"
    return choices.choose(f"winners-{at}", question, options, question=question) == "y"


def _columns_named(at: int, row: SheetRow, header: SheetLine) -> set[int]:
    """Finds players in a cell by their names, or one by a start of a name that is nobody else's.

    A mark such as W stands for the player whose total it follows.
    """
    cell, headings = row.line.cell(at), {column: header.cell(column) for column in row.figures}
    if _MARK.fullmatch(cell) and at - 1 in headings and not header.cell(at):
        return {at - 1}
    begun = {
        c for c, name in headings.items() if cell and name_key(name).startswith(name_key(cell))
    }
    return columns_named(cell, headings) or (begun if len(begun) == 1 else set())
