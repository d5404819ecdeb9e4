"""The table of card values with which a phone adds up cards while it is offline."""

from functools import lru_cache
from typing import Any

from scorekeeper.rummy.cards import ACE, ENDS, JOKER, KING, Card
from scorekeeper.rummy.entry.inference import every_stand_in
from scorekeeper.rummy.entry.questions import stand_in_label
from scorekeeper.rummy.melds import suit_copies
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, ace_gap, score, score_card, scores_as_card


@lru_cache(maxsize=64)
def card_values(rules: Rules) -> dict[str, Any]:
    """Returns the table as JSON data.

    A card that is not in `cards` is worth the same as its rank.
    """
    special = [card for card in rules.special_cards if card.suit]
    cards = [*map(Card, range(JOKER if rules.jokers else ACE, KING + 1)), *special]
    stuck = Entry(held_amount=1)
    return {
        "cards": {card.face: _values(card, rules) for card in cards},
        "special": [card.face for card in special],
        "wild": [card.face for card in cards if rules.is_wild(card)],
        "jokers": rules.jokers,
        "decks": rules.deck_count,
        "suit_copies": suit_copies(rules),
        "fours_double": rules.four_of_a_kind == "double",
        "out_bonus": score(Entry(), rules, went_out=True).bonus,
        "empty_hand_is_out": bool(Entry(held_amount=0).went_out(rules)),
        "out_decides": rules.finish != "highest",
        "forgives": bool(score(stuck, rules, nobody_out=True).forgiven),
    }


def _values(card: Card, rules: Rules) -> dict[str, Any]:
    """Returns a card's points in hand, and its melded points or the choices for them."""
    values: dict[str, Any] = {"held": score_card(card, "held", None, rules).points}
    if scores_as_card(card, rules):
        values["choices"] = [
            _choice(card._replace(stands_for=named), stand_in_label(named), rules)
            for named in every_stand_in(rules)
        ]
    elif card.rank == ACE and ace_gap(rules):
        values["choices"] = [
            _choice(card._replace(end=end), end.capitalize(), rules) for end in ENDS.values()
        ]
    else:
        values["melded"] = score_card(card, "melded", None, rules).points
    return values


def _choice(marked: Card, label: str, rules: Rules) -> dict[str, Any]:
    return {
        "mark": str(marked).removeprefix(f"{marked.face} "),
        "label": label,
        "points": score_card(marked, "melded", marked.end, rules).points,
    }
