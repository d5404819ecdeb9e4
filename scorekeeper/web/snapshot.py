"""What a phone needs to play on without the server. The scripts' types.js describes its shape."""

import zlib
from functools import lru_cache
from typing import Any

from flask import g

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score
from scorekeeper.storage.tables import Table, load_house_rules
from scorekeeper.sync.card_values import card_values

from . import phone
from .display.formatting import hue
from .urls import integer_parameter

RECENT_HANDS = 10  # an older one is sent when the phone asks for it, so long games stay light


def snapshot(game: Game, result: Standings) -> dict[str, Any]:
    asked, recent = integer_parameter("hand_id"), len(game.hands) - RECENT_HANDS
    hands = [h for h in game.hands if h.number > recent or h.id == asked or not h.complete]
    hands.append(game.next_hand)
    after_win = {row.hand.id for row in result.rows if row.hand and row.after_win}
    if result.winners:
        after_win.add(game.next_hand.id)
    later_players = game.players_for(game.next_hand.id + 1)
    later_rules = game.rules.for_players(len(later_players))
    my_seat = phone.seat()
    return {
        "stamp": g.table.stamp,
        "number": game.number,
        "current": game.number == g.table.current_game,
        "seats": [_seat(seat) for seat in game.seats],
        "mySeat": my_seat.id if my_seat else None,
        "totals": {seat.team: result.totals[seat.id] for seat in game.seats},
        "target": game.rules.target,
        "lastHand": game.rules.hands,
        "turnByTurn": game.rules.variant.turn_by_turn,
        "hands": [_hand(hand, hand.id in after_win) for hand in hands],
        "later": {"players": later_players, "rules": _text(later_rules)},
        "values": {
            _text(rules): card_values(rules)
            for rules in {later_rules, *(hand.dealt_rules for hand in hands)}
        },
        "rulebook": _rulebook_mark(g.table, later_rules),
    }


_text = lru_cache(maxsize=256)(Rules.as_text)


@lru_cache(maxsize=64)
def _rulebook_mark(table: Table, rules: Rules) -> int:
    """Changes when the rulings would read differently, so that the phone keeps them afresh."""
    return zlib.crc32(repr((rules, load_house_rules(table))).encode())


def _seat(seat: Seat) -> dict[str, Any]:
    known = {name: getattr(seat, name) for name in ("id", "number", "person", "team", "name")}
    return known | {"hue": hue(seat.person)}


def _hand(hand: Hand, after_win: bool) -> dict[str, Any]:
    return {
        "id": hand.id,
        "number": hand.number,
        "dealer": hand.dealer,
        "players": hand.players,
        "rules": _text(hand.dealt_rules),
        "entries": {
            seat: _entry(entry, hand.rules) | {"score": hand.scores[seat].points}
            for seat, entry in hand.entries.items()
        },
        "revisions": dict(hand.revisions),
        "saidOut": hand.said_out,
        "hadTurns": hand.had_turns,
        "afterWin": after_win,
    }


@lru_cache(maxsize=4096)
def _entry(entry: Entry, rules: Rules) -> dict[str, Any]:
    written = write_entry(entry) | {"as_read": write_as_read(entry)}
    fields = {name: text for name, text in written.items() if text}
    if entry.playing:
        fields["playing"] = "yes"
    alone = score(entry, rules)
    return {
        "fields": fields,
        "points": alone.points,
        "heldPoints": alone.held_points,
        "emptyHanded": entry.empty_handed,
    }
