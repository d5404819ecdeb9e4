"""Reading a sheet as the import page does."""

from datetime import UTC, datetime

from scorekeeper.exchange.sheet.decoding import decode
from scorekeeper.exchange.sheet.reader import read_sheet
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.standings import standings


def parse_sheet(data, rules=None, encoding="", **answers):
    text = decode(data if isinstance(data, bytes) else data.encode(), encoding)
    return read_sheet(text, answers, rules, datetime(2026, 1, 1, tzinfo=UTC))


def read(data, rules=None, **answers):
    """The game, if a plain post would import it. Otherwise its questions, as an error."""
    parsed = parse_sheet(data, rules, **answers)
    if parsed.error or parsed.choices.doubts:
        raise InputError(" ".join([*parsed.choices.doubts, str(parsed.error or "")]))
    return parsed.game


def result(game):
    totals = standings(game).totals
    return {seat.name: totals[seat.id] for seat in game.seats}
