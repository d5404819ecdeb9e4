"""The snapshot: what a phone needs to play on offline. static/scripts/types.js has its shape."""

from functools import lru_cache
from typing import Any

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score

from .card_values import card_values

# An older hand is sent only when the phone asks for it, which keeps long games light.
RECENT_HANDS = 10


def snapshot(game: Game, result: Standings, also_hand: int | None) -> dict[str, Any]:
    """Describes the game for JSON. `also_hand` is the id of an older hand to include."""
    recent = len(game.hands) - RECENT_HANDS
    hands = [h for h in game.hands if h.number > recent or h.id == also_hand or not h.complete]
    hands.append(game.next_hand)
    after_win = {row.hand.id for row in result.rows if row.hand and row.after_win}
    if result.winners:
        after_win.add(game.next_hand.id)
    later_players = game.players_for(game.next_hand.id + 1)
    later_rules = game.rules.for_players(len(later_players))
    return {
        "number": game.number,
        "seats": [_seat(seat) for seat in game.seats],
        "totals": {seat.team_id: result.totals[seat.id] for seat in game.seats},
        "target": game.rules.target,
        "lastHand": game.rules.hands,
        "alwaysTurnByTurn": game.rules.variant.always_turn_by_turn,
        "hands": [_hand(hand, hand.id in after_win) for hand in hands],
        "later": {"players": later_players, "rules": _text(later_rules)},
        "values": {
            _text(rules): card_values(rules)
            for rules in {later_rules, *(hand.dealt_rules for hand in hands)}
        },
    }


_text = lru_cache(maxsize=256)(Rules.as_text)


def _seat(seat: Seat) -> dict[str, Any]:
    known = {name: getattr(seat, name) for name in ("id", "number", "person", "name")}
    return known | {"team": seat.team_id}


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
        "beganTurnByTurn": hand.began_turn_by_turn,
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
