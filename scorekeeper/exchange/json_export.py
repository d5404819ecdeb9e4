"""A game's results, and a whole table, as JSON."""

from typing import Any

import msgspec

from scorekeeper.rummy.cards import write
from scorekeeper.rummy.game import Finding, Game, Hand
from scorekeeper.rummy.record_book import RecordBook
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.standings import standings
from scorekeeper.rummy.text import listed

from . import archive_format as filed


def game_results(game: Game) -> dict[str, Any]:
    """For scripts to read. Seats are given by number, as on the pages."""
    result = standings(game)
    return {
        "format": filed.FORMAT,
        "rules": vars(game.rules),
        "players": [{"seat": seat.number, "name": seat.name} for seat in game.seats],
        "hands": [_hand_results(game, row.hand, row.counted) for row in result.rows if row.hand],
        "adjustments": [
            {"seat": game.seat[line.seat].number, "points": line.points, "note": line.note}
            for line in game.adjustments
        ],
        "totals": [result.totals[seat.id] for seat in game.seats],
        "winners": [game.seat[winner].number for winner in result.winners],
    }


def _hand_results(game: Game, hand: Hand, counted: bool) -> dict[str, Any]:
    return {
        "number": hand.number,
        "complete": hand.complete,
        "counted": counted,
        "warnings": [_warning(game, finding) for finding in hand.warnings],
        "entries": [
            {
                "seat": seat.number,
                "melded": write(hand.entries[seat.id].melded),
                "held": write(hand.entries[seat.id].held),
                "points": hand.scores[seat.id].points,
            }
            for seat in game.seats
            if seat.id in hand.entries
        ],
    }


def _warning(game: Game, finding: Finding) -> str:
    return f"{finding.text} Check {listed(game.seat[seat].name for seat in finding.seats)}."


def export_table(book: RecordBook) -> bytes:
    people = [filed.Person(*person) for person in book.people.items()]
    games = [_game(game) for game in book.games]
    return msgspec.json.encode(
        filed.Table(filed.FORMAT, people, games, list(book.house_rules), book.current_game)
    )


def _game(game: Game) -> filed.Game:
    return filed.Game(
        game.number,
        game.started,
        vars(game.rules),
        [filed.Seat(s.id, s.person, s.pair, s.left_before, s.sits_out) for s in game.seats],
        [_hand(game, hand) for hand in game.hands],
        [filed.Adjustment(a.seat, a.after, a.points, a.note) for a in game.adjustments],
        game.hands_dealt,
        game.dealer,
        game.dealer_from,
        game.ended_early,
    )


def _hand(game: Game, hand: Hand) -> filed.Hand:
    return filed.Hand(
        hand.id,
        hand.dealer,
        hand.players,
        [_entry(seat, entry) for seat, entry in sorted(hand.entries.items())],
        None if hand.rules == game.rules else vars(hand.rules),
        hand.said_out,
        tuple(filed.Finding(*finding) for finding in hand.findings),
        hand.dismissed,
    )


def _entry(seat: int, entry: Entry) -> filed.Entry:
    cards: dict[str, Any] = {"melded": write(entry.melded), "held": write(entry.held)}
    return filed.Entry(seat, **(vars(entry) | cards))
