"""Saving an entry as the phone's script does."""

import secrets
from collections.abc import Mapping

from tests.helpers.loopback import Client, Reply

from .stock import PEOPLE, RULES

_DEALT_UNDER = RULES.for_players(len(PEOPLE)).as_text()
_PLAYERS = [{"id": at, "name": name, "person": at, "team": at} for at, name in PEOPLE.items()]


def send_entry(
    phone: Client, game: str, stamp: str, hand: int, seat: int, fields: Mapping[str, str]
) -> Reply:
    """The first player's entry deals the hand. The reply has the saver's fresh scoreboard."""
    table, number = game.split("/games/")
    dealt = {"id": f"c{secrets.token_hex(7)}" if seat == 1 else hand, "after": hand - 1}
    entry = {
        "kind": "entry",
        "id": f"c{secrets.token_hex(7)}",
        "stamp": stamp,
        "game": int(number),
        "hand": dealt | {"number": hand, "players": _PLAYERS, "rules": _DEALT_UNDER},
        "player": _PLAYERS[seat - 1],
        "fields": {**fields, "confirm": "yes"},
    }
    return phone.post_json(table + "/outbox?follow", {"changes": [entry], "showing": int(number)})


def stamp_of(phone: Client, game: str) -> str:
    return phone.get(game.split("/games/")[0] + "/version").text
