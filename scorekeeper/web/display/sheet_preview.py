"""What the import's pages say about a reading of a sheet."""

import hashlib
import re
from itertools import islice
from typing import NamedTuple

from scorekeeper.exchange.sheet.reader import ParsedSheet
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.text import count_of, format_points, listed, name_with_score, tidy

_WORDS_SHOWN, _LONGEST_WORD = 8, 40


class Answer(NamedTuple):
    value: str
    wording: str
    result: str = ""
    fingerprint: str = ""  # This is blank unless the answer leads straight to Save.


def describe(parsed: ParsedSheet) -> str:
    """Returns the totals that this reading gives, or why it gives none."""
    if parsed.error:
        return "Another question follows." if parsed.choices.open else str(parsed.error)
    if game := parsed.game:
        result = standings(game)
        figures = [(seat.name, format_points(result.totals[seat.id])) for seat in game.seats]
        winners = [game.seat[seat].name for seat in result.winners]
        ending = f"{listed(winners)} would win." if winners else "No winner yet."
    else:
        figures = [(name, count_of(t.wins, "win")) for name, t in parsed.old_scores.items()]
        ending = ""
    if parsed.choices.open:
        ending = "Another question follows."
    elif new := [each.typed for each in parsed.choices.names if each.typed in parsed.strangers]:
        ending = f"{ending} New at this table: {listed(new)}.".strip()
    return f"{', '.join(name_with_score(*figure) for figure in figures)}. {ending}".strip()


def fingerprint(parsed: ParsedSheet) -> str:
    """Returns a hash of a settled reading, to notice if Save would store what was not shown.

    It leaves out corrections to the names, which the user has just typed and need not see again.
    """
    if not parsed.is_settled:
        return ""
    shown: list[object] = [field.heading for field in parsed.choices.names]
    shown += [parsed.strangers, *parsed.old_scores.values()]
    shown += [(choice.name, choice.answer) for choice in parsed.choices.made if choice.answer]
    if parsed.game:
        result = standings(parsed.game)
        shown += [result.winners, *((row.points, row.totals) for row in result.rows)]
    return hashlib.sha256(ascii(shown).encode()).hexdigest()


def accented_words(text: str) -> str:
    """Returns the first few cells that one encoding spells differently from another."""
    cells = (found[0] for found in re.finditer(r'[^\t\r\n,;|"]+', text) if not found[0].isascii())
    return ", ".join(tidy(cell[:_LONGEST_WORD]) for cell in islice(cells, _WORDS_SHOWN))
