"""Applying new rules to hands that were already played, and naming what cannot follow them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.cards import Card, cards_in, plural
from scorekeeper.rummy.entry.marks import read_again
from scorekeeper.rummy.entry.validation import why_unscorable
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Ending, Rules, rules_from_text
from scorekeeper.rummy.scoring import Entry, score_card, scores_as_card
from scorekeeper.rummy.text import listed

from .model import Game, Hand


class Amendment(NamedTuple):
    """Some options, to be set as they are in `rules`. A hand keeps its other options."""

    rules: Rules
    names: tuple[str, ...]

    def onto(self, old: Rules) -> Rules | None:
        """Returns None if one of the old options contradicts a new one."""
        values = {name: getattr(self.rules, name) for name in self.names}
        try:
            return rules_from_text(replace(old, **values).as_text())
        except InputError:
            return None


def amendment(old: Rules, new: Rules) -> Amendment:
    """What turns one set of rules into another."""
    names = new.differences(old)
    if new.preset != old.preset:
        names.append("preset")
    if new.ending != old.ending:
        names += Ending._fields  # These only make sense together.
    return Amendment(new, tuple(dict.fromkeys(names)))


class UnchangedEntry(NamedTuple):
    """An entry that cannot follow the new rules."""

    hand: Hand
    seat: int
    reason: str


def rescore(
    game: Game, change: Amendment, hand_ids: Collection[int]
) -> tuple[Game, list[UnchangedEntry]]:
    """Rescores these hands. One that the new rules would have to ask about keeps its old ones."""
    hands, unchanged = [], []
    for hand in game.hands:
        taken, left = _rescore_hand(hand, change) if hand.id in hand_ids else (hand, [])
        hands.append(taken)
        unchanged += left
    return replace(game, hands=tuple(hands)), unchanged


def _rescore_hand(hand: Hand, change: Amendment) -> tuple[Hand, list[UnchangedEntry]]:
    rules = change.onto(hand.rules)
    if rules is None and hand.entries:
        reason = "has a rule of its own that does not go with the new ones"
        return hand, [UnchangedEntry(hand, seat, reason) for seat in hand.entries]
    rescored = hand_under(hand, rules or change.rules)
    if stuck := unscorable_entries(rescored):
        return hand, stuck
    return rescored, unsure_entries(rescored, hand.rules)


def hand_under(hand: Hand, rules: Rules) -> Hand:
    """The hand with its cards read by these rules. It may have open questions."""
    entries = hand.entries
    if "cards" in _affected(hand.rules, rules):
        dealt = rules.for_players(len(hand.players))
        entries = {seat: read_again(entry, dealt) for seat, entry in entries.items()}
    return replace(hand, rules=rules, entries=entries)


def unscorable_entries(hand: Hand) -> list[UnchangedEntry]:
    return [
        UnchangedEntry(hand, seat, why)
        for seat, entry in hand.entries.items()
        if (why := why_unscorable(entry, hand.dealt_rules))
    ]


def unsure_entries(hand: Hand, old: Rules) -> list[UnchangedEntry]:
    """The entries, made under the old rules, that say too little to be scored by the new ones."""
    affected = _affected(old, hand.rules)
    unsure = []
    for seat, entry in hand.entries.items():
        reasons = list(cards_without_suits(entry, hand, old))
        if (entry.has_typed_points and "cards" in affected) or (
            entry.net is not None and "hand" in affected
        ):
            reasons.append("was entered as a number, which stayed as it was")
        if reasons:
            unsure.append(UnchangedEntry(hand, seat, listed(reasons)))
    return unsure


def _affected(old: Rules, new: Rules) -> set[str | None]:
    return {OPTIONS[name].affects for name in new.differences(old)}


def cards_without_suits(entry: Entry, hand: Hand, old: Rules) -> Iterator[str]:
    """Describes the cards that may be a special card, such as queens beside a new Q♠."""
    rules = hand.dealt_rules
    everyones = [card.unmarked for each in hand.entries.values() for card in each.cards]
    # Under rules that already had the special card, a queen with no suit meant an ordinary one.
    missing = [
        card
        for card in rules.special_cards
        if card.suit and card not in old.special_cards and everyones.count(card) < rules.deck_count
    ]
    stand_ins = [card.stands_for for card in entry.as_read if scores_as_card(card, rules)]
    cards = [*entry.cards, *filter(None, stand_ins)]
    for rank in dict.fromkeys(card.rank for card in missing):
        bare = [card for card in cards if card.rank == rank and not card.suit]
        if bare and not any(card.plain for card in cards_in(entry.melded) if card.rank == rank):
            points = score_card(Card(rank), "held", None, rules).points
            if len(bare) == 1:
                article = "an" if rank == 8 else "a"
                yield f"has {article} {bare[0].name} with no suit, which stayed at {points}"
            else:
                yield f"has {len(bare)} {plural(rank)} with no suit, which stayed at {points} each"
