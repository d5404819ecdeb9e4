"""Seeded legal hands, played turn by turn, and single slips in entering them.

The play shares no code with the audit or with `melds`, so that it can be a check on both.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, RANKS, SUITS, Card, End, Group
from scorekeeper.rummy.game.model import Hand
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import Entry, Side
from tests.helpers.random_rules import random_rules

SLIPS = ("wrong rank", "wrong suit", "missing", "extra", "wrong player")
_JOKER = Card(JOKER)
_DECK = [Card(rank, suit) for suit in SUITS for rank in range(1, 14)]
# The natural cards that could share a meld of three with each card.
_NEAR = {
    card: {Card(card.rank, suit) for suit in SUITS}
    | {Card((card.rank + step - 1) % 13 + 1, card.suit) for step in (-2, -1, 1, 2)}
    for card in _DECK
}
_OTHER_OPTIONS = {
    "wrap": "yes",
    "duplicate_suits": "yes",
    "values": "5-10-15",
    "low_ace": 15,
    "out_bonus": 25,
    "top_discard": "must-meld",
    "empty_stock": "end",
    "deal": 10,
    "decks": 2,
}


class Placed(NamedTuple):
    """A card at the end of a hand. A melded one is marked with how it was truly played."""

    seat: int
    side: Side
    card: Card


class Played(NamedTuple):
    rules: Rules
    players: int
    cards: list[Placed]

    def entered(self, suits: bool = True) -> Hand:
        seats = tuple(range(1, self.players + 1))
        piles: dict[tuple[int, str], Group] = {}
        for seat, side, card in self.cards:
            shown = card if suits else card._replace(suit="")
            piles[seat, side] = (*piles.get((seat, side), ()), shown)
        entries = {}
        for seat in seats:
            melded, held = piles.get((seat, "melded"), ()), piles.get((seat, "held"), ())
            aces = tuple(card.end for card in melded if card.rank == ACE)
            places = list(enumerate(melded))
            entries[seat] = Entry(
                (melded,) if melded else (),
                (held,) if held else (),
                aces,
                wilds=tuple((at, str(card.stands_for)) for at, card in places if card.stands_for),
                fours=tuple((at, True) for at, card in places if card.doubled),
            )
        return Hand(1, 1, self.rules, 1, seats, entries)


def play(seed: int) -> Played:
    """2-8 players in turn; jokers in half the hands, and other options in a third."""
    random = Random(seed)
    players = 2 + seed % 7
    options: dict[str, object] = {"jokers": 2 * (seed % 2)}
    if seed % 3 == 0:
        options |= {name: to for name, to in _OTHER_OPTIONS.items() if random.random() < 0.3}
        options["going_out"] = random.choice(["any", "must-discard", "floating"])
        options["jokers"] = seed % 2 * random.choice([1, 2])
    rules = choose_rules(options)
    return _play_under(rules, players, random)


def play_family_rules(seed: int) -> Played:
    """Any variant, with any of the options changed."""
    random = Random(seed)
    players = random.choice([2, 3, 4, 4, 4, 5, 6, 8])
    return _play_under(random_rules(random, players), players, random)


def _play_under(rules: Rules, players: int, random: Random) -> Played:
    rules.check_players(players)
    return Played(rules, players, _Table(rules.for_players(players), players, random).play())


def slip(played: Played, kind: str, random: Random) -> tuple[Played, Placed]:
    """The hand with one slip, and the card that it befell, drawn evenly from all entered."""
    cards = list(played.cards)
    suitable = [at for at, p in enumerate(cards) if kind != "wrong suit" or p.card != _JOKER]
    at = random.choice(suitable)
    seat, side, card = placed = cards[at]

    def any_of(choices: list[Card]) -> Placed:
        new = random.choice(choices)
        if new.rank == ACE and side == "melded":
            new = new._replace(end=card.end or random.choice(("low", "high")))
        return Placed(seat, side, new)

    if kind == "wrong rank":
        cards[at] = any_of([c for c in _DECK if c.rank != card.rank and card.suit in ("", c.suit)])
    elif kind == "wrong suit":
        cards[at] = any_of([c for c in _DECK if c.rank == card.rank and c.suit != card.suit])
    elif kind == "missing":
        del cards[at]
    elif kind == "extra":
        cards.insert(at, any_of(_DECK + [_JOKER] * played.rules.jokers))
    else:
        others = [other for other in range(1, played.players + 1) if other != seat]
        cards[at] = placed._replace(seat=random.choice(others))
    return played._replace(cards=cards), placed


@dataclass
class _Meld:
    """A set of rank `low` with its `suits`, or a run of `suit` from `low` to `high`."""

    low: int
    high: int = 0
    suit: str = ""
    suits: tuple[str, ...] = ()  # blank for a wild card or a joker


class _Table:
    """Players who meld most of what they can, and discard what looks least useful."""

    def __init__(self, rules: Rules, players: int, random: Random) -> None:
        self.rules, self.random = rules, random
        self.copies = rules.deck_count if rules.duplicate_suits else 1
        self.stock = (_DECK + [_JOKER] * rules.jokers) * rules.deck_count
        random.shuffle(self.stock)
        self.hands = {
            seat: [self.stock.pop() for _ in range(rules.deal or 0)]
            for seat in range(1, players + 1)
        }
        self.discards = [self.stock.pop()]
        self.melds: list[_Meld] = []
        self.melded: list[Placed] = []
        self.keep = 1 if rules.going_out == "must-discard" else 0
        self.wild = {card for card in _DECK if RANKS[card.rank] == rules.wild}
        if rules.jokers_wild:
            self.wild.add(_JOKER)

    def play(self) -> list[Placed]:
        seat = 1
        while self._turn(seat):
            seat = seat % len(self.hands) + 1
        held = [Placed(seat, "held", card) for seat, hand in self.hands.items() for card in hand]
        return self.melded + held

    def _turn(self, seat: int) -> bool:
        """Whether the hand goes on."""
        hand = self.hands[seat]
        if not self.stock and self.rules.empty_stock == "end":
            return False
        if not self._pick_up(seat):
            if not self.stock:
                return False
            hand.append(self.stock.pop())
        for card in self.random.sample(hand, len(hand)):
            if card in hand and self.random.random() < (0.3 if card in self.wild else 0.9):
                self._play(seat, card)
        if not hand:
            return self.rules.going_out == "floating"
        discard = min(hand, key=lambda card: self._promise(card, hand) + self.random.random())
        hand.remove(discard)
        self.discards.append(discard)
        return bool(hand)

    def _pick_up(self, seat: int) -> bool:
        """Take the discards down to a card that can be played at once, and play it."""
        hand = self.hands[seat]
        for depth in range(1, min(len(self.discards), 8) + 1):
            if self.random.random() < 0.9**depth:
                taken = self.discards[-depth:]
                hand += taken
                if self._play(seat, taken[0]):
                    del self.discards[-depth:]
                    return True
                del hand[-depth:]
        return False

    def _play(self, seat: int, card: Card) -> bool:
        """Meld the card, or else lay it off, if it can be done."""
        hand = self.hands[seat]
        if len(hand) >= 3 + self.keep and (openings := list(self._openings(card, hand))):
            meld, cards = self.random.choice(openings)
            self.melds.append(meld)
            free = [at for at in range(meld.low, meld.high + 1) if not self._fills(at, cards)]
            for each in cards:
                at = free.pop() if meld.suit and each in self.wild else meld.low
                if meld.suit and each not in self.wild:
                    at += (each.rank - meld.low) % 13
                self._put(seat, each, at, meld)
            if self.rules.four_of_a_kind == "double" and not meld.suit:
                self._lay_fourth_at_once(seat, meld)
            return True
        if len(hand) > self.keep:
            for meld in self.random.sample(self.melds, len(self.melds)):
                if (place := self._lay_off(card, meld)) is not None:
                    self._put(seat, card, place, meld)
                    return True
        return False

    def _fills(self, at: int, cards: Group) -> bool:
        return any((at - card.rank) % 13 == 0 for card in cards if card not in self.wild)

    def _lay_fourth_at_once(self, seat: int, meld: _Meld) -> None:
        hand = self.hands[seat]
        for card in hand:
            if len(hand) > self.keep and self._lay_off(card, meld) is not None:
                self._put(seat, card, meld.low, meld, doubled=True)
                return

    def _put(
        self, seat: int, card: Card, at: int, meld: _Meld, doubled: bool | None = None
    ) -> None:
        """`at` is the card's place in a run, or the rank of a set."""
        self.hands[seat].remove(card)
        end: End = "low" if meld.suit and at == meld.low == ACE else "high"
        if card.rank == ACE:
            card = card._replace(end=end)
        if card in self.wild and self.rules.joker_scores == "as-card":
            rank = (at - 1) % 13 + 1
            card = card._replace(stands_for=Card(rank, meld.suit, end if rank == ACE else None))
        self.melded.append(Placed(seat, "melded", card._replace(doubled=doubled)))

    def _openings(self, card: Card, hand: list[Card]) -> Iterator[tuple[_Meld, Group]]:
        if card in self.wild:
            return  # it is melded on a natural card's account
        if card == _JOKER:
            if hand.count(_JOKER) >= 3:
                yield _Meld(JOKER, suits=("", "", "")), (_JOKER,) * 3
            return
        near = [other for other in hand if other in _NEAR[card] or other in self.wild]
        near.remove(card)
        for pair in combinations(near, 2):
            cards = (card, *pair)
            ranks = [c.rank for c in cards if c not in self.wild]
            suits = tuple("" if c in self.wild else c.suit for c in cards)
            if len(set(ranks)) == 1 and all(suits.count(s) <= self.copies for s in SUITS):
                yield _Meld(card.rank, suits=suits), cards
            if len(set(ranks)) == len(ranks) and set(suits) <= {card.suit, ""}:
                for low in range(1, 14 if self.rules.wrap else 13):
                    if all((rank - low) % 13 < 3 for rank in ranks):
                        yield _Meld(low, low + 2, card.suit), cards

    def _lay_off(self, card: Card, meld: _Meld) -> int | None:
        """Where the card went, if it fits."""
        wild = card in self.wild
        if not meld.suit:
            if meld.low == JOKER:
                fits = card == _JOKER
            else:
                fits = wild or (card.rank == meld.low and meld.suits.count(card.suit) < self.copies)
            if not fits or len(meld.suits) == 4 * self.copies:
                return None
            meld.suits += ("" if wild else card.suit,)
            return meld.low
        if meld.high - meld.low == 12 or not (wild or card.suit == meld.suit):
            return None
        for at in self.random.sample([meld.low - 1, meld.high + 1], 2):
            if (self.rules.wrap or 1 <= at <= 14) and (wild or (at - card.rank) % 13 == 0):
                meld.low, meld.high = min(meld.low, at), max(meld.high, at)
                return at
        return None

    def _promise(self, card: Card, hand: list[Card]) -> int:
        if card == _JOKER or card in self.wild:
            return 99
        return len((_NEAR[card] | self.wild).intersection(hand))
