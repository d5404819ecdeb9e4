"""From a sheet's players and points to a game, or to old scores."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS, Adjustment, Game, Hand, Seat
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import MAX_NOTE, MAX_TOTAL, name_key, quote
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from .cells import SheetLine
from .choices import SheetChoices
from .remarks import columns_named
from .rows import SheetRow, is_adjustment, with_partners
from .words import ADJUSTMENT, WINNER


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


def build_old_scores(
    names: Mapping[int, str],
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> dict[str, PaperTally]:
    """Adds up rows that are each a whole game. The highest totals win, unless a column says who."""
    columns = range(len(header.cells))
    winner_at = [at for at in columns if _names_winners(at, rows, pairs, header, choices)]
    tallies = dict.fromkeys(names.values(), PaperTally(0, 0, 0))
    for row in rows:
        if len(row.figures) < MIN_PLAYERS:
            raise InputError(f"{row.line.location} needs totals for at least two players.")
        named = {column for at in winner_at for column in _columns_named(at, row, header)}
        sides = {pairs.get(column, column) for column in named or _highest(row, pairs)}
        for column, total in row.figures.items():
            game = PaperTally(int(pairs.get(column, column) in sides), 1, total)
            tallies[names[column]] = tallies[names[column]].plus(game)
    for tally in tallies.values():
        tally.check()
    return tallies


def _highest(row: SheetRow, pairs: Mapping[int, int]) -> set[int]:
    totals = with_partners(row, pairs)
    return {column for column, total in totals.items() if total == max(totals.values())}


def _names_winners(
    at: int,
    rows: list[SheetRow],
    pairs: Mapping[int, int],
    header: SheetLine,
    choices: SheetChoices,
) -> bool:
    """A column of players' names may be the dealers, so it is asked about if it matters."""
    heading = header.cell(at)
    if WINNER.fullmatch(heading):
        return True
    if all(_columns_named(at, row, header) <= _highest(row, pairs) for row in rows):
        return False
    options = {"n": "No, the highest total won", "y": "Yes"}
    question = f"Does {quote(heading)} say who won each game?"
    return choices.choose(f"winners-{at}", question, options, question=question) == "y"


def _columns_named(at: int, row: SheetRow, header: SheetLine) -> set[int]:
    """Finds players in a cell by their names, or one by a start of a name that is nobody else's."""
    cell, headings = row.line.cell(at), {column: header.cell(column) for column in row.figures}
    begun = {
        c for c, name in headings.items() if cell and name_key(name).startswith(name_key(cell))
    }
    return columns_named(cell, headings) or (begun if len(begun) == 1 else set())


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
