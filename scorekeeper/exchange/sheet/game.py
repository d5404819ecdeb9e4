"""From a sheet's players and points to a game."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS, Adjustment, Game, Hand, Seat
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import MAX_NOTE, MAX_TOTAL
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from .rows import SheetRow, is_adjustment
from .words import ADJUSTMENT


def build_game(
    names: Mapping[int, str],
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    rules: Rules,
    started: datetime,
) -> Game:
    """Makes the game. `names`, `pairs` and each row's figures are keyed by column."""
    seat_of = {column: seat for seat, column in enumerate(names, 1)}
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
