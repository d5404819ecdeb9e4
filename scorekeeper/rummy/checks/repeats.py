"""Notices a hand that seems to be on the sheet twice.

Two people may enter it in turn, or one may type a deleted hand again while another brings it back.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game, Hand

_QUICKEST_HAND = timedelta(minutes=3)


class Repeat(NamedTuple):
    hand: Hand
    of: Hand


def repeated_hand(game: Game, brought_back: Collection[int]) -> Repeat | None:
    """Finds the first hand that equals the one before it, or one with an id in `brought_back`."""
    restored = [hand for hand in game.hands if hand.id in brought_back]
    for at, hand in enumerate(game.hands[1:], 1):
        others = [other for other in restored if other.id < hand.id and hand.complete]
        for other in (game.hands[at - 1], *others):
            if _repeats(other, hand):
                return Repeat(hand, other)
    return None


def _repeats(before: Hand, hand: Hand) -> bool:
    # A hand with no time was imported, or is from an earlier release, and is long settled.
    if hand.is_no_repeat or not (hand.entries and hand.entered):
        return False
    # One player's equal score may be chance, unless there was no time to play another hand.
    if not hand.complete and not before.was_entered_after(hand.entered - _QUICKEST_HAND):
        return False
    earlier = {seat: score.points for seat, score in before.scores.items()}
    return all(earlier.get(seat) == score.points for seat, score in hand.scores.items())
