"""What the scoreboard shows for each player or pair while a game is being played."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.game.teams import (
    Team,
    has_left,
    has_won,
    highest,
    team_points,
    teams_in,
    totals_so_far,
)

_LETTERS_ACROSS = 28


class Tile(NamedTuple):
    team: Team
    total: int
    change: int | None
    so_far: bool  # The team has points in the hand on the table, which do not count yet.
    leads: bool
    outlook: str
    within_reach: bool  # A hand as good as this game's best would take the team to the target.


def tiles(game: Game, result: Standings) -> list[Tile]:
    totals = totals_so_far(game, result)
    hand = game.current_hand
    counted = [row for row in result.rows if row.counted]
    if hand.entries and hand.turn_by_turn:
        scored = game.teams
    else:  # Before the first hand, a penalty would make its player the only one to rank.
        scored = teams_in(game, counted) if result.counted_hands else []
    leaders = highest([team for team in scored if not has_left(team)], totals)
    leading_total = totals[leaders[0][0].id] if leaders else None
    target = game.rules.target
    # The cap keeps one freak hand from putting everyone within reach.
    reach = min(_best_hand(game, result), (target or 0) // 3)

    found = []
    for team in game.teams:
        total = totals[team[0].id]
        provisional = result.provisional(team, hand)
        if hand.entries:
            # In a first hand scored turn by turn, the change would only repeat the total.
            change = None if hand.turn_by_turn and not counted else provisional
        else:
            change = team_points(team, counted[-1].points) if counted else None
        playing = not has_left(team) and not result.over
        tile = Tile(
            team=team,
            total=total,
            change=change,
            so_far=provisional is not None,
            leads=has_won(team, result) if result.over else leaders == [team],
            outlook=_outlook(game, total, leading_total) if playing else "",
            within_reach=playing and target is not None and target - total <= reach,
        )
        found.append(tile)
    return found


def fit_side_by_side(teams: list[Team]) -> bool:
    """Whether the names can head equal columns on the narrowest phone."""
    names = [seat.name for team in teams for seat in team]
    longest_word = max(len(word) for name in names for word in name.split())
    room = _LETTERS_ACROSS // len(teams)
    return len(teams) <= 4 and longest_word <= room and max(map(len, names)) <= 2 * room


def wins_of(team: Team, games_won: Mapping[int, int]) -> str:
    """Returns a team's games won at this table: one figure, or one each if partners differ."""
    figures = [f"{games_won.get(seat.person, 0):,}" for seat in team]
    return figures[0] if len(set(figures)) == 1 else " & ".join(figures)


def _best_hand(game: Game, result: Standings) -> int:
    hands = [row.points for row in result.rows if row.hand and row.counted]
    gains = (team_points(team, points) or 0 for points in hands for team in game.teams)
    return max(gains, default=0)


def _outlook(game: Game, total: int, leading_total: int | None) -> str:
    target = game.rules.target
    if target is None:
        behind = 0 if leading_total is None else leading_total - total
        return f"{behind} behind" if behind > 0 else ""
    if total < target:
        return f"{target - total} to go"
    return "must go out" if game.rules.finish == "must-go-out" else f"reached {target}"
