"""The snapshot in the scoreboard's page: the game's own, with what the table and the phone add."""

import zlib
from functools import lru_cache
from typing import Any

from flask import g

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.storage.tables import Table, load_house_rules
from scorekeeper.sync.snapshot import snapshot

from .. import phone
from ..urls import integer_parameter
from .formatting import hue


def snapshot_for_page(game: Game, result: Standings) -> dict[str, Any]:
    of_game = snapshot(game, result, integer_parameter("hand_id"))
    my_seat = phone.seat()
    return of_game | {
        "stamp": g.table.stamp,
        "current": game.number == g.table.current_game,
        "seats": [seat | {"hue": hue(seat["person"])} for seat in of_game["seats"]],
        "mySeat": my_seat.id if my_seat else None,
        "rulebook": _rulebook_checksum(g.table, of_game["later"]["rules"]),
    }


@lru_cache(maxsize=64)
def _rulebook_checksum(table: Table, rules: str) -> int:
    """Changes with the table's rules and house rules, so that the phone renews its kept rulings."""
    return zlib.crc32(repr((rules, load_house_rules(table))).encode())
