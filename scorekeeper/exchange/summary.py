"""A game's result in words, for a page's heading or a group chat."""

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.standings import Standings
from scorekeeper.rummy.text import count_of, format_points, listed, scored


def verdict(game: Game, result: Standings) -> str:
    """How the game stands, in a few words."""
    if not result.winners:
        return "Ended early" if result.over else "Unfinished"
    names = listed(game.seat[winner].name for winner in result.winners)
    if len({game.seat[winner].team for winner in result.winners}) > 1:
        return f"{names} share the win"
    return f"{names} wins" if len(result.winners) == 1 else f"{names} win"


def share_text(game: Game, result: Standings) -> str:
    hands = count_of(len(result.counted_hands), "hand")
    lines = [f"{game.rules.variant.title}: {verdict(game, result)} after {hands}"]
    for team in result.by_place(game):
        place, total = result.places[team[0].id], result.totals[team[0].id]
        lines.append(f"{place}. {scored(listed(seat.name for seat in team), format_points(total))}")
    return "\n".join(lines)
