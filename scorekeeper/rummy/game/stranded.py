"""Hands and adjustments that were entered in one game, but may belong in the next.

A phone that has missed the winning hand still shows the old game, and its holder may go on there.
"""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from .model import Adjustment, Game, Hand
from .standings import Standings, standings


class OpenRow(NamedTuple):
    """A row of the score sheet that the table has not yet said is in the right game."""

    item: Hand | Adjustment
    entered: datetime
    after_win: bool


class Stranded(NamedTuple):
    game: Game
    later: Game  # They may belong in this one.
    hands: list[Hand]
    adjustments: list[Adjustment]
    until: datetime  # This is when the last of them was entered.

    @property
    def fingerprint(self) -> str:
        """Goes on the question's form, so that an answer covers only what it showed."""
        ids = [[hand.id for hand in self.hands], [each.id for each in self.adjustments]]
        return f"{self.game.number} {self.later.number} {ids}"

    @property
    def has_the_win(self) -> bool:
        """Whether the earlier game's winning hand is among them."""
        result = standings(self.game)
        return bool(result.winners) and any(h in self.hands for h in result.counted_hands[-1:])

    def seat_in_later(self, seat_id: int) -> int | None:
        person = self.game.seat[seat_id].person
        return next((seat.id for seat in self.later.seats if seat.person == person), None)

    def is_there_already(self, adjustment: Adjustment) -> bool:
        """Whether the later game has one like it, which may be this one typed again."""
        alike = self.seat_in_later(adjustment.seat), adjustment.points
        return any((other.seat, other.points) == alike for other in self.later.adjustments)

    def only(self, hands: Collection[str], adjustments: Collection[str]) -> "Stranded":
        """Keeps those whose ids were ticked."""
        return self._replace(
            hands=[hand for hand in self.hands if str(hand.id) in hands],
            adjustments=[each for each in self.adjustments if str(each.id) in adjustments],
        )


def open_rows(game: Game, result: Standings) -> list[OpenRow]:
    """Whatever has no time was imported or is from an earlier release, and is long settled."""
    found = []
    for row in result.rows:
        item = row.adjustment or (row.hand if row.hand and row.hand.entries else None)
        if item and item.entered and not (game.settled and item.entered <= game.settled):
            found.append(OpenRow(item, item.entered, row.after_win))
    return found


def stranded_in(game: Game, left: datetime, later: Mapping[datetime, Game]) -> Stranded | None:
    """Finds what came after a game's win, or after the time that its players `left` it.

    Each of the `later` games is under the time that it was started or resumed. Only the rows that
    were entered during one of them are returned, and the rest come up once those are settled.
    """

    def game_at(moment: datetime) -> Game:
        return later[max((start for start in later if start <= moment), default=min(later))]

    rows = open_rows(game, standings(game))
    rows = [row for row in rows if row.after_win or row.entered > left]
    if not rows:
        return None
    meant_for = game_at(min(row.entered for row in rows))
    rows = [row for row in rows if game_at(row.entered) is meant_for]
    return Stranded(
        game,
        meant_for,
        [row.item for row in rows if isinstance(row.item, Hand)],
        [row.item for row in rows if isinstance(row.item, Adjustment)],
        max(row.entered for row in rows),
    )
