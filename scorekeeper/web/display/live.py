"""The scoreboard's changing parts, with the snapshot that a phone plays on from.

They hold nothing that belongs to one phone, so they are rendered once for each of a table's stamps.
The scoreboard's page, a poll and a save all send the same.
"""

import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from flask import Response, g, get_template_attribute, request, url_for
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from scorekeeper.rummy.checks.repeats import repeated_hand
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stakes import payments
from scorekeeper.rummy.game.standings import Standings, standings
from scorekeeper.rummy.game.story import how_it_was_won
from scorekeeper.storage.following import game_to_follow, rivals_of, stranded_before
from scorekeeper.storage.games import load_game, load_games
from scorekeeper.storage.outcomes import games_won
from scorekeeper.storage.received import phone_ids, waiting_batches
from scorekeeper.storage.rule_changes import left_to_check
from scorekeeper.storage.tables import Table, hands_brought_back, load_house_rules, people_of
from scorekeeper.sync.snapshot import snapshot

from .. import phone
from ..urls import integer_parameter
from .formatting import hue

LATEST_ROWS = 20  # The score sheet's own page has all the rows.

# Each is the id of an element, and the name of its macro in parts/scoreboard.html.
_PARTS = ("spoken", "board", "paper", "whose-phone", "next")
_NO_TOKEN = 'name="csrf_token" value=""'


class Live(NamedTuple):
    parts: dict[str, str]
    snapshot: bytes
    as_json: bytes

    def part_for_page(self, name: str) -> Markup:
        """Returns a part with this phone's CSRF token in its forms, as the script also does."""
        token = f'name="csrf_token" value="{generate_csrf()}"'
        return Markup(self.parts[name].replace(_NO_TOKEN, token))

    @property
    def snapshot_for_page(self) -> Markup:
        """The JSON, with nothing in it that could end its script element."""
        return Markup(self.snapshot.decode().replace("<", "\\u003c"))


def live_scoreboard() -> Live:
    return _render(g.table, g.game.number, integer_parameter("hand_id"))


def live_reply(number: int | None, notice: str = "") -> Response:
    """Describes a game for the script, with any notice for this phone alone.

    `next` is the address that this phone should be at.
    """
    game = load_game(g.table, number)
    if game:
        g.game = game
    if game and "follow" in request.args:
        number = phone.game_after(game.number)
    reply = {
        "live": msgspec.Raw(live_scoreboard().as_json) if game else None,
        "next": url_for("scoreboard.board", game=number) if game else url_for("table.current"),
        "notice": notice,
    }
    return Response(msgspec.json.encode(reply), mimetype="application/json")


@lru_cache(maxsize=128)
def _render(table: Table, number: int, also_hand: int | None) -> Live:
    game: Game = g.game
    result = standings(game)
    waiting = waiting_batches(table)
    waiting_here = [batch for batch, rows in waiting.items() if rows[0].game == number]
    facts = _snapshot(table, game, result, also_hand) | {"waiting": waiting_here}
    described = msgspec.json.encode(facts)
    past = [hand for hand in game.hands if hand is not game.current_hand]
    view = {
        "game": game,
        "result": result,
        "here": url_for("scoreboard.board"),
        "later_game": later if (later := game_to_follow(table, number)) != number else None,
        "rows": result.rows[::-1][:LATEST_ROWS],
        "unfinished": [hand for hand in past if hand.waiting],
        "doubted": [hand for hand in (*past[-1:], game.current_hand) if hand.warnings],
        "repeated": repeated_hand(game, hands_brought_back(table, number)),
        # Waiting hands come first, since their answers can change what is stranded.
        "stranded": [] if waiting else stranded_before(table, number),
        "to_check": left_to_check(table, game),
        "rivals": _with_rivals(table, number),
        "win": how_it_was_won(game, result),
        "games_won": games_won(table),
        "owed": payments(game, result),
        "hands_waiting": len(waiting),
        "result_may_change": bool(waiting_here),
    }
    g.for_every_phone = True
    try:
        parts = {name: str(_macro(name)(view)) for name in _PARTS}
    finally:
        g.for_every_phone = False
    return Live(
        parts, described, msgspec.json.encode({"parts": parts, "snapshot": msgspec.Raw(described)})
    )


def _with_rivals(table: Table, number: int) -> list[tuple[Game, Standings]]:
    """Returns the games among which the table must choose, which is usually none."""
    rivals = rivals_of(table, number)
    games = load_games(table, [number, *rivals]) if rivals else []
    return [(game, standings(game)) for game in sorted(games, key=lambda game: game.number)]


def _macro(part: str) -> Any:
    return get_template_attribute("parts/scoreboard.html", part.replace("-", "_") + "_part")


def _snapshot(table: Table, game: Game, result: Standings, also_hand: int | None) -> dict[str, Any]:
    of_game = snapshot(game, result, phone_ids(table, game.number), also_hand)
    people = people_of(table)
    rules = [hand.dealt_rules.as_text() for hand in (game.current_hand, game.next_hand)]
    rulings = (rules, load_house_rules(table))
    return of_game | {
        "stamp": table.stamp,
        "address": url_for("scoreboard.board"),
        "seats": [seat | {"hue": hue(seat["person"])} for seat in of_game["seats"]],
        "people": [{"person": id_, "name": name, "hue": hue(id_)} for id_, name in people.items()],
        # This changes with the rules and the house rules, so that a phone renews its kept pages.
        "rulebook": zlib.crc32(repr(rulings).encode()),
    }
