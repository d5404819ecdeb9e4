"""Saving an entry as the phone's script does."""

import json
import secrets
from collections.abc import Mapping

from tests.helpers.loopback import Client, Reply

from .stock import PEOPLE, RULES

_DEALT_UNDER = RULES.for_players(len(PEOPLE)).as_text()


def send_entry(
    phone: Client, game: str, stamp: str, hand: int, seat: int, fields: Mapping[str, str]
) -> Reply:
    table, number = game.split("/games/")
    record = {
        "id": secrets.token_hex(8),
        "game": int(number),
        "hand": hand,
        "number": hand,
        "seat": seat,
        "name": PEOPLE[seat],
        "revision": 0,
        "stamp": stamp,
        "current": True,
        "rules": _DEALT_UNDER,
        "entry": {"fields": dict(fields)},
    }
    return phone.post(table + "/unsent", entries=json.dumps([record]), confirm="yes")


def stamp_of(phone: Client, game: str) -> str:
    return phone.get(game.split("/games/")[0] + "/version").text
