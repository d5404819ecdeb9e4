"""A meld as it lies on the table, and what can be laid off on it."""

from typing import NamedTuple

from scorekeeper.rummy.cards import JOKER, SUITS, Card, Group, plural
from scorekeeper.rummy.deck import surplus
from scorekeeper.rummy.melds import (
    MeldShape,
    meld_shapes,
    meld_shapes_in_order,
    rank_at,
    ranks_in_run,
    suit_of_run,
)
from scorekeeper.rummy.rules import Rules


class LaidMeld(NamedTuple):
    """A meld's cards in their order on the table, with the shape that they make."""

    shape: MeldShape
    cards: Group
    rules: Rules
    older: range = range(0)  # These are the indexes of the cards that were down before a lay-off.

    def __str__(self) -> str:
        if self.shape.kind == "set":
            return f"a set of {plural(self.shape.start)}"
        return f"a run from {self.card_at(0)} to {self.card_at(len(self.cards) - 1)}"

    @property
    def suit(self) -> str:
        return suit_of_run(self.cards, self.rules)

    @property
    def wild_indexes(self) -> list[int]:
        return [at for at, card in enumerate(self.cards) if self.rules.is_wild(card)]

    @property
    def stood_for(self) -> Group:
        return tuple(map(self.card_at, self.wild_indexes))

    @property
    def turns_corner(self) -> bool:
        return self.shape.kind == "run" and self.shape.start + len(self.cards) > 15

    def card_at(self, at: int) -> Card:
        """Returns the natural card for an index in the meld, or just beyond either end."""
        if self.shape.kind == "set":
            return Card(self.shape.start)
        return Card(rank_at(self.shape.start + at), self.suit)

    def extended(self, add: Group) -> list["LaidMeld"]:
        """Returns each meld that adding these cards makes without moving the others."""
        # Earlier marks are dropped, since with wrap a king can go below a low ace.
        down = [card.unmarked for card in self.cards]
        if surplus((*down, *add), self.rules):
            return []
        named = list(down)
        for at in self.wild_indexes:
            stands_for = (self.cards[at].stands_for or self.card_at(at)).unmarked
            named[at] = down[at]._replace(stands_for=stands_for)
        longer = []
        for shape in meld_shapes((*named, *add), self.rules):
            first = (self.shape.start - shape.start) % 13
            older = range(first, first + len(down))
            if shape.kind == self.shape.kind and older.stop <= len(down) + len(add):
                cards = list(_lay_out((*named, *add), shape, self.rules).cards)
                cards[first : older.stop] = (card._replace(end=None) for card in self.cards)
                longer.append(LaidMeld(shape, tuple(cards), self.rules, older))
        return longer


def every_laid_meld(cards: Group, rules: Rules) -> list[LaidMeld]:
    """Every meld that the cards make, starting with any that they make as they lie."""
    in_order = meld_shapes_in_order(cards, rules)
    found = [_lay_out(cards, shape, rules) for shape in meld_shapes(cards, rules)]
    return sorted(found, key=lambda meld: (meld.shape not in in_order, meld.cards != cards))


def as_they_lie(cards: Group, rules: Rules) -> list[LaidMeld]:
    """Returns the melds that the cards make in the order given, or else those in any order."""
    found = meld_shapes_in_order(cards, rules) or meld_shapes(cards, rules)
    return [_lay_out(cards, shape, rules) for shape in found]


def lay_offs(melds: list[LaidMeld], rules: Rules) -> Group:
    """The single cards that fit any of the melds, wild ones last."""
    wild = [Card(rank) for rank in (rules.wild_rank, JOKER) if rank is not None]
    found = []
    for meld in melds:
        naturals = [card for card in meld.cards if not rules.is_wild(card)]
        if meld.shape.kind == "run":
            tries = [meld.card_at(-1), meld.card_at(len(meld.cards))]
        elif all(card.suit for card in naturals):
            tries = [Card(meld.shape.start, suit) for suit in SUITS]
        else:
            tries = [Card(meld.shape.start)]
        tries = [card for card in tries if not rules.is_wild(card)] + wild
        found += [card for card in tries if meld.extended((card,))]
    return tuple(sorted(dict.fromkeys(found), key=rules.is_wild))


def _lay_out(cards: Group, shape: MeldShape, rules: Rules) -> LaidMeld:
    if shape.kind == "set":
        return LaidMeld(shape, cards, rules)
    by_rank = dict(zip(ranks_in_run(cards, shape.start, rules), cards, strict=True))
    ranks = (rank_at(shape.start + at) for at in range(len(cards)))
    return LaidMeld(shape, tuple(by_rank[rank] for rank in ranks), rules)
