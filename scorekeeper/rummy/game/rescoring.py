"""Applying new rules to hands that were already played."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.entry.marks import read_again
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.rules import OPTIONS, Rules
from scorekeeper.rummy.scoring import Entry

from .model import Game, Hand

_NEVER_ASKED = {
    "ace": "has an ace that was never called low or high",
    "wild": "has a wild card that was never named",
    "four": "has four of a kind that may not have been laid at once",
    "special": "has a set that may hold a special card",
}


class Holdout(NamedTuple):
    """An entry that cannot follow the new rules."""

    hand: Hand
    seat: int
    reason: str


def obstacle(entry: Entry, rules: Rules) -> str:
    """Why the entry cannot be scored under these rules at all, if so."""
    if not rules.jokers and any(card.rank == JOKER for card in entry.cards):
        return "has a joker, which these rules do not allow"
    asked = open_questions(entry, rules)
    return _NEVER_ASKED[asked[0].kind] if asked else ""


def rescore(game: Game, rules: Rules) -> tuple[Game, list[Holdout]]:
    """The game under `rules` throughout, except for hands that cannot be scored under them."""
    hands, holdouts = [], []
    for hand in game.hands:
        affected = {OPTIONS[name].affects for name in rules.differences(hand.rules)}
        entries = hand.entries
        if "cards" in affected:
            dealt = rules.for_players(len(hand.players))
            entries = {seat: read_again(entry, dealt) for seat, entry in entries.items()}
        rescored = replace(hand, rules=rules, entries=entries)
        stuck = [
            Holdout(hand, seat, f"{why}, so the whole hand keeps its old rules")
            for seat, entry in entries.items()
            if (why := obstacle(entry, rescored.dealt_rules))
        ]
        holdouts += stuck or [
            Holdout(hand, seat, "was typed as a number, which stays as it is")
            for seat, entry in entries.items()
            if (entry.typed and "cards" in affected)
            or (entry.net is not None and "hand" in affected)
        ]
        hands.append(hand if stuck else rescored)
    return replace(game, rules=rules, hands=tuple(hands)), holdouts
