"""The table of card values in How to play."""

from scorekeeper.rummy.cards import ACE, JOKER, Card, plural
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import scores_as_card, value


def value_table(rules: Rules) -> dict[str, int | None]:
    """What each kind of card is worth. None stands for its own number."""
    high, held = (value(Card(ACE), side, "high", rules).points for side in ("melded", "held"))
    table: dict[str, int | None] = {
        "2 to 9": 5 if rules.values == "5-10-15" else None,
        "10, J, Q, K": 10,
    }
    if high == held:
        table["Ace in a set, above a king, or left in hand"] = high
    else:
        table |= {"Ace in a set or above a king": high, "Ace left in hand": held}
    table["Ace low in a run"] = rules.low_ace
    for card, points in rules.special_cards.items():
        table[(card.name if card.suit else plural(card.rank)).capitalize()] = points
    if rules.jokers:
        table[_wild_label("Joker", Card(JOKER), rules)] = rules.joker_value
    if rules.wild_rank:
        wild = Card(rules.wild_rank)
        table[_wild_label(f"Wild {wild.name}", wild, rules)] = rules.joker_value
    return table


def _wild_label(name: str, card: Card, rules: Rules) -> str:
    return f"{name} left in hand" if scores_as_card(card, rules) else name
