"""Notices a hand that seems to have been entered twice in a row, as by two people in turn."""

from datetime import timedelta
from itertools import pairwise

from scorekeeper.rummy.game.model import Game, Hand

_QUICKEST_HAND = timedelta(minutes=3)


def repeated_hand(game: Game) -> Hand | None:
    """Returns the first hand that repeats the one before it, unless the table has kept it."""
    return next((hand for before, hand in pairwise(game.hands) if _repeats(before, hand)), None)


def _repeats(before: Hand, hand: Hand) -> bool:
    # A hand with no time was imported, or is from an earlier release, and is long settled.
    if hand.is_no_repeat or not (hand.entries and hand.entered and before.entered):
        return False
    # One player's equal score may be chance, unless there was no time to play another hand.
    if not hand.complete and hand.entered - before.entered > _QUICKEST_HAND:
        return False
    earlier = {seat: score.points for seat, score in before.scores.items()}
    return all(earlier.get(seat) == score.points for seat, score in hand.scores.items())
