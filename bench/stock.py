"""Databases of simulated games."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from flask import Flask

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.game.model import Game, seat_players
from scorekeeper.rummy.records.table_contents import TableContents
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.settings import read_settings
from scorekeeper.storage.database import begin
from scorekeeper.storage.ledger.tables import create_table, import_table_contents
from scorekeeper.web.app import build_app
from tests.helpers.simulation import play

PEOPLE = {1: "Ann", 2: "Bob", 3: "Cy", 4: "Dee"}
RULES = choose_rules({"target": 10_000})
_SIMULATED = (play(seed).entered() for seed in count())
_FOUR_HANDED = (
    h
    for h in _SIMULATED
    if len(h.players) == 4 and h.dealt_rules == choose_rules({}).for_players(4)
)
HANDS = [next(_FOUR_HANDED) for _ in range(40)]
ENTRIES = [
    {"melded": write_cards(e.melded), "held": write_cards(e.held)}
    for hand in HANDS
    for _, e in sorted(hand.entries.items())
]


def app_in(folder: Path) -> Flask:
    folder.mkdir(exist_ok=True)
    flags = {"data_dir": str(folder), "database": str(folder / "scorekeeper.db")}
    return build_app(read_settings(flags))


def stock(folder: Path, tables: int, games: int, hands: int) -> list[str]:
    """Add tables of simulated games, and give the address of each one's first."""
    played = tuple(replace(HANDS[n % len(HANDS)], id=n + 1, rules=RULES) for n in range(hands))
    game = Game(1, datetime.now(UTC), RULES, seat_players(PEOPLE), played, hands_dealt=hands)
    book = TableContents(PEOPLE, [replace(game, number=n + 1) for n in range(games)], (), 1)
    with app_in(folder).app_context():
        return [f"{_add_table(book)}/games/1" for _ in range(tables)]


def stock_record(folder: Path, games: int) -> str:
    """Adds a table that has finished a game of 12 hands every day, and returns its address."""
    rules, now = choose_rules({"hands": 12}), datetime.now(UTC)

    def game(number: int) -> Game:
        dealt = (HANDS[(number + n) % len(HANDS)] for n in range(12))
        hands = tuple(replace(hand, id=n, rules=rules) for n, hand in enumerate(dealt, 1))
        started = now - timedelta(days=games - number)
        return Game(number, started, rules, seat_players(PEOPLE), hands_dealt=12).with_hands(hands)

    with app_in(folder).app_context():
        return _add_table(TableContents(PEOPLE, map(game, range(1, games + 1)), (), games))


def _add_table(contents: TableContents) -> str:
    begin(writing=True)
    return f"/t/{import_table_contents(create_table('bench', None), contents)}"
