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
    return [" ".join([choice.question, *choice.quoted]) for choice in parsed.choices.open]


def every_ending(data, notes="", **answers):
    """Each reading that the questions can lead to, when they are answered one at a time.

    `notes` is what the sheet's words are said to change, if they are asked about.
    """
    parsed = parse_sheet(data, **answers)
    if not parsed.choices.open:
        return [] if parsed.error else [parsed]
    asked = parsed.choices.open[0]
    values = [notes] if notes and asked.quoted else asked.options
    ways = (answers | {asked.name: value} for value in values)
    return [ending for way in ways for ending in every_ending(data, notes, **way)]


def read(data, rules=None, **answers):
    """The game, if a plain post would import it. Otherwise its questions, as an error."""
    parsed = parse_sheet(data, rules, **answers)
    if not parsed.is_settled:
        raise InputError(" ".join([*questions(parsed), str(parsed.error or "")]))
    return parsed.game


def result(game):
    totals = standings(game).totals
    return {seat.name: totals[seat.id] for seat in game.seats}
