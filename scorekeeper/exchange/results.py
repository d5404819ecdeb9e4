"""One game's results as JSON, for other programs to read. It cannot be imported."""

from typing import Any

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.game.model import Finding, Game, Hand
from scorekeeper.rummy.game.stakes import payments
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.evenings import when_played
from scorekeeper.rummy.text import listed

RESULTS_FORMAT = 1  # Adding a key does not change this number.


def game_results(game: Game) -> dict[str, Any]:
    """Returns the documented GAME.json. Seats are given by number, as on the pages."""
    result = standings(game)
    played = when_played(game)
    return {
        "format": RESULTS_FORMAT,
        "played": played.isoformat() if played else None,
        "rules": game.rules.as_options(),
        "players": [{"seat": seat.number, "name": seat.name} for seat in game.seats],
        "hands": [_hand_results(game, row.hand, row.counted) for row in result.rows if row.hand],
        "adjustments": [
            {
                "seat": game.seat[adjustment.seat].number,
                "points": adjustment.points,
                "note": adjustment.note,
            }
            for adjustment in game.adjustments
        ],
        "totals": [result.totals[seat.id] for seat in game.seats],
        "winners": [game.seat[winner].number for winner in result.winners],
        "payments": [
            {"from": game.seat[payer].number, "to": game.seat[payee].number, "amount": str(amount)}
            for payer, payee, amount in payments(game, result)
        ],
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
                "melded": write_cards(hand.entries[seat.id].melded),
                "held": write_cards(hand.entries[seat.id].held),
                "points": hand.scores[seat.id].points,
            }
            for seat in game.seats
            if seat.id in hand.entries
        ],
    }


def _warning(game: Game, finding: Finding) -> str:
    return f"{finding.text} Check {listed(game.seat[seat].name for seat in finding.seats)}."
