"""Reading a sheet as the import page does."""

from datetime import UTC, datetime

from scorekeeper.exchange.sheet.decoding import decode
from scorekeeper.exchange.sheet.reader import read_sheet
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.standings import standings


def parse_sheet(data, rules=None, encoding="", **answers):
    text = decode(data if isinstance(data, bytes) else data.encode(), encoding).text
    return read_sheet(text, answers, rules, datetime(2026, 1, 1, tzinfo=UTC))


def questions(parsed):
    return [choice.question for choice in parsed.choices.open]


def every_ending(data, **answers):
    """Each reading that the questions can lead to, when they are answered one at a time."""
    parsed = parse_sheet(data, **answers)
    if not parsed.choices.open:
        return [] if parsed.error else [parsed]
    asked = parsed.choices.open[0]
    ways = (answers | {asked.name: value} for value in asked.options)
    return [ending for way in ways for ending in every_ending(data, **way)]


def read(data, rules=None, **answers):
    """The game, if a plain post would import it. Otherwise its questions, as an error."""
    parsed = parse_sheet(data, rules, **answers)
    if not parsed.is_settled:
        raise InputError(" ".join([*questions(parsed), str(parsed.error or "")]))
    return parsed.game


def result(game):
    totals = standings(game).totals
    return {seat.name: totals[seat.id] for seat in game.seats}
