"""An entry's melded cards as melds, each with its subtotal."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Group, regroup
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import CardScore, Entry, score_melded

from .pieces import split


class ScoredMeld(NamedTuple):
    """A meld, or one card that was laid off."""

    card_scores: tuple[CardScore, ...]
    doubled: bool

    @property
    def cards(self) -> Group:
        return tuple(scored.card for scored in self.card_scores)

    @property
    def points(self) -> int:
        return sum(scored.points for scored in self.card_scores)


def melds_of(entry: Entry, rules: Rules) -> list[ScoredMeld]:
    card_scores = iter(score_melded(entry.as_read, rules))
    return [
        ScoredMeld(
            tuple(next(card_scores) for _ in cards),
            doubled=rules.four_of_a_kind == "double" and bool(cards[-1].doubled),
        )
        for cards in split(regroup(entry.as_read, entry.melded), rules)
    ]
