"""The snapshot: what a phone needs to play on offline. static/scripts/types.js has its shape."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from .card_values import card_values

# An older hand is sent only when the phone asks for it, which keeps long games light.
RECENT_HANDS = 10


class PhoneIds(NamedTuple):
    """The ids that phones gave to things in a game, by which their open pads still name them."""

    game: Sequence[str]
    hands: Mapping[int, Sequence[str]]
    entries: Mapping[tuple[int, int, int], Sequence[str]]  # The key is hand, seat and revision.


def snapshot(game: Game, result: Standings, ids: PhoneIds, also_hand: int | None) -> dict[str, Any]:
    """Describes the game for JSON. `also_hand` is the id of an older hand to include."""
    recent = len(game.hands) - RECENT_HANDS
    hands = [h for h in game.hands if h.number > recent or h.id == also_hand or not h.complete]
    after_win = {row.hand.id for row in result.rows if row.hand and row.after_win}
    starts = _replay_starts(game, result)
    by_players = _rules_by_players(game.rules)
    to_come = [
        (players, game.rules.for_players(len(players))) for players in _players_to_come(game)
    ]
    in_use = {
        *by_players.values(),
        *(rules for _, rules in to_come),
        *(h.dealt_rules for h in hands),
    }
    target, last_hand, finish, bonus = game.rules.ending
    return {
        "number": game.number,
        "ids": ids.game,
        "seats": [_seat(seat, game.current_hand) for seat in game.seats],
        "totals": {seat.team_id: result.totals[seat.id] for seat in game.seats},
        "over": result.over,
        "ending": {"target": target, "lastHand": last_hand, "finish": finish, "leadBonus": bonus},
        "alwaysTurnByTurn": game.rules.variant.always_turn_by_turn,
        "hands": [
            _hand(hand, ids) | {"afterWin": hand.id in after_win, "before": starts.get(hand.id)}
            for hand in hands
        ],
        "next": {
            "id": game.next_hand.id,
            "number": game.next_hand.number,
            "dealer": game.next_hand.dealer,
            "afterWin": bool(result.winners),
            "before": starts.get(game.next_hand.id),
            "deals": [{"players": players, "rules": _text(rules)} for players, rules in to_come],
        },
        "newGame": {
            "rules": _text(game.rules),
            "dealtRules": {players: _text(rules) for players, rules in by_players.items()},
            "partners": game.partners,
            "needsPartners": game.rules.variant.partners,
            "stake": str(game.stake or ""),
            "rematch": _rematch(game),
        },
        "values": {_text(rules): card_values(rules) for rules in in_use},
    }


_text = lru_cache(maxsize=256)(Rules.as_text)


def _seat(seat: Seat, hand: Hand) -> dict[str, Any]:
    known = {name: getattr(seat, name) for name in ("id", "number", "person", "name")}
    is_late = seat.id not in hand.players and hand.id not in seat.sits_out
    return known | {
        "team": seat.team_id,
        "left": seat.left_before is not None,
        "joinsAfter": hand.id if is_late else None,
    }


def _players_to_come(game: Game) -> list[tuple[int, ...]]:
    """Returns the players of each hand to come, up to the first that nobody sits out."""
    first = game.next_hand.id
    last = max([first, *(missed + 1 for seat in game.seats for missed in seat.sits_out)])
    return [game.players_for(hand_id) for hand_id in range(first, last + 1)]


@lru_cache(maxsize=64)
def _rules_by_players(rules: Rules) -> dict[int, Rules]:
    """Returns the rules of a hand for each number of players that a new game can have."""
    found = {}
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        with suppress(InputError):
            rules.check_players(players)
            found[players] = rules.for_players(players)
    return found


def _rematch(game: Game) -> list[int] | None:
    with suppress(InputError):
        return [seat.id for seat in game.rematch_seats()]
    return None


def _replay_starts(game: Game, result: Standings) -> dict[int, dict[int, int]]:
    """Returns the teams' totals before each hand from which a phone can work out the winner.

    A phone can do that only if the game was still open, every earlier hand is complete, and no
    adjustment or change of target comes later.
    """
    starts: dict[int, dict[int, int]] = {}
    if game.ended_early:
        return starts
    totals: Mapping[int, int] = dict.fromkeys(game.seat, 0)
    is_open = True
    for row in result.rows:
        if row.hand and is_open and not row.after_win:
            starts[row.hand.id] = {seat.team_id: totals[seat.id] for seat in game.seats}
        if row.adjustment or (row.hand and row.hand.rules.ending != game.rules.ending):
            starts.clear()
        if row.hand and (not row.hand.complete or row.hand is result.ask_who_went_out):
            is_open = False
        totals = row.totals
    if is_open and not result.over:
        starts[game.next_hand.id] = {seat.team_id: totals[seat.id] for seat in game.seats}
    recent = {hand.id for hand in (*game.hands[-RECENT_HANDS:], game.next_hand)}
    return {hand_id: totals for hand_id, totals in starts.items() if hand_id in recent}


def _hand(hand: Hand, ids: PhoneIds) -> dict[str, Any]:
    return {
        "id": hand.id,
        "ids": ids.hands.get(hand.id, ()),
        "number": hand.number,
        "dealer": hand.dealer,
        "players": hand.players,
        "rules": _text(hand.dealt_rules),
        "entries": {
            seat: _entry(entry, hand.rules) | {"score": hand.scores[seat].points}
            for seat, entry in hand.entries.items()
        },
        "versions": {
            seat: [revision, *ids.entries.get((hand.id, seat, revision), ())]
            for seat, revision in hand.revisions.items()
        },
        "saidOut": hand.said_out,
        "beganTurnByTurn": hand.began_turn_by_turn,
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
