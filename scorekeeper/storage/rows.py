"""Converts games, seats, hands and entries to database columns, and back."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row

from scorekeeper.rummy.game.model import Adjustment, Game, Hand, Seat
from scorekeeper.rummy.records.outcome import Outcome
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.scoring import Entry

Columns = dict[str, Any]
Stored = Row[*tuple[Any, ...]]  # It has the columns of the model of the same name in models.py.


class Revision(NamedTuple):
    """A seat's entry as one change left it. `entry` is None if that change cleared it."""

    seat: int
    number: int
    change: int
    entry: Entry | None


def stored_time(moment: datetime | None = None) -> datetime:
    """Returns a moment, or now, as UTC with no zone attached, since SQLite cannot store one."""
    return (moment or datetime.now(UTC)).astimezone(UTC).replace(tzinfo=None)


def _time_column(moment: datetime | None) -> datetime | None:
    return moment and stored_time(moment)


def _time_from(stored: datetime | None) -> datetime | None:
    return stored and stored.replace(tzinfo=UTC)


def game_columns(game: Game) -> Columns:
    return {
        "number": game.number,
        "started": stored_time(game.started),
        "rules": game.rules,
        "hands_dealt": game.hands_dealt,
        "dealer": game.dealer,
        "dealer_from": game.dealer_from,
        "ended_early": game.ended_early,
        "stake": game.stake,
        "note": game.note,
        "played": _time_column(game.played),
        "undated": game.undated,
        "given_date": game.given_date,
        "settled": _time_column(game.settled),
        "last_removed_seat": game.last_removed_seat,
    }


def game_from(
    row: Stored, seats: Iterable[Seat], hands: Iterable[Hand], adjustments: Iterable[Adjustment]
) -> Game:
    return Game(
        number=row.number,
        started=row.started.replace(tzinfo=UTC),
        rules=row.rules,
        seats=tuple(seats),
        hands=tuple(hands),
        adjustments=tuple(adjustments),
        hands_dealt=row.hands_dealt,
        dealer=row.dealer,
        dealer_from=row.dealer_from,
        ended_early=row.ended_early,
        stake=row.stake,
        note=row.note,
        played=_time_from(row.played),
        undated=row.undated,
        given_date=row.given_date,
        settled=_time_from(row.settled),
        last_removed_seat=row.last_removed_seat,
    )


def outcome_columns(outcome: Outcome) -> Columns:
    encoded = msgspec.json.encode(outcome).decode()
    return {"game": outcome.number, "winners": sorted(outcome.winners), "outcome": encoded}


# After each save, an open record book asks for the same outcomes again.
@lru_cache(maxsize=8192)
def outcome_from(encoded: str) -> Outcome:
    return msgspec.json.decode(encoded, type=Outcome)


def seat_columns(seat: Seat) -> Columns:
    columns = seat._asdict()
    del columns["name"]  # The name is stored with the person.
    return columns


def seat_from(row: Stored) -> Seat:
    return Seat(row.id, row.number, row.person, row.name, row.pair, row.left_before, row.sits_out)


def hand_columns(hand: Hand) -> Columns:
    return {
        "id": hand.id,
        "rules": hand.rules,
        "players": hand.players,
        "findings": hand.findings,
        "dealer": hand.dealer,
        "said_out": hand.said_out,
        "dismissed": hand.dismissed,
        "goes_before": hand.goes_before,
        "entered": _time_column(hand.entered),
        "is_no_repeat": hand.is_no_repeat,
        "deleted": False,
    }


def hand_from(row: Stored, number: int, history: Sequence[Revision]) -> Hand:
    """`history` has every revision of its entries, oldest first."""
    latest = {revision.seat: revision for revision in history}.values()
    return Hand(
        id=row.id,
        number=number,
        rules=row.rules,
        dealer=row.dealer,
        players=row.players,
        entries={revision.seat: revision.entry for revision in latest if revision.entry},
        said_out=row.said_out,
        findings=row.findings,
        dismissed=row.dismissed,
        goes_before=row.goes_before,
        entered=_time_from(row.entered),
        is_no_repeat=row.is_no_repeat,
        revisions={revision.seat: revision.number for revision in latest},
        began_turn_by_turn=any(revision.entry.playing for revision in history if revision.entry),
    )


def entry_columns(entry: Entry | None) -> Columns:
    if entry is None:
        return vars(Entry()) | {"melded": None}
    return dict(vars(entry))


def revision_from(row: Stored) -> Revision:
    if row.melded is None:
        return Revision(row.seat, row.revision, row.change, None)
    entry = Entry(
        melded=row.melded,
        held=row.held or (),
        aces=row.aces or (),
        melded_amount=row.melded_amount,
        held_amount=row.held_amount,
        net=row.net,
        playing=bool(row.playing),
        wilds=row.wilds,
        fours=row.fours,
        melded_sum=row.melded_sum,
        held_sum=row.held_sum,
        net_sum=row.net_sum,
    )
    return Revision(row.seat, row.revision, row.change, entry)


def adjustment_columns(adjustment: Adjustment) -> Columns:
    columns = adjustment._asdict() | {"entered": _time_column(adjustment.entered)}
    del columns["id"]  # The database assigns the id.
    return columns


def adjustment_from(row: Stored) -> Adjustment:
    return Adjustment(
        row.id,
        row.seat,
        row.after,
        row.points,
        row.note,
        _time_from(row.entered),
        row.for_next_game,
    )


def tally_columns(tally: PaperTally, games_blank: bool) -> Columns:
    return {
        "paper_wins": tally.wins,
        "paper_games": 0 if games_blank else tally.games,
        "paper_games_blank": games_blank,
        "paper_points": tally.points,
    }
