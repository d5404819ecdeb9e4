"""The table of card values in How to play. Every figure in it is asked of `scoring`."""

from scorekeeper.rummy.cards import ACE, JOKER, KING, Card, plural
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_card, scores_as_card


def value_table(rules: Rules) -> dict[str, int | None]:
    """Returns the points of each kind of card. None means that each card scores its own number."""
    ordinary = rules.with_ordinary_cards()
    table: dict[str, int | None] = {}
    for label, points in _rows("2 to 9", Card(9), ordinary).items():
        table[label] = None if points == 9 else points
    table |= _rows("10, J, Q, K", Card(KING), ordinary)
    high, held = (score_card(Card(ACE), side, "high", rules).points for side in ("melded", "held"))
    if high == held:
        table["Ace in a set, above a king, or left in hand"] = high
    else:
        table |= {"Ace in a set or above a king": high, "Ace left in hand": held}
    table["Ace low in a run"] = score_card(Card(ACE), "melded", "low", rules).points
    for card in rules.special_cards:
        table |= _rows((card.name if card.suit else plural(card.rank)).capitalize(), card, rules)
    if rules.jokers:
        table |= _rows("Joker", Card(JOKER), rules)
    if rules.wild_rank:
        wild = Card(rules.wild_rank)
        table |= _rows(f"Wild {wild.name}", wild, rules)
    return table


def _rows(label: str, card: Card, rules: Rules) -> dict[str, int]:
    """Returns one row if the card is worth the same melded and held, and otherwise one for each."""
    melded, held = (score_card(card, side, None, rules).points for side in ("melded", "held"))
    if scores_as_card(card, rules):
        return {f"{label} left in hand": held}
    if melded == held:
        return {label: held}
    return {f"{label} melded": melded, f"{label} left in hand": held}
