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
from .rows import SheetRow, is_adjustment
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
    names: Mapping[int, str], rows: list[SheetRow], header: SheetLine, choices: SheetChoices
) -> dict[str, PaperTally]:
    """Adds up rows that are each a whole game. The highest totals win, unless a column says who."""
    winner_at = [at for at in range(len(header.cells)) if _names_winners(at, rows, header, choices)]
    tallies = dict.fromkeys(names.values(), PaperTally(0, 0, 0))
    for row in rows:
        if len(row.figures) < MIN_PLAYERS:
            raise InputError(f"{row.line.location} needs totals for at least two players.")
        winners = {_column_named(row.line.cell(at), row, header) for at in winner_at} - {None}
        for column, total in row.figures.items():
            won = column in winners if winners else total == max(row.figures.values())
            game = PaperTally(int(won), 1, total)
            tallies[names[column]] = tallies[names[column]].plus(game)
    for tally in tallies.values():
        tally.check()
    return tallies


def _names_winners(at: int, rows: list[SheetRow], header: SheetLine, choices: SheetChoices) -> bool:
    """A column of players' names may be the dealers, so it is asked about if it matters."""
    heading = header.cell(at)
    if WINNER.fullmatch(heading):
        return True
    named = [(row, _column_named(row.line.cell(at), row, header)) for row in rows]
    if all(c is None or row.figures[c] == max(row.figures.values()) for row, c in named):
        return False
    options = {"n": "No, the highest total won", "y": "Yes"}
    question = f"Does {quote(heading)} say who won each game?"
    return choices.choose(f"winners-{at}", question, options, question=question) == "y"


def _column_named(cell: str, row: SheetRow, header: SheetLine) -> int | None:
    """Finds a player by their name, or by a start of it that is nobody else's."""
    keys = {name_key(header.cell(column)): column for column in row.figures}
    begun = [column for key, column in keys.items() if cell and key.startswith(name_key(cell))]
    return keys.get(name_key(cell), begun[0] if len(begun) == 1 else None)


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
