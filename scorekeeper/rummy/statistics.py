"""Each person's record across a table's games. Only counted hands go into it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from .game import Game, Hand
from .standings import Standings, standings


class Feat(NamedTuple):
    """A figure, and the numbers of the game and hand where it happened."""

    figure: int
    game: int
    hand: int


@dataclass
class Record:
    games: int = 0
    wins: int = 0
    hands: int = 0
    points: int = 0
    best: Feat | None = None
    worst: Feat | None = None
    known_endings: int = 0  # hands where it is known whether they went out
    times_out: int = 0
    card_hands: int = 0  # hands that they entered as cards
    most_melded: Feat | None = None
    comeback: Feat | None = None  # the furthest behind in a game that they won
    met: Counter[int] = field(default_factory=Counter)  # finished games, by opponent
    beat: Counter[int] = field(default_factory=Counter)

    @property
    def average(self) -> float | None:
        return self.points / self.hands if self.hands else None


def statistics(games: Iterable[Game]) -> dict[int, Record]:
    """Records by person. The earlier of two equal feats stands."""
    records: dict[int, Record] = defaultdict(Record)
    for game in games:
        result = standings(game)
        counted = result.counted_hands
        if not counted:
            continue
        for seat in game.seats:
            records[seat.person].games += 1
        for hand in counted:
            _count_hand(records, game, hand)
        if result.winners:
            _count_result(records, game, result)
    return dict(records)


def _count_hand(records: dict[int, Record], game: Game, hand: Hand) -> None:
    for seat, entry in hand.entries.items():
        record, points = records[game.seat[seat].person], hand.scores[seat].points
        feat = Feat(points, game.number, hand.number)
        record.hands += 1
        record.points += points
        record.best = _higher(record.best, feat)
        if record.worst is None or points < record.worst.figure:
            record.worst = feat
        record.known_endings += hand.went_out is not None
        record.times_out += hand.went_out == seat
        if entry.cards and not entry.typed:
            record.card_hands += 1
            melded = Feat(sum(map(len, entry.melded)), game.number, hand.number)
            record.most_melded = _higher(record.most_melded, melded)


def _count_result(records: dict[int, Record], game: Game, result: Standings) -> None:
    for one, other in permutations(game.seats, 2):
        if one.team != other.team:
            records[one.person].met[other.person] += 1
            records[one.person].beat[other.person] += (
                result.places[one.id] < result.places[other.id]
            )
    for winner in result.winners:
        record = records[game.seat[winner].person]
        record.wins += 1
        rows = [row for row in result.rows if row.hand and row.counted]
        for row in rows[:-1]:
            behind = max(row.totals.values()) - row.totals[winner]
            if behind and row.hand and winner in row.hand.players:
                record.comeback = _higher(
                    record.comeback, Feat(behind, game.number, row.hand.number)
                )


def _higher(standing: Feat | None, new: Feat) -> Feat:
    return standing if standing and standing.figure >= new.figure else new
