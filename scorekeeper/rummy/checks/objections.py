"""Explains why cards are not a meld, or cannot be laid off on one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, SUITS, Card, Group, plural
from scorekeeper.rummy.deck import name_cards, say_surplus, surplus, wild_noun
from scorekeeper.rummy.melds import (
    LONGEST,
    SHORTEST,
    largest_set,
    meld_shapes,
    rank_at,
    suit_of_run,
)
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import count_of, listed

from .laid_melds import LaidMeld


class Objection(NamedTuple):
    reason: str
    ruling: str


def either(melds: Iterable[LaidMeld]) -> str:
    return listed(dict.fromkeys(map(str, melds)), "or")


def why_no_meld(cards: Group, rules: Rules) -> Objection:
    naturals = tuple(card for card in cards if not rules.is_wild(card))
    ranks = {card.rank for card in naturals}
    if not rules.jokers and any(card.rank == JOKER for card in cards):
        return Objection(say_surplus(surplus(cards, rules), rules), "wild-cards")
    if len(cards) < SHORTEST:
        only = f", and this is only {name_cards(cards)}" if cards else ""
        ruling = "set" if len(ranks) == 1 else "run"
        return Objection(f"A meld needs at least three cards{only}.", ruling)
    if not naturals:
        wild = wild_noun(rules).capitalize()
        reason = f"{wild}s alone are no meld: it needs at least one natural card."
        return Objection(reason, "joker-count")
    if over := surplus(cards, rules):
        return Objection(say_surplus(over, rules), "decks")
    if JOKER in ranks and any(card.rank != JOKER for card in cards):
        return Objection("Jokers are not wild here: they meld only with each other.", "wild-cards")
    one_rank = len(ranks) == 1 and len(naturals) > 1
    if meld_shapes([card.unmarked for card in cards], rules):
        return _why_not_as_marked(cards, one_rank, rules)
    if one_rank:
        return _why_no_set(cards, naturals, rules)
    return _why_no_run(cards, naturals, rules)


def why_no_lay_off(down: list[LaidMeld], add: Group, rules: Rules) -> Objection:
    meld, wild = down[0], wild_noun(rules)
    cards = (*(card.unmarked for card in meld.cards), *add)
    naturals = [card for card in add if not rules.is_wild(card)]
    if surplus(cards, rules):
        return why_no_meld(cards, rules)
    if all(each.shape.kind == "set" for each in down):
        if others := [card for card in naturals if card.rank != meld.shape.start]:
            return Objection(f"{name_cards(others)} cannot be laid off on {meld}.", "lay-off")
        if meld_shapes(cards, rules):
            return Objection(f"A {wild} was named as a card that is not free.", "joker-fixed")
        return why_no_meld(cards, rules)
    strays = [card for card in naturals if meld.suit and card.suit not in ("", meld.suit)]
    if strays and not meld_shapes(cards, rules):
        return _wrong_suit(strays, meld.suit)
    for card in naturals:
        if all(card.rank in (named.rank for named in each.stood_for) for each in down):
            return Objection(
                f"A {wild} already stands for {card.face}. It stays there, and the real card"
                " cannot take its place.",
                "joker-swap",
            )
    if meld_shapes(cards, rules):
        return Objection(
            f"This meld is {either(down)}, and a {wild} never moves, so {name_cards(add)}"
            " cannot go on it.",
            "joker-fixed",
        )
    return why_no_meld(cards, rules)


def _why_not_as_marked(cards: Group, one_rank: bool, rules: Rules) -> Objection:
    if meld_shapes([card._replace(stands_for=None) for card in cards], rules):
        named = name_cards(card.stands_for for card in cards if card.stands_for)
        return Objection(f"A {wild_noun(rules)} cannot stand for {named} here.", "joker-fixed")
    if one_rank:
        return Objection("An ace in a set is always high, so it cannot be marked low.", "ace-set")
    marked_end = next(card.end for card in cards if card.end)
    return Objection(
        f"The ace cannot be {marked_end} here. It is low at the bottom of a run, as in A-2-3,"
        " and high anywhere else.",
        "ace-value",
    )


def _why_no_set(cards: Group, naturals: Group, rules: Rules) -> Objection:
    most = largest_set(rules)
    if len(cards) > most:
        even = f", even with a {wild_noun(rules)}" if len(naturals) < len(cards) else ""
        reason = f"A set holds at most {most} cards{even}, and this would be {len(cards)}."
        return Objection(reason, "set")
    [(twice, _)] = Counter(card.face for card in naturals if card.suit).most_common(1)
    return Objection(f"{twice} is there twice, and a set cannot repeat a suit.", "set-same-suit")


def _why_no_run(cards: Group, naturals: Group, rules: Rules) -> Objection:
    ranks = Counter(card.rank for card in naturals)
    [(rank, count)] = ranks.most_common(1)
    if len(cards) > LONGEST:
        reason = f"The longest meld is a run of {LONGEST} cards, and this is {len(cards)}."
        if ranks[ACE] > 1:
            reason += " The ace goes at either end, never both."
        return Objection(reason, "run")
    if count > 1:
        others = name_cards(card for card in naturals if card.rank != rank)
        return Objection(
            f"A run cannot have {count} {plural(rank)}, and a set of them cannot take {others}.",
            "set" if 2 * count > len(naturals) else "run",
        )
    suits = Counter(card.suit for card in naturals if card.suit)
    if len(suits) > 1:
        [(suit, _)] = suits.most_common(1)
        return _wrong_suit([card for card in naturals if card.suit not in ("", suit)], suit)
    if meld_shapes([card.unmarked for card in cards], replace(rules, wrap=True)):
        reason = "A run cannot turn the corner: an ace goes below a 2 or above a king."
        return Objection(reason, "wrap")
    # Name the gaps of the shortest run that would hold them all.
    spans = [range(low, low + 1 + max((rank - low) % 13 for rank in ranks)) for low in ranks]
    span = min((span for span in spans if rules.wrap or span[-1] <= 14), key=len)
    suit = suit_of_run(naturals, rules)
    gaps = name_cards(Card(rank_at(at), suit) for at in span if rank_at(at) not in ranks)
    reason = f"A run has no gaps, and this one is missing {gaps}"
    if wild_cards := len(cards) - len(naturals):
        reason += f", with only {count_of(wild_cards, wild_noun(rules))} to fill in"
    return Objection(f"{reason}.", "run")


def _wrong_suit(cards: list[Card], suit: str) -> Objection:
    reason = f"A run is all one suit, so {name_cards(cards)} cannot go with {SUITS[suit]}."
    return Objection(reason, "run")
