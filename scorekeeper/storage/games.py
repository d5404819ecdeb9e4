"""Reading games, in five queries however many hands they have."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from scorekeeper.rummy.game import Adjustment, Game, Hand, Seat
from scorekeeper.rummy.record_book import RecordBook
from scorekeeper.rummy.scoring import Entry

from . import rows
from .database import run
from .schema import adjustments, entries, games, hands, people, seats
from .tables import Table, house_rules_of, people_of


def _query(source: sa.Table, columns: Sequence[str], *order: str) -> sa.Select[Any]:
    """Some columns, after the game's number, for some of one table's games."""
    game = source.c.number if source is games else source.c.game
    return (
        sa.select(game, *(people.c.name if c == "name" else source.c[c] for c in columns))
        .where(source.c.table_id == sa.bindparam("table"))
        .where(game.in_(sa.bindparam("games", expanding=True)))
        .order_by(game, *(source.c[name] for name in order))
    )


_GAMES = _query(games, ["started", "rules", "hands_dealt", "dealer", "dealer_from", "ended_early"])
_SEATS = _query(seats, Seat._fields, "number").join_from(
    seats, people, (people.c.table_id == seats.c.table_id) & (people.c.id == seats.c.person)
)
_HANDS = _query(
    hands, ["id", "rules", "dealer", "players", "said_out", "findings", "dismissed"], "id"
).where(~hands.c.deleted)
_BATCH = 500  # a query can take only so many values
_KEY = ("hand", "seat", "revision")
_ENTRIES = _query(entries, [*_KEY, *rows.ENTRY_COLUMNS], *_KEY)
_ADJUSTMENTS = _query(adjustments, Adjustment._fields, "id")


# After a change, every phone at the table asks for the same game. `table` carries the version,
# so a game that has changed since, in this process or another, is never found here.
@lru_cache(maxsize=16)
def load_game(table: Table, number: int | None) -> Game | None:
    """The game at this version of its table. Not for use halfway through a change."""
    if number is None or number > table.games_started:
        return None
    return next(iter(_load_games(table, [number])), None)


def load_games(table: Table, numbers: Sequence[int]) -> list[Game]:
    """These games, in this order."""
    batches = (numbers[at : at + _BATCH] for at in range(0, len(numbers), _BATCH))
    found = {game.number: game for batch in batches for game in _load_games(table, batch)}
    return [found[number] for number in numbers]


def _load_games(table: Table, numbers: Sequence[int]) -> list[Game]:
    which = {"table": table.id, "games": numbers}
    seated: dict[int, list[Seat]] = defaultdict(list)
    for game, *seat in run(_SEATS, which).all():
        seated[game].append(Seat(*seat))
    adjusted: dict[int, list[Adjustment]] = defaultdict(list)
    for game, *adjustment in run(_ADJUSTMENTS, which).all():
        adjusted[game].append(Adjustment(*adjustment))
    played = _load_hands(which)
    return [
        Game(
            game,
            started.replace(tzinfo=UTC),
            rows.rules_from(rules),
            tuple(seated[game]),
            tuple(played[game]),
            tuple(adjusted[game]),
            *rest,
        )
        for game, started, rules, *rest in run(_GAMES, which).all()
    ]


def _load_hands(which: dict[str, Any]) -> dict[int, list[Hand]]:
    entered: dict[tuple[int, int], dict[int, Entry]] = defaultdict(dict)
    revisions: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for game, hand, seat, revision, *content in run(_ENTRIES, which).all():
        revisions[game, hand][seat] = revision
        if entry := rows.entry_from(*content):
            entered[game, hand][seat] = entry
        else:
            entered[game, hand].pop(seat, None)
    played: dict[int, list[Hand]] = defaultdict(list)
    for game, hand, rules, dealer, players, out, findings, dismissed in run(_HANDS, which).all():
        played[game].append(
            Hand(
                id=hand,
                number=len(played[game]) + 1,
                rules=rows.rules_from(rules),
                dealer=dealer,
                players=rows.players_from(players),
                entries=entered[game, hand],
                said_out=out,
                findings=rows.findings_from(findings),
                dismissed=dismissed,
                revisions=revisions[game, hand],
            )
        )
    return played


def game_numbers(table: Table) -> list[int]:
    """Newest first. A past game that was imported takes its place by date."""
    query = sa.select(games.c.number).where(games.c.table_id == table.id)
    return list(run(query.order_by(games.c.started.desc(), games.c.number.desc())).scalars())


def load_record_book(table: Table) -> RecordBook:
    house_rules = list(house_rules_of(table).values())
    played = load_games(table, sorted(game_numbers(table)))
    return RecordBook(people_of(table), played, house_rules, table.current_game)
