"""Lays out the chart of the race to the target, which templates/parts/chart.html draws.

Coordinates are percentages of the plot, so that it takes any width while its text keeps its size.
"""

from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.game.story import Deficit, stages
from scorekeeper.rummy.game.teams import Team, team_name

from .names import short_name

_LABEL_HEIGHT = 14.0
_LABEL_LENGTH = 9
_MOST_TICKS = 7


class Series(NamedTuple):
    team: Team
    label: str
    points: list[tuple[float, float]]
    label_y: float


class Gap(NamedTuple):
    """Where the winner was furthest behind."""

    points: int
    x: float
    leader_y: float
    winner_y: float


class Chart(NamedTuple):
    series: list[Series]
    levels: list[tuple[int, float]]  # Each pair is a total and its y.
    hands: list[tuple[int, float]]  # Each pair is a hand's number and its x.
    gap: Gap | None


def race_chart(game: Game, result: Standings, deficit: Deficit | None = None) -> Chart:
    history = stages(game, result)
    figures = [total for stage in history for total in stage.totals.values()]
    low, high = min(0, *figures), max(game.rules.target or 1, *figures)
    steps = max(len(history) - 1, 1)
    x_of = {stage.hand: round(100 * step / steps, 1) for step, stage in enumerate(history)}

    def y_of(total: int) -> float:
        return round(100 * (high - total) / (high - low), 1)

    ends = _spread([y_of(history[-1].totals[team[0].id]) for team in game.teams])
    series = [
        Series(team, label, [(x_of[at.hand], y_of(at.totals[team[0].id])) for at in history], end)
        for team, label, end in zip(game.teams, _labels(game.teams), ends, strict=True)
    ]
    levels = [(total, y_of(total)) for total in (0, game.rules.target or high)]
    every = (steps - 1) // _MOST_TICKS + 1
    hands = list(x_of.items())[every::every]
    gap = None
    if deficit:
        total = deficit.stage.totals[result.winners[0]]
        x = x_of[deficit.stage.hand]
        gap = Gap(deficit.points, x, y_of(total + deficit.points), y_of(total))
    return Chart(series, levels, hands, gap)


def _labels(teams: list[Team]) -> list[str]:
    """Gives each team its name, or the start of it, or short names if that start is another's."""
    names = [team_name(team) for team in teams]
    labels = []
    for team, name in zip(teams, names, strict=True):
        start = name[: _LABEL_LENGTH - 1]
        if len(name) <= _LABEL_LENGTH:
            labels.append(name)
        elif len(team) == 1 and sum(other.startswith(start) for other in names) == 1:
            labels.append(f"{start}…")
        else:
            labels.append(" & ".join(short_name(seat.name) for seat in team))
    return labels


def _spread(wanted: list[float]) -> list[float]:
    """Moves labels up or down so that they keep their order and do not touch."""
    room = min(_LABEL_HEIGHT, 100 / max(len(wanted) - 1, 1))
    placed = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    floor = 0.0
    for at in order:
        placed[at] = max(placed[at], floor)
        floor = placed[at] + room
    ceiling = 100.0
    for at in reversed(order):
        placed[at] = round(min(placed[at], ceiling), 1)
        ceiling = placed[at] - room
    return placed
