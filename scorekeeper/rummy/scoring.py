"""What an entry is worth. Every point of an entry comes from here, with its reason."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from .cards import ACE, JOKER, Card, End, Group, Pile, cards_in, plural, written_card
from .melds import indexes_of_four
from .rules import Rules
from .text import signed

Side = Literal["melded", "held"]


@dataclass(frozen=True)
class Entry:
    """One player's part in one hand: a melded side and a held side, or else a net score.

    A side is its cards and its amount, which add up. An amount is points given as a number. `aces`,
    `wilds` and `fours` record how the melded cards were read when they were entered. An index
    counts the melded cards from 0, across their groups. `entry/fields.py` makes one from a form.
    """

    melded: Pile = ()
    held: Pile = ()
    aces: tuple[End | None, ...] = ()  # Each melded ace in turn is low, high, or undecided.
    melded_amount: int | None = None
    held_amount: int | None = None
    net: int | None = None
    playing: bool = False  # The player is still playing the hand, so more melds may come.
    # Each pair is a wild card's index and the card it stands for.
    wilds: tuple[tuple[int, str], ...] = ()
    # Each pair is the last index of a set of four, and whether it was laid at once.
    fours: tuple[tuple[int, bool], ...] = ()
    melded_sum: str = ""  # These three keep the sum that gave a number, such as 45+30−20.
    held_sum: str = ""
    net_sum: str = ""

    @property
    def cards(self) -> Group:
        return cards_in(self.melded + self.held)

    @property
    def as_read(self) -> Group:
        """The melded cards, each marked with how it was read."""
        ends, wilds, fours = iter(self.aces), dict(self.wilds), dict(self.fours)
        return tuple(
            card._replace(
                end=next(ends) if card.rank == ACE else None,
                stands_for=written_card(wilds[index]) if index in wilds else card.stands_for,
                doubled=fours.get(index),
            )
            for index, card in enumerate(cards_in(self.melded))
        )

    @property
    def has_typed_points(self) -> bool:
        """Whether any points came as a number, not from cards."""
        return self.net is not None or bool(self.melded_amount or self.held_amount)

    @property
    def empty_handed(self) -> bool | None:
        """Whether the player has nothing left in hand, or None if the entry does not say."""
        if self.playing or self.net is not None:
            return None
        if self.held or self.held_amount:
            return False
        # A melded amount may be a whole score, with the cards in hand already taken off.
        only_melded_cards = self.melded and not self.melded_amount
        return True if only_melded_cards or self.held_amount == 0 else None

    def went_out(self, rules: Rules) -> bool | None:
        """Whether the player went out, or None if unknown.

        With floating, an empty hand does not prove it.
        """
        return None if self.empty_handed and rules.going_out == "floating" else self.empty_handed


class CardScore(NamedTuple):
    """What one card scored, with the reason and the id of the ruling that explains it."""

    card: Card  # It is marked with how it was read.
    side: Side
    points: int
    reason: str
    ruling: str

    @property
    def unusual(self) -> bool:
        """Whether the value needs its reason shown."""
        return self.ruling != "card-values" or self.points != min(self.card.rank, 10)


class Score(NamedTuple):
    card_scores: tuple[CardScore, ...]
    melded_points: int | None  # Both sides are None for a net score.
    held_points: int | None
    bonus: int
    points: int
    forgiven: int = 0  # The held cards would have cost this much if somebody had gone out.

    @property
    def working(self) -> str:
        """The sum without its answer, such as 45 − 14."""
        if self.melded_points is None:
            return ""
        sides = f"{self.melded_points} − {self.held_points}"
        return f"{sides} + {self.bonus}" if self.bonus else sides

    def __str__(self) -> str:
        return f"{self.working} = {signed(self.points)}" if self.working else signed(self.points)


def score_card(card: Card, side: Side, end: End | None, rules: Rules) -> CardScore:
    """Returns one card's points and the reason. `end` says whether a melded ace is low or high."""
    if card.rank == JOKER or rules.is_wild(card):
        return _wild_value(card, side, rules)
    if card.rank == ACE:
        return _ace_value(card, side, end, rules)
    special = rules.special_cards
    if card.suit and card.unmarked in special:
        ruling = "queen-of-spades" if card.face == "Q♠" else "special-cards"
        return CardScore(card, side, special[card.unmarked], f"{card.name}, a special card", ruling)
    if Card(card.rank) in special:
        reason = f"{plural(card.rank)} are special cards"
        return CardScore(card, side, special[Card(card.rank)], reason, "special-cards")
    if card.rank >= 10:
        return CardScore(card, side, 10, "ten or face card", "card-values")
    if rules.values == "5-10-15":
        return CardScore(card, side, 5, "2 to 9, under 5/10/15", "card-values")
    return CardScore(card, side, card.rank, "face value", "card-values")


def _ace_value(card: Card, side: Side, end: End | None, rules: Rules) -> CardScore:
    if side == "held":
        points = rules.high_ace if rules.held_ace is None else rules.held_ace
        return CardScore(card, side, points, "ace, left in hand", "ace-in-hand")
    if end == "low":
        return CardScore(card, side, rules.low_ace, "ace, low in A-2-3", "ace-value")
    reason = "ace, high in a set or above a king" if end else "ace, the same low or high"
    return CardScore(card, side, rules.high_ace, reason, "ace-value")


def _wild_value(card: Card, side: Side, rules: Rules) -> CardScore:
    name = "joker" if card.rank == JOKER else f"wild {Card(card.rank).name}"
    points = rules.joker_value
    if not rules.is_wild(card):
        reason = "joker, not wild"
    elif rules.joker_scores == "value":
        reason = f"{name}, whatever it stands for"
    elif side == "held":
        reason = f"{name}, left in hand"
    elif named := card.stands_for:
        # A two played as a two is still worth the joker value when twos are wild.
        points = score_card(named, side, named.end, rules).points
        reason = f"{name}, as the {named.end + ' ' if named.end else ''}{named.name}"
    else:
        reason = f"{name}, not yet named"
    return CardScore(card, side, points, reason, "joker-value")


def score_melded(cards: Group, rules: Rules) -> list[CardScore]:
    """The worth of melded cards that are marked with how they were read."""
    card_scores = [score_card(card, "melded", card.end, rules) for card in cards]
    if rules.four_of_a_kind == "double":
        for last in (index for index, card in enumerate(cards) if card.doubled):
            for index in indexes_of_four(last):
                scored = card_scores[index]
                card_scores[index] = scored._replace(
                    points=2 * scored.points,
                    reason=f"{scored.reason}, doubled in a set of four",
                    ruling="four-of-a-kind",
                )
    return card_scores


def scores_as_card(card: Card, rules: Rules) -> bool:
    """Whether this is a wild card that, once melded, scores as the card it stands for."""
    return rules.joker_scores == "as-card" and rules.is_wild(card)


def ace_gap(rules: Rules) -> int:
    """How far apart a high ace and a low one are. At 0, which it is makes no difference."""
    return abs(rules.high_ace - rules.low_ace)


def score_alone(entry: Entry, rules: Rules) -> Score:
    """The entry's points before the rest of its hand is known."""
    return score(entry, rules, bool(entry.went_out(rules)))


@lru_cache(maxsize=4096)  # Every view of a game scores all of its entries again.
def score(entry: Entry, rules: Rules, went_out: bool = False, nobody_out: bool = False) -> Score:
    """Returns an entry's points: what was melded, less what was left in hand, plus any bonus.

    The result means nothing while the entry has open questions. `Hand.scores` supplies the last two
    arguments, which depend on the other players' entries.

    >>> from scorekeeper.rummy.entry.fields import read_entry
    >>> entry = read_entry({"melded": "A 2 3, K K K", "held": "A"}, Rules())
    >>> print(score(entry, Rules()))
    36 − 15 = +21
    >>> score(entry, Rules()).card_scores[0].reason
    'ace, low in A-2-3'
    """
    if entry.net is not None:
        return Score((), None, None, 0, entry.net)
    melded = score_melded(entry.as_read, rules)
    held = [score_card(card, "held", None, rules) for card in cards_in(entry.held)]
    plus = (entry.melded_amount or 0) + sum(scored.points for scored in melded)
    minus = (entry.held_amount or 0) + sum(scored.points for scored in held)
    forgiven = 0
    if nobody_out and rules.nobody_out == "forgive":
        forgiven, minus = minus, 0
        reason = "not counted, as nobody went out"
        held = [scored._replace(points=0, reason=reason, ruling="nobody-out") for scored in held]
    bonus = rules.out_bonus if went_out else 0
    return Score((*melded, *held), plus, minus, bonus, plus - minus + bonus, forgiven)
