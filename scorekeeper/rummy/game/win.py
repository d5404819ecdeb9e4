"""How a game was won: by how much, and from how far behind."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import count_of, format_points

from .model import Game
from .standings import Row, Standings
from .story import Team, has_won, highest, team_names, teams_in


class Stage(NamedTuple):
    """The totals after a hand, with any adjustments that followed it."""

    hand: int  # its number; 0 before the first
    totals: Mapping[int, int]


class Deficit(NamedTuple):
    points: int
    stage: Stage


class Win(NamedTuple):
    teams: list[Team]
    margin: str  # reads on from “Bob wins”
    how: str
    deficit: Deficit | None  # the furthest that a sole winner was behind


def stages(game: Game, result: Standings) -> list[Stage]:
    found = [Stage(0, dict.fromkeys(game.seat, 0))]
    for row in result.rows:
        if row.counted and row.hand:
            found.append(Stage(row.hand.number, row.totals))
        elif row.counted:
            found[-1] = Stage(found[-1].hand, row.totals)
    return found


def how_it_was_won(game: Game, result: Standings) -> Win | None:
    winners = [team for team in game.teams if has_won(team, result)]
    if not winners:
        return None
    total = result.totals[winners[0][0].id]
    if len(winners) > 1:
        hands = count_of(len(result.counted_hands), "hand")
        return Win(winners, f"on {format_points(total)} each", f"Level after {hands}.", None)

    winner = winners[0]
    counted = [row for row in result.rows if row.counted]
    others = [team for team in game.teams if team != winner]
    played = teams_in(game, (row for row in counted if row.hand))
    rivals = highest([team for team in others if team in played] or others, result.totals)
    margin = total - result.totals[rivals[0][0].id]
    if margin > 0:
        deficit = _deepest_deficit(game, result, winner)
        how = _course(game, counted, winner, deficit)
        return Win(winners, f"by {count_of(margin, 'point')}", how, deficit)

    had = f"{team_names(rivals)} had {'more' if margin else 'as many'} points"
    last = result.counted_hands[-1]
    stayed = any(seat.present(last.id) for team in rivals for seat in team)
    if stayed and last.went_out in result.winners and last.rules.finish != "highest":
        return Win(winners, "by going out", f"{had}, but did not go out.", None)
    return Win(winners, f"with {format_points(total)}", f"{had}, but had left.", None)


def _deepest_deficit(game: Game, result: Standings, winner: Team) -> Deficit | None:
    first_hands = {
        seat: hand.number for hand in result.counted_hands[::-1] for seat in hand.players
    }
    deepest = None
    for stage in stages(game, result):
        playing = [seat for seat, first in first_hands.items() if first <= stage.hand]
        if any(seat.id in playing for seat in winner):
            behind = max(stage.totals[seat] for seat in playing) - stage.totals[winner[0].id]
            if behind > (deepest.points if deepest else 0):
                deepest = Deficit(behind, stage)
    return deepest


def _course(game: Game, counted: list[Row], winner: Team, deficit: Deficit | None) -> str:
    """When the winner went ahead for good."""
    hands = [row for row in counted if row.hand]
    ahead_from = len(counted) - 1
    passed: list[Team] = []
    while counted[ahead_from] is not hands[0]:
        played = teams_in(game, (row for row in counted[:ahead_from] if row.hand))
        passed = highest(played, counted[ahead_from - 1].totals)
        if passed != [winner]:
            break
        ahead_from -= 1

    row = counted[ahead_from]
    if not row.hand:
        turn = "went ahead on an adjustment"
    elif len(hands) == 1:
        turn = "won it in a single hand"
    elif row is hands[0]:
        turn = "led from the first hand to the last"
    elif row is not hands[-1]:
        turn = f"led from hand {row.hand.number} on"
    elif winner in passed:
        turn = "broke the tie on the last hand"
    else:
        turn = f"passed {team_names(passed)} on the last hand"
    if deficit:
        return f"Came from {deficit.points} behind and {turn}."
    return f"{turn[0].upper()}{turn[1:]}."
