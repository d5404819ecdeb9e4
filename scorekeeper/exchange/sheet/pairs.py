"""Who were partners, from a row of pairs' totals or from teams' names above the players."""

import re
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
    for line in reversed(lines[:at]):
        for teams in (_teams_above(line, players), _teams_in_words(line, layout.header, players)):
            sizes = Counter(teams)
            if len(sizes) > 1 and set(sizes.values()) == {2} and "" not in sizes:
                return _ask_about_pairs(dict(zip(players.names, teams, strict=True)), choices)
    return {}


def _teams_above(line: SheetLine, players: Players) -> list[str]:
    """A team's name may stand over only the first of its two columns."""
    teams: list[str] = []
    for column in players.names:
        teams.append(line.cell(column) or "".join(teams[-1:]))
    return teams


def _teams_in_words(line: SheetLine, header: SheetLine, players: Players) -> list[str]:
    """Reads a title such as “Ann & Cy v Bob & Dee”."""
    headings = [header.cell(column) for column in players.names]
    name = "|".join(map(re.escape, headings))
    pairs = re.findall(rf"\b({name})(?: and | ?[&+/] ?)({name})\b", " ".join(line.filled))
    team_of = {partner: " & ".join(pair) for pair in pairs for partner in pair}
    return [team_of.get(heading, "") for heading in headings]


def _ask_about_pairs(team_of: dict[int, str], choices: SheetChoices) -> dict[int, int]:
    teams = list(dict.fromkeys(team_of.values()))
    options = {"y": f"In pairs: {listed(teams)}", "n": "Each alone"}
    if choices.choose("pairs", "They played", options, question="Did they play in pairs?") == "n":
        return {}
    return {column: teams.index(team) + 1 for column, team in team_of.items()}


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
