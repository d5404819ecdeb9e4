"""Who were partners, from a row of pairs' totals or from teams' names above the players."""

from collections import Counter
from itertools import combinations

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import listed

from .cells import SheetLine
from .choices import SheetChoices
from .layout import SheetLayout
from .players import Players
from .rows import SheetRow, read_totals, sums_of


def find_pairs(
    lines: list[SheetLine],
    layout: SheetLayout,
    players: Players,
    rows: list[SheetRow],
    choices: SheetChoices,
) -> dict[int, int]:
    """Returns each column's pair, numbered from 1. It is empty if everyone played alone."""
    if layout.pair_total:
        return _pairs(list(players.names), sums_of(rows), read_totals(layout.pair_total, players))
    at = next((at for at, line in enumerate(lines) if line.location == layout.header.location), 0)
    if not at:
        return {}
    # A team's name may stand over only the first of its two columns.
    teams: list[str] = []
    for column in players.names:
        teams.append(lines[at - 1].cell(column) or "".join(teams[-1:]))
    sizes = Counter(teams)
    if len(sizes) < 2 or set(sizes.values()) != {2} or "" in sizes:
        return {}
    options = {"y": f"In pairs: {listed(sizes)}", "n": "Each alone"}
    if choices.choose("pairs", "They played", options, question="Did they play in pairs?") == "n":
        return {}
    return {
        column: list(sizes).index(team) + 1
        for column, team in zip(players.names, teams, strict=True)
    }


def _pairs(columns: list[int], sums: Counter[int], pair_total: SheetRow) -> dict[int, int]:
    """Returns each column's pair, numbered from 1.

    Partners' sums add up to the total they share.
    """
    pairs: dict[int, int] = {}
    for column in columns:
        if column in pairs:
            continue
        total = pair_total.figures.get(column)
        level = [at for at in columns if at not in pairs and pair_total.figures.get(at) == total]
        team = _team_among(level, sums, total, opposite=column + len(columns) // 2)
        if len(team) < 2:
            raise InputError(
                f"{pair_total.line.location} does not show who the partners were."
                " Delete it to import each player’s own points."
            )
        pairs |= dict.fromkeys(team, len(set(pairs.values())) + 1)
    return pairs


def _team_among(
    level: list[int], sums: Counter[int], total: int | None, opposite: int
) -> list[int]:
    """Returns the columns in the same team as the first of `level`, which all share one total.

    A latecomer can make a team bigger than two, and two teams can have the same total.
    """
    one_team = sum(sums[column] for column in level) == total
    if one_team and (total or len(level) < 4):
        return level
    first, *others = level
    others.sort(key=lambda column: abs(column - opposite))
    for size in range(1, len(others) - 1):
        for partners in combinations(others, size):
            if sums[first] + sum(sums[column] for column in partners) == total:
                return [first, *partners]
    return level if one_team else []
