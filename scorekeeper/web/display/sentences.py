"""Sentences about a game that only the pages need."""

from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.game.story import result_headline
from scorekeeper.rummy.text import format_points, listed, signed


def spoken(game: Game, result: Standings) -> str:
    """What a screen reader says when the scores change."""
    told = [result_headline(game, result)] if result.over else []
    for team in game.teams:
        so_far = result.provisional(team, game.current_hand)
        told.append(
            f"{listed(seat.name for seat in team)}"
            f" {format_points(result.totals[team[0].id])}"
            + ("" if so_far is None else f", {signed(so_far)} so far")
        )
    return ". ".join(told)


def last_result(game: Game, result: Standings) -> str:
    """Tells of a finished game, as in “Ann won game 3”."""
    winners = listed(game.seat[seat].name for seat in result.winners)
    return f"{winners} won game {game.number}" if winners else f"Game {game.number} was ended early"


def whereabouts(game: Game, seat: Seat) -> str:
    """What a player is doing in the hand on the table and those to come, if it is worth saying."""
    if seat.left_before:
        return "Has left"
    hand = game.current_hand
    said = [f"Deals hand {hand.number}"] if seat.id == hand.dealer else []
    numbers = (game.hand_number(hand_id) for hand_id in seat.sits_out if hand_id >= hand.id)
    if missed := [str(number) for number in numbers if number]:
        said.append(f"Sits out {'hands' if len(missed) > 1 else 'hand'} {listed(missed)}")
    elif seat.id not in hand.players:
        said.append(f"Plays from hand {game.next_hand.number}")
    return " · ".join(said)
