"""The pictured cards on the Our card values screen. Their wording is declared with each option."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Card, Group, cards_in, plural, read_written_cards
from scorekeeper.rummy.options import ValueCard, value_cards
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import score_card
from scorekeeper.rummy.text import format_points

from ..forms.our_values import SPECIAL_KEYS

_TENS = ValueCard("10 to King", "each", picture="10♥ K♣", example="10 K")


class PicturedCard(NamedTuple):
    key: str  # This is the name of its option, or "tens", or one of SPECIAL_KEYS.
    title: str
    note: str
    figure: str
    picture: Group
    changed: bool = False  # The table has changed it from what the variant says.
    held: bool = False
    special: Card | None = None


def pictured_cards(rules: Rules) -> list[PicturedCard]:
    changed = rules.differences(choose_rules({"preset": rules.preset}))
    declared = list(value_cards(rules).items())
    declared.insert(1, ("tens", _TENS))  # They have no option, but belong after 2 to 9.
    cards = [_from_declaration(key, card, rules, key in changed) for key, card in declared]
    for key, (card, points) in zip(SPECIAL_KEYS, rules.special_cards.items(), strict=False):
        title, note = (card.name, "") if card.suit else (plural(card.rank), "any suit")
        picture = (Card(card.rank, card.suit or "♣"),)
        cards.append(
            PicturedCard(key, title.capitalize(), note, str(points), picture, True, special=card)
        )
    if rules.wild_rank:
        wild = Card(rules.wild_rank, "♦")
        title, figure = f"Wild {rules.wild}s", str(_points(wild, rules))
        cards.append(PicturedCard("wild", title, "like jokers", figure, (wild,), "wild" in changed))
    return cards


def _from_declaration(key: str, card: ValueCard, rules: Rules, changed: bool) -> PicturedCard:
    # Special cards and the wild rank have pictures of their own, so the example is neither.
    ordinary = rules.with_ordinary_cards()
    points = [
        _points(each, ordinary, card.held) for each in cards_in(read_written_cards(card.example))
    ]
    figure = "–".join(dict.fromkeys(map(format_points, points)))
    note = card.note if isinstance(card.note, str) else card.note(rules)
    picture = cards_in(read_written_cards(card.picture))
    return PicturedCard(key, card.title, note, figure, picture, changed, card.held)


def _points(card: Card, rules: Rules, held: bool = False) -> int:
    if held:
        return -score_card(card, "held", None, rules).points
    return score_card(card, "melded", card.end, rules).points
