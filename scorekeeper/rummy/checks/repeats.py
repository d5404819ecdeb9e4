"""Notices a hand that seems to have been entered twice in a row, as by two people in turn."""

from scorekeeper.rummy.game.model import Game, Hand


def repeated_hand(game: Game) -> Hand | None:
    """Returns the latest finished hand, if everyone scored just what they did in the one before."""
    finished = [hand for hand in game.hands[-3:] if hand.complete]
    if len(finished) < 2 or finished[-1].dismissed:
        return None
    before, latest = ({s: each.points for s, each in h.scores.items()} for h in finished[-2:])
    return finished[-1] if before == latest else None
