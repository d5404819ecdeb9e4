"""A game as a score sheet for a spreadsheet."""

import csv
import io
from collections import Counter

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.standings import Row, standings

FORMULA_STARTS = tuple("=+-@＝＋－＠")
NOT_PLAYING = "-"


def export_sheet(game: Game) -> bytes:
    """Rows that do not count come below the total, so that each column adds up to it."""
    result = standings(game)
    sums: Counter[int] = Counter()
    for row in result.rows:
        sums.update(row.points if row.counted else {})
    lines: list[list[object]] = [
        ["Hand", *(_as_text(seat.name) for seat in game.seats)],
        *(_line(game, row) for row in result.rows if row.counted),
        ["Total", *(sums[seat.id] for seat in game.seats)],
    ]
    if game.partners:
        lines.append(["Pair total", *(result.totals[seat.id] for seat in game.seats)])
    lines += [_line(game, row) for row in result.rows if not row.counted]
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _line(game: Game, row: Row) -> list[object]:
    label = row.hand.number if row.hand else f"Adjustment: {row.adjustment and row.adjustment.note}"
    if not row.counted:
        label = f"{label} ({'after the win' if row.after_win else 'unfinished'})"
    return [label, *(row.points.get(seat.id, NOT_PLAYING) for seat in game.seats)]


def _as_text(name: str) -> str:
    return f"'{name}" if name.startswith(FORMULA_STARTS) else name
