"""Turning a family's score sheet into a game."""

from dataclasses import replace
from datetime import datetime

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_ADJUSTMENTS, MAX_HANDS, Adjustment, Game, seat_players
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.standings import standings
from scorekeeper.rummy.text import MAX_NOTE, MAX_TOTAL, count_of, listed

from .decoding import read_lines
from .sheet_layout import find_layout, hand_number
from .sheet_rows import Row, read_points


class RowsAfterWin(Fault):
    """The sheet goes on after someone has won, so the target is probably wrong."""


def import_sheet(
    text: str, rules: Rules, started: datetime, running: bool = False, keep_late_rows: bool = False
) -> Game:
    """`running` says that the sheet holds running totals, not each hand's points."""
    layout = find_layout(read_lines(text))
    names = dict(enumerate(layout.names.values(), 1))
    points = read_points(layout, running)
    game = Game(1, started, rules, seat_players(names))
    for row in points:
        game = _with_row(game, row)
    result = standings(game)
    late = [row.number for row, kept in zip(points, result.rows, strict=True) if kept.after_win]
    if late and not keep_late_rows:
        raise RowsAfterWin(
            f"{listed(names[seat] for seat in result.winners)} had won before row {late[0]}, with"
            f" {count_of(len(late), 'row')} still to come."
            f" Was the target higher than {rules.target}?",
            "target",
        )
    return game


def _with_row(game: Game, row: Row) -> Game:
    if any(abs(points) > MAX_TOTAL for points in row.figures.values()):
        raise Fault(f"Row {row.number} has a score that is too big: the most is {MAX_TOTAL:,}.")
    if (len(game.hands) >= MAX_HANDS and len(row.figures) > 1) or len(
        game.adjustments
    ) >= MAX_ADJUSTMENTS:
        raise Fault(f"Row {row.number} is one too many: a game can have {MAX_HANDS} hands.")
    if len(row.figures) > 1:
        entries = {seat: Entry(net=points) for seat, points in row.figures.items()}
        players = tuple(entries)
        dealer = game.left_of(game.hands[-1].dealer if game.hands else game.seats[-1].id, players)
        hand = replace(game.next_hand, players=players, dealer=dealer, entries=entries)
        return replace(game, hands=(*game.hands, hand), hands_dealt=hand.id)
    if not row.figures or not row.label or hand_number(row.label) is not None:
        raise Fault(f"Row {row.number} needs scores for at least two players.")
    # One figure beside a few words is a penalty or a starting total.
    [(seat, points)] = row.figures.items()
    note = row.label.removeprefix("Adjustment: ")[:MAX_NOTE]
    line = Adjustment(len(game.adjustments) + 1, seat, game.hands_dealt, points, note)
    return replace(game, adjustments=(*game.adjustments, line))
