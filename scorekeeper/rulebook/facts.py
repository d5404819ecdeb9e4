"""The placeholders and conditions that a ruling's text can use, so that it hard-codes no number."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.rummy.cards import (
    RANK_NAMES,
    RANKS,
    Card,
    cards_in,
    plural,
    read_written_cards,
    written_card,
)
from scorekeeper.rummy.melds import SHORTEST, largest_set
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.options import OPTIONS, value_cards
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import Entry, Side, score, score_melded
from scorekeeper.rummy.text import count_of, listed

Facts = Mapping[str, object]

_COMMON_LOW_ACES = (1, 5, 15)


@dataclass(frozen=True)
class _Points:
    """Lets a text score cards, as in `{worth[A low 2 3]}`."""

    side: Side
    rules: Rules

    def __getitem__(self, written: str | int) -> int:
        pile = read_written_cards(str(written))
        if self.side == "held":
            return -score(Entry(held=pile), self.rules).points
        return sum(scored.points for scored in score_melded(cards_in(pile), self.rules))


def facts_of(rules: Rules) -> Facts:
    """The value of each placeholder, and of each name in a condition."""
    worth, cost = _Points("melded", rules), _Points("held", rules)
    other_low_aces = [str(points) for points in _COMMON_LOW_ACES if points != rules.low_ace]
    exceptions = [_naming(card, rules) for card in rules.special_cards]
    wild_ranks = plural(rules.wild_rank) if rules.wild_rank else ""
    if wild_ranks:
        exceptions.append(f"wild {wild_ranks}")
    return rules.as_options() | {
        "worth": worth,
        "cost": cost,
        "ordinary": _Points("melded", rules.with_ordinary_cards()),
        "example_score": worth["K K K"] - cost["4 9"],
        "melded_aces_alike": worth["A"] == worth["A low"],
        "held_ace_alike": worth["A"] == cost["A"],
        "held_costs": _held_costs(worth, cost),
        "other_low_aces": listed(other_low_aces, "or"),
        "has_wild_cards": rules.has_wild_cards,
        "wild_card": "wild card" if rules.wild else "joker",
        "wild_ranks": wild_ranks,
        "special_values": _special_values(rules),
        "special_queens": any(RANKS[card.rank] == "Q" for card in rules.special_cards),
        "exceptions": listed(exceptions) if exceptions else "",
        "all_hands": count_of(rules.hands or 0, "hand"),
        "dealt": count_of(rules.deal or 0, "card"),
        "jokers_a_deck": count_of(rules.jokers, "joker"),
        "three_jokers": rules.jokers * rules.deck_count >= SHORTEST,
        "deck_count": rules.deck_count,
        "card_count": rules.card_count,
        "largest_set": RANK_NAMES[largest_set(rules)],
        "variant": rules.variant,
        "standard": Rules(),
        "two_players": Rules().for_players(2),
        "more_players": Rules().for_players(3),
        "polish": choose_rules({"preset": "polish"}),
        "persian": choose_rules({"preset": "persian"}),
    }


def holds(condition: str, facts: Facts) -> bool:
    """Whether all of a condition is true, such as `call=stop, jokers, no hands`."""
    return all(_holds(term, facts) for term in condition.split(", "))


def _holds(term: str, facts: Facts) -> bool:
    if term.startswith("no "):
        return not _holds(term.removeprefix("no "), facts)
    name, _, wanted = term.partition("=")
    if wanted:
        return form_value(facts[name]) == wanted
    if name in OPTIONS and OPTIONS[name].default is None:
        return facts[name] is not None  # Such an option is set even when it is 0.
    return bool(facts[name])


def _held_costs(worth: _Points, cost: _Points) -> str:
    """Returns a phrase such as "an ace costs 20", for the cards with their own value in hand."""
    held = [card.example for card in value_cards(cost.rules).values() if card.held]
    phrases = [
        f"{'an' if card in ('A', '8') else 'a'} {written_card(card).name} costs {cost[card]}"
        for card in held
        if cost[card] != worth[card]
    ]
    return listed(phrases)


def _special_values(rules: Rules) -> str:
    """Returns a phrase such as "the queen of spades is worth 40 and sevens are worth 20"."""
    suited_first = sorted(rules.special_cards.items(), key=lambda item: not item[0].suit)
    phrases = [
        f"{_naming(card, rules)} {'is' if card.suit else 'are'} worth {points}"
        for card, points in suited_first
    ]
    return listed(phrases) if phrases else ""


def _naming(special: Card, rules: Rules) -> str:
    if special.suit:
        return f"the {special.name}"
    if any(card.suit and card.rank == special.rank for card in rules.special_cards):
        return f"the other {plural(special.rank)}"
    return plural(special.rank)
