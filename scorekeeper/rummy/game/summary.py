"""A game's result in words, for a page's heading or a group chat."""

from scorekeeper.rummy.text import count_of, format_points, listed, scored

from .model import Game
from .standings import Standings
from .story import has_won, team_names


def verdict(game: Game, result: Standings) -> str:
    """How the game stands, in a few words."""
    if not result.winners:
        return "Ended early" if result.over else "No winner yet"
    teams = [team for team in game.teams if has_won(team, result)]
    if len(teams) > 1:
        return f"{team_names(teams)} share the win"
    names = listed(seat.name for seat in teams[0])
    return f"{names} wins" if len(teams[0]) == 1 else f"{names} win"


def terms(game: Game, result: Standings) -> str:
    """What is being played and how far it has come, as in “Polish Rummy · hand 1 of 2”."""
    rules = game.rules
    if result.over:
        progress = count_of(len(result.counted_hands), "hand")
    elif rules.hands is None:
        progress = f"first to {rules.target}"
    elif rules.hands == 1:
        progress = "one hand"
    else:
        progress = f"hand {min(game.current_hand.number, rules.hands)} of {rules.hands}"
    return progress if rules.preset == "standard" else f"{rules.variant.title} · {progress}"


def share_text(game: Game, result: Standings) -> str:
    hands = count_of(len(result.counted_hands), "hand")
    news = verdict(game, result) if result.over else "The score"
    lines = [f"{game.rules.variant.title}: {news} after {hands}"]
    for team in result.by_place(game):
        place, total = result.places[team[0].id], result.totals[team[0].id]
        lines.append(f"{place}. {scored(listed(seat.name for seat in team), format_points(total))}")
    return "\n".join(lines)
