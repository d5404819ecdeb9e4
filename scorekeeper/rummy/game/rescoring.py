"""Applying new rules to hands that were already played."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.entry.marks import read_again
from scorekeeper.rummy.entry.validation import why_unscorable
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules

from .model import Game, Hand


class UnchangedEntry(NamedTuple):
    """An entry that cannot follow the new rules."""

    hand: Hand
    seat: int
    reason: str


def rescore(game: Game, rules: Rules) -> tuple[Game, list[UnchangedEntry]]:
    """The game under `rules` throughout, except for hands that cannot be scored under them."""
    hands, unchanged = [], []
    for hand in game.hands:
        affected = {OPTIONS[name].affects for name in rules.differences(hand.rules)}
        entries = hand.entries
        if "cards" in affected:
            dealt = rules.for_players(len(hand.players))
            entries = {seat: read_again(entry, dealt) for seat, entry in entries.items()}
        rescored = replace(hand, rules=rules, entries=entries)
        stuck = [
            UnchangedEntry(hand, seat, f"{why}, so the whole hand keeps its old rules")
            for seat, entry in entries.items()
            if (why := why_unscorable(entry, rescored.dealt_rules))
        ]
        unchanged += stuck or [
            UnchangedEntry(hand, seat, "was typed as a number, which stays as it is")
            for seat, entry in entries.items()
            if (entry.has_typed_points and "cards" in affected)
            or (entry.net is not None and "hand" in affected)
        ]
        hands.append(hand if stuck else rescored)
    return replace(game, rules=rules, hands=tuple(hands)), unchanged
