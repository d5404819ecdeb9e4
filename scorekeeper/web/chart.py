"""Where the lines and labels of the race to the target go. The template draws them."""

from typing import NamedTuple

from scorekeeper.rummy.game import Game, Seat
from scorekeeper.rummy.standings import Standings

# In pixels at the narrowest, where the chart is drawn at about this size.
WIDTH, HEIGHT = 290, 250
LEFT, RIGHT, TOP, BOTTOM = 36, 190, 12, 226
_LABEL_HEIGHT, _LABEL_LENGTH = 14, 11


class Series(NamedTuple):
    name: str
    label: str
    points: list[tuple[float, float]]
    label_y: float


class Chart(NamedTuple):
    series: list[Series]
    levels: list[tuple[int, float]]  # a total, and its height
    hands: list[tuple[int, float]]  # a hand's number, and its place along the axis
    frame: tuple[int, ...] = (WIDTH, HEIGHT, LEFT, RIGHT)


def race_chart(game: Game, result: Standings) -> Chart:
    numbers, totals = [0], [dict.fromkeys(game.seat, 0)]
    for row in result.rows:
        if row.counted and row.hand:
            numbers.append(row.hand.number)
            totals.append(dict(row.totals))
        elif row.counted:
            totals[-1] = dict(row.totals)
    figures = [total for after_hand in totals for total in after_hand.values()]
    low, high = min(0, *figures), max(game.rules.target or 1, *figures)

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / max(len(totals) - 1, 1), 1)

    def y(total: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (high - low), 1)

    levels: list[tuple[int, float]] = []
    for total in (0, game.rules.target or high, low, high, (game.rules.target or high) // 2):
        if all(abs(y(total) - height) >= _LABEL_HEIGHT for _, height in levels) or (
            total == game.rules.target
        ):
            levels.append((total, y(total)))
    labels = _labels(game.teams)
    label_y = _spread([y(totals[-1][team[0].id]) for team in game.teams])
    series = [
        Series(
            " & ".join(seat.name for seat in team),
            labels[at],
            [(x(step), y(after_hand[team[0].id])) for step, after_hand in enumerate(totals)],
            label_y[at],
        )
        for at, team in enumerate(game.teams)
    ]
    every = len(numbers) // 8 + 1
    hands = [(number, x(step)) for step, number in enumerate(numbers) if step and step % every == 0]
    return Chart(series, levels, hands)


def _labels(teams: list[list[Seat]]) -> list[str]:
    """Short names. Those that begin alike are cut in the middle."""
    names = ["&".join(s.name[:5] for s in team) if team[1:] else team[0].name for team in teams]
    keep = _LABEL_LENGTH - 1
    starts = [name[:keep] for name in names]
    return [
        name
        if len(name) <= _LABEL_LENGTH
        else f"{name[:keep]}…"
        if starts.count(name[:keep]) == 1
        else f"{name[: keep - 3]}…{name[-3:]}"
        for name in names
    ]


def _spread(wanted: list[float]) -> list[float]:
    """Heights near the wanted ones and in their order, with no two labels touching."""
    placed = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    floor = float(TOP)
    for at in order:
        placed[at] = max(placed[at], floor)
        floor = placed[at] + _LABEL_HEIGHT
    ceiling = float(BOTTOM)
    for at in reversed(order):
        placed[at] = round(min(placed[at], ceiling), 1)
        ceiling = placed[at] - _LABEL_HEIGHT
    return placed
