"""Applying new rules to hands that were already played."""

from dataclasses import replace
from typing import NamedTuple

from .cards import JOKER, Card
from .game import Game, Hand
from .rules import Rules
from .scoring import Entry, open_aces

_CARD_VALUES = ("values", "low_ace", "joker_value")


class Holdout(NamedTuple):
    """An entry that cannot follow the new rules."""

    hand: Hand
    seat: int
    reason: str


def obstacle(entry: Entry, rules: Rules) -> str:
    """Why the entry cannot be scored under these rules at all, if so."""
    if not rules.jokers and Card(JOKER) in entry.cards:
        return "has a joker, which these rules do not allow"
    if open_aces(entry, rules):
        return "has an ace that was never called low or high"
    return ""


def rescore(game: Game, rules: Rules) -> tuple[Game, list[Holdout]]:
    """The game under `rules` throughout, except for hands that cannot be scored under them."""
    hands, holdouts = [], []
    for hand in game.hands:
        revalued = any(getattr(hand.rules, name) != getattr(rules, name) for name in _CARD_VALUES)
        stuck = [
            Holdout(hand, seat, f"{why}, so the whole hand keeps its old rules")
            for seat, entry in hand.entries.items()
            if (why := obstacle(entry, rules))
        ]
        holdouts += stuck or [
            Holdout(hand, seat, "was typed as a number, which stays as it is")
            for seat, entry in hand.entries.items()
            if (entry.typed and revalued)
            or (entry.net is not None and rules.out_bonus != hand.rules.out_bonus)
        ]
        hands.append(hand if stuck else replace(hand, rules=rules))
    return replace(game, rules=rules, hands=tuple(hands)), holdouts
