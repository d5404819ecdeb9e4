"""What a ruling's text may ask about a table's rules, so that it never types a number."""

from dataclasses import dataclass

from ..rummy.cards import RANK_NAMES, cards_in, read_written
from ..rummy.melds import largest_set
from ..rummy.rules import MIN_PLAYERS, OPTIONS, Rules, choose_rules, form_value
from ..rummy.scoring import HIGH_ACE, Side, value
from ..rummy.text import count_of, listed

_POLISH = choose_rules({"preset": "polish"})


@dataclass(frozen=True)
class _Points:
    """Lets a text score cards, as in `{worth[A low 2 3]}`."""

    side: Side
    rules: Rules

    def __getitem__(self, written: str | int) -> int:
        cards = cards_in(read_written(str(written)))
        return sum(value(card, self.side, card.mark, self.rules).points for card in cards)


def facts(rules: Rules) -> dict[str, object]:
    """The value of each placeholder."""
    return vars(rules) | {
        "worth": _Points("melded", rules),
        "cost": _Points("held", rules),
        "example_score": _Points("melded", rules)["K K K"] - _Points("held", rules)["4 9"],
        "high_ace": HIGH_ACE,
        "other_low_aces": listed(
            (str(points) for points in OPTIONS["low_ace"].choices if points != rules.low_ace), "or"
        ),
        "all_hands": count_of(rules.hands or 0, "hand"),
        "dealt": count_of(rules.deal or 0, "card"),
        "jokers_a_deck": count_of(rules.jokers, "joker"),
        "card_count": rules.card_count,
        "largest_set": RANK_NAMES[largest_set(rules)],
        "variant": rules.variant,
        "min_players": MIN_PLAYERS,
        "standard": Rules(),
        "two_players": Rules().for_players(2),
        "more_players": Rules().for_players(3),
        "polish": _POLISH,
    }


def holds(condition: str, rules: Rules) -> bool:
    """Whether all of a condition is true, such as `call=stop, jokers, no hands`."""
    return all(_holds(term, rules) for term in condition.split(", "))


def _holds(term: str, rules: Rules) -> bool:
    if term.startswith("no "):
        return not _holds(term.removeprefix("no "), rules)
    name, _, wanted = term.partition("=")
    actual = getattr(rules, name)
    return form_value(actual) == wanted if wanted else bool(actual)
