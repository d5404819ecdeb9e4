"""The figures worth telling of one person's hands. Only counted hands go into them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.game.story import how_it_was_won


class Feat(NamedTuple):
    """A figure, and the numbers of the game and hand where it happened."""

    figure: int
    game: int
    hand: int


@dataclass(slots=True)
class Record:
    hands: int = 0
    points: int = 0
    best: Feat | None = None
    worst: Feat | None = None
    known_endings: int = 0  # hands where it is known whether they went out
    times_out: int = 0
    card_hands: int = 0  # hands that they entered as cards
    most_melded: Feat | None = None
    comeback: Feat | None = None  # the furthest behind in a game that they won

    @property
    def average(self) -> float | None:
        return self.points / self.hands if self.hands else None


def records_in(game: Game, result: Standings) -> dict[int, Record]:
    """By person, for this game alone."""
    records = {seat.id: Record() for seat in game.seats}
    for hand in result.counted_hands:
        for seat in hand.entries:
            _count_hand(records[seat], game, hand, seat)
    win = how_it_was_won(game, result)
    if win and win.deficit:
        for seat in result.winners:
            records[seat].comeback = Feat(win.deficit.points, game.number, win.deficit.stage.hand)
    return {game.seat[seat].person: record for seat, record in records.items()}


def combine(records: Iterable[Record]) -> Record:
    """One person's records of several games. The earlier of two equal feats stands."""
    whole = Record()
    for record in records:
        whole.hands += record.hands
        whole.points += record.points
        whole.known_endings += record.known_endings
        whole.times_out += record.times_out
        whole.card_hands += record.card_hands
        whole.best = _higher(whole.best, record.best)
        whole.worst = _lower(whole.worst, record.worst)
        whole.most_melded = _higher(whole.most_melded, record.most_melded)
        whole.comeback = _higher(whole.comeback, record.comeback)
    return whole


def _count_hand(record: Record, game: Game, hand: Hand, seat: int) -> None:
    entry = hand.entries[seat]
    feat = Feat(hand.scores[seat].points, game.number, hand.number)
    record.hands += 1
    record.points += feat.figure
    record.best = _higher(record.best, feat)
    record.worst = _lower(record.worst, feat)
    if hand.went_out is not None:
        record.known_endings += 1
    if hand.went_out == seat:
        record.times_out += 1
    if entry.cards and not entry.typed:
        record.card_hands += 1
        melded = Feat(sum(map(len, entry.melded)), game.number, hand.number)
        record.most_melded = _higher(record.most_melded, melded)


def _higher(*feats: Feat | None) -> Feat | None:
    return max(filter(None, feats), key=lambda feat: feat.figure, default=None)


def _lower(*feats: Feat | None) -> Feat | None:
    return min(filter(None, feats), key=lambda feat: feat.figure, default=None)
