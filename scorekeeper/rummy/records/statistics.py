"""The statistics on a person's page, such as their best hand. Only counted hands go into them.

To add one, give `Statistics` a field, fill it in `_count_hand` and `combine`, and show it in
templates/person.html.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.game.story import how_it_was_won


class Highlight(NamedTuple):
    """A figure, and the numbers of the game and hand where it happened."""

    figure: int
    game: int
    hand: int


@dataclass(slots=True)
class Statistics:
    hands: int = 0
    points: int = 0
    best: Highlight | None = None
    worst: Highlight | None = None
    known_endings: int = 0  # In this many hands it is known who went out.
    times_out: int = 0
    card_hands: int = 0  # This many hands were entered as cards.
    most_melded: Highlight | None = None
    # This is the furthest they were behind in a game that they won.
    comeback: Highlight | None = None

    @property
    def average(self) -> float | None:
        return self.points / self.hands if self.hands else None


def statistics_in(game: Game, result: Standings) -> dict[int, Statistics]:
    """Returns each person's statistics for this one game."""
    by_seat = {seat.id: Statistics() for seat in game.seats}
    for hand in result.counted_hands:
        for seat in hand.entries:
            _count_hand(by_seat[seat], game, hand, seat)
    win = how_it_was_won(game, result)
    if win and win.deficit:
        for seat in result.winners:
            by_seat[seat].comeback = Highlight(
                win.deficit.points, game.number, win.deficit.stage.hand
            )
    return {game.seat[seat].person: statistics for seat, statistics in by_seat.items()}


def combine(per_game: Iterable[Statistics]) -> Statistics:
    """Adds up one person's statistics from several games.

    Of two equal highlights, the earlier is kept.
    """
    whole = Statistics()
    for statistics in per_game:
        whole.hands += statistics.hands
        whole.points += statistics.points
        whole.known_endings += statistics.known_endings
        whole.times_out += statistics.times_out
        whole.card_hands += statistics.card_hands
        whole.best = _higher(whole.best, statistics.best)
        whole.worst = _lower(whole.worst, statistics.worst)
        whole.most_melded = _higher(whole.most_melded, statistics.most_melded)
        whole.comeback = _higher(whole.comeback, statistics.comeback)
    return whole


def _count_hand(statistics: Statistics, game: Game, hand: Hand, seat: int) -> None:
    entry = hand.entries[seat]
    highlight = Highlight(hand.scores[seat].points, game.number, hand.number)
    statistics.hands += 1
    statistics.points += highlight.figure
    statistics.best = _higher(statistics.best, highlight)
    statistics.worst = _lower(statistics.worst, highlight)
    if hand.out_seat is not None:
        statistics.known_endings += 1
    if hand.out_seat == seat:
        statistics.times_out += 1
    if entry.cards and not entry.has_typed_points:
        statistics.card_hands += 1
        melded = Highlight(sum(map(len, entry.melded)), game.number, hand.number)
        statistics.most_melded = _higher(statistics.most_melded, melded)


def _higher(*highlights: Highlight | None) -> Highlight | None:
    return max(filter(None, highlights), key=lambda highlight: highlight.figure, default=None)


def _lower(*highlights: Highlight | None) -> Highlight | None:
    return min(filter(None, highlights), key=lambda highlight: highlight.figure, default=None)
