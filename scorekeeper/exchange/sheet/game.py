"""From a sheet's players and points to a game, or to old scores."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from itertools import combinations

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS, Adjustment, Game, Hand, Seat
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import MAX_NOTE, MAX_TOTAL
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from .rows import SheetRow, is_adjustment, sums_of
from .words import ADJUSTMENT


def build_game(
    names: Mapping[int, str],
    rows: list[SheetRow],
    pair_total: SheetRow | None,
    rules: Rules,
    started: datetime,
) -> Game:
    """Makes the game. Both `names` and each row's figures are keyed by column."""
    seat_of = {column: seat for seat, column in enumerate(names, 1)}
    pairs = _pairs(list(names), sums_of(rows), pair_total) if pair_total else {}
    seats = [Seat(seat, seat, seat, names[at], pairs.get(at)) for at, seat in seat_of.items()]
    game = Game(1, started, rules, tuple(seats))
    hands: list[Hand] = []
    adjustments: list[Adjustment] = []
    for row in rows:
        _check_row(row, len(hands), len(adjustments))
        points = {seat_of[column]: row.figures[column] for column in sorted(row.figures)}
        if is_adjustment(row):
            [(seat, gained)] = points.items()
            note = row.label.removeprefix(ADJUSTMENT)[:MAX_NOTE].strip()
            adjustments.append(Adjustment(len(adjustments) + 1, seat, len(hands), gained, note))
        else:
            number, players = len(hands) + 1, tuple(points)
            dealer = game.left_of(hands[-1].dealer if hands else seats[-1].id, players)
            entries = {seat: Entry(net=gained) for seat, gained in points.items()}
            hands.append(Hand(number, number, rules, dealer, players, entries))
    return replace(
        game,
        seats=_with_leavers(seats, hands),
        hands=tuple(hands),
        adjustments=tuple(adjustments),
        hands_dealt=len(hands),
    )


def build_old_scores(names: Mapping[int, str], rows: list[SheetRow]) -> dict[str, PaperTally]:
    """Adds up rows that are each a whole game. The highest total wins, and so do level ones."""
    tallies = dict.fromkeys(names.values(), PaperTally(0, 0, 0))
    for row in rows:
        if len(row.figures) < MIN_PLAYERS:
            raise InputError(f"{row.line.location} needs totals for at least two players.")
        for column, total in row.figures.items():
            game = PaperTally(int(total == max(row.figures.values())), 1, total)
            tallies[names[column]] = tallies[names[column]].plus(game)
    for tally in tallies.values():
        tally.check()
    return tallies


def _check_row(row: SheetRow, hands: int, adjustments: int) -> None:
    location = row.line.location
    if any(abs(points) > MAX_TOTAL for points in row.figures.values()):
        raise InputError(f"{location} has a score that is too big: the most is {MAX_TOTAL:,}.")
    if is_adjustment(row):
        if adjustments >= MAX_ADJUSTMENTS:
            raise InputError(
                f"{location} is one too many: a game can have {MAX_ADJUSTMENTS} adjustments."
            )
    elif hands >= MAX_HANDS:
        raise InputError(f"{location} is one too many: a game can have {MAX_HANDS} hands.")
    elif len(row.figures) < MIN_PLAYERS:
        raise InputError(f"{location} needs scores for at least two players.")
    elif len(row.figures) > MAX_PLAYERS:
        raise InputError(
            f"{location} has scores for {len(row.figures)} players,"
            f" and a hand can have {MAX_PLAYERS}."
        )


def _with_leavers(seats: list[Seat], hands: list[Hand]) -> tuple[Seat, ...]:
    """Marks as having left those who stopped scoring first, if the sheet has too many players."""
    last_hand = {seat: hand.id for hand in hands for seat in hand.players}
    by_last_hand = sorted(seats, key=lambda seat: last_hand.get(seat.id, 0))
    leavers = by_last_hand[:-MAX_PLAYERS]
    return tuple(
        seat._replace(left_before=last_hand.get(seat.id, 0) + 1) if seat in leavers else seat
        for seat in seats
    )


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
