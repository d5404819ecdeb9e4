"""A game as a score sheet for a spreadsheet, and as a few lines for a chat."""

import csv
import io
from collections import Counter

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.standings import Row, Standings, standings
from scorekeeper.rummy.text import counted, listed, plain, scored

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


def verdict(game: Game, result: Standings) -> str:
    """How the game stands, in a few words."""
    if not result.winners:
        return "Ended early" if result.over else "Unfinished"
    names = listed(game.seat[winner].name for winner in result.winners)
    if len({game.seat[winner].side for winner in result.winners}) > 1:
        return f"{names} share the win"
    return f"{names} wins" if len(result.winners) == 1 else f"{names} win"


def share_text(game: Game) -> str:
    result = standings(game)
    hands = counted(sum(bool(row.hand and row.counted) for row in result.rows), "hand")
    lines = [f"{game.rules.variant.title}: {verdict(game, result)} after {hands}"]
    for side in result.by_place(game):
        place, total = result.places[side[0].id], result.totals[side[0].id]
        lines.append(f"{place}. {scored(listed(seat.name for seat in side), plain(total))}")
    return "\n".join(lines)
