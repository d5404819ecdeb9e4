"""A game as a score sheet for a spreadsheet."""

import csv
import io
from collections import Counter

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import ScoreRow, standings

from .facts import write_facts
from .words import ADJUSTMENT

PAIR_TOTAL = "Pair total"
NOT_COUNTED = _AFTER_WIN, _UNFINISHED = " (after the win)", " (unfinished)"
_NOT_PLAYING = "-"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def export_sheet(game: Game) -> bytes:
    """Rows that do not count come below the total, so that each column adds up to it."""
    result = standings(game)
    counted = [row for row in result.rows if row.counted]
    sums: Counter[int] = Counter()
    for row in counted:
        sums.update(row.points)
    lines: list[list[object]] = [
        ["Hand", *(_with_formula_guard(seat.name) for seat in game.seats)],
        *(_line(game, row) for row in counted),
        ["Total", *(sums[seat.id] for seat in game.seats)],
    ]
    if game.partners:
        lines.append([PAIR_TOTAL, *(result.totals[seat.id] for seat in game.seats)])
    lines += [_line(game, row) for row in result.rows if not row.counted]
    lines += [[fact, *[""] * len(game.seats)] for fact in write_facts(game, result)]
    text = io.StringIO()
    # Unquoted, “Ann;=1+1” would end in a formula where Excel splits on semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue().encode("utf-8-sig")  # Without a byte-order mark, Excel garbles accents.


def _line(game: Game, row: ScoreRow) -> list[object]:
    label = row.hand.number if row.hand else ADJUSTMENT + row.note
    if not row.counted:
        label = f"{label}{_AFTER_WIN if row.after_win else _UNFINISHED}"
    return [label, *(row.points.get(seat.id, _NOT_PLAYING) for seat in game.seats)]


def _with_formula_guard(name: str) -> str:
    return f"'{name}" if name.lstrip("'").startswith(_FORMULA_STARTS) else name


def without_formula_guard(cell: str) -> str:
    return cell.removeprefix("'") if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
