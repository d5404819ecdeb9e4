"""Who were partners, from a row of pairs' totals, or from the user if the sheet hints at it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import listed
from scorekeeper.rummy.variants import MAX_PLAYERS

from .choices import SheetChoices
from .layout import SheetLayout
from .names import PARTNER_OFFSET
from .players import Players
from .rows import SheetRow, is_adjustment, read_totals, sums_of

_Pair = tuple[int, int]  # These are two columns, from left to right.
_MOST_OPTIONS = 15  # These are all the ways for six players, and the likeliest for eight.


def could_be_pairs(players: Players) -> bool:
    return len(players.names) in range(4, MAX_PLAYERS + 1, 2) and not players.sharing


def with_sharing_partners(players: Players, rows: list[SheetRow]) -> tuple[Players, list[SheetRow]]:
    """Seats the partners who have no column. The pair's points all stay with the first of them."""
    seated = {at + PARTNER_OFFSET: name for at, name in players.sharing.items()}

    def with_zeros(row: SheetRow) -> SheetRow:
        zeros = {at + PARTNER_OFFSET: 0 for at in row.figures if at in players.sharing}
        return row if is_adjustment(row) else row._replace(figures=row.figures | zeros)

    return players._replace(names=players.names | seated), list(map(with_zeros, rows))


def find_pairs(
    layout: SheetLayout,
    players: Players,
    rows: list[SheetRow],
    is_doubted: bool,
    choices: SheetChoices,
) -> dict[int, int]:
    """Returns each column's pair, numbered from 1. It is empty if everyone played alone."""
    columns = list(players.names)
    if players.sharing:
        return {at: columns.index(at % PARTNER_OFFSET) + 1 for at in columns}
    if layout.pair_total:
        return _pairs(columns, sums_of(rows), read_totals(layout.pair_total, players))
    if layout.is_ours or not could_be_pairs(players):
        return {}
    hinted = {pair for pair in combinations(columns, 2) if pair in players.partners}

    def unlikeliness(way: list[_Pair]) -> tuple[int, int]:
        # Partners are usually all written side by side, or all opposite each other.
        return -len(hinted.intersection(way)), len({second - first for first, second in way})

    ways = sorted(_ways_to_pair(columns), key=unlikeliness)
    ways = ways[:1] if hinted == set(ways[0]) else ways[:_MOST_OPTIONS]
    return _choose_pairs(ways, players, "" if hinted or is_doubted else "n", choices)


def _ways_to_pair(columns: list[int]) -> Iterator[list[_Pair]]:
    if not columns:
        yield []
    for partner in columns[1:]:
        for others in _ways_to_pair([column for column in columns[1:] if column != partner]):
            yield [(columns[0], partner), *others]


def _choose_pairs(
    ways: list[list[_Pair]], players: Players, proven: str, choices: SheetChoices
) -> dict[int, int]:
    offered = {" ".join(f"{a}-{b}" for a, b in way): way for way in ways}
    options = {
        key: listed((f"{players.names[a]} & {players.names[b]}" for a, b in way), "against")
        for key, way in offered.items()
    }
    options["n"] = "Each alone"
    chosen = choices.choose("pairs", "They played", options, proven, "Did they play in pairs?")
    return {at: number for number, pair in enumerate(offered.get(chosen, []), 1) for at in pair}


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
