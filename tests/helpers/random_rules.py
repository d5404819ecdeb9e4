"""Seeded rules that a table could choose, drawn from the options' own declarations."""

from random import Random

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.variants import VARIANTS

SPECIAL_CARDS = ("QS 40", "7 20", "QS 50, 7 20", "JD 0, 5 25, QS 40, QH 30", "2C 100, K 3")
NEEDS = {"lead_bonus": {"hands": 2}}  # These options make sense only beside another.


def random_options(random: Random, players: int = 4) -> dict[str, str]:
    """Form fields for a variant with about a third of its options changed."""
    while True:
        options = {"preset": random.choice(list(VARIANTS))}
        for name, option in OPTIONS.items():
            if random.random() < 1 / 3:
                values = list(option.choices or option.span or SPECIAL_CARDS)
                options[name] = form_value(random.choice(values))
        try:
            choose_rules(options).check_players(players)
        except InputError:
            continue
        return options


def random_rules(random: Random, players: int = 4) -> Rules:
    return choose_rules(random_options(random, players))
