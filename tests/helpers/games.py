"""Shorthand for the game's records, and the shared cases."""

import json
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.rummy.entry.fields import read_entry
from scorekeeper.rummy.game.model import Game, Hand, seat_players
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.rummy.scoring import Entry

CASES = Path(__file__).parents[1] / "cases"
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
REFERENCE_HAND = [
    ("AC 2C 3C, KS KH KD, 8H", ""),
    ("5H 6H 7H, 9S 9D 9C", "QD 4S"),
    ("JS JH JC, 4C", "AD 2D 6S"),
    ("", "AS 10H 8D 7C 5S 4D 2S"),
]


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def entry_of(given, rules):
    """A number is a net score, a pair is melded and held cards, a dict is any fields."""
    if isinstance(given, int):
        return Entry(net=given)
    fields = given if isinstance(given, dict) else {"melded": given[0], "held": given[1]}
    return read_entry(fields, rules)


def hand_of(entries, number=1, **options):
    """A hand with one entry a seat; None is an entry still to come."""
    rules = choose_rules(options)
    dealt = rules.for_players(len(entries))
    made = {s: entry_of(e, dealt) for s, e in enumerate(entries, 1) if e is not None}
    return Hand(number, number, rules, 1, tuple(range(1, len(entries) + 1)), made)


def game_of(hands, /, partners=False, **options):
    return Game(
        1,
        datetime(2026, 1, 1, tzinfo=UTC),
        choose_rules(options),
        seat_players(dict(enumerate(NAMES[: len(hands[0])], 1)), partners),
        tuple(hand_of(entries, n, **options) for n, entries in enumerate(hands, 1)),
        hands_dealt=len(hands),
    )
