"""Choosing options, and refusing values that make no sense."""

import json
from random import Random

import pytest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import choose_rules, rules_from_text
from tests.helpers.family_rules import AS_CARD
from tests.helpers.random_rules import random_rules


@pytest.mark.parametrize(
    ("options", "first", "second"),
    [
        ({"wild": "7", "special": "7H 20"}, "special", "wild"),
        ({"lead_bonus": 50}, "lead_bonus", "target"),
        ({"preset": "polish", "finish": "must-go-out"}, "finish", "hands"),
        ({"preset": "persian"} | AS_CARD, "joker_scores", "jokers_wild"),
        ({"jokers": 0} | AS_CARD, "joker_scores", "jokers"),
    ],
)
def test_a_senseless_combination_names_both_options(options, first, second):
    with pytest.raises(
        InputError, match=f"{OPTIONS[first].label}.*{OPTIONS[second].label}"
    ) as caught:
        choose_rules(options)
    assert caught.value.field == first


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("special", "AS 40", "from 2 to K"),
        ("special", "QS", "then its value"),
        ("special", "QS 101", "from 0 to 100"),
        ("special", "QS 40, Q♠ 50", "twice"),
        ("special", "2 1, 3 1, 4 1, 5 1, 6 1", "up to 4"),
        ("wild", "A", "2 to K"),
        ("high_ace", "101", "from 0 to 100"),
        ("jokers", "5", "0, 1, 2, 3 or 4"),
    ],
)
def test_a_bad_value_is_refused_beside_its_option(name, text, words):
    with pytest.raises(InputError, match=words) as caught:
        choose_rules({name: text})
    assert caught.value.field == name


def test_options_are_read_as_people_type_them():
    rules = choose_rules({"special": "queen of spades: 40; sevens 20", "wild": "Deuces"})
    assert (rules.special, rules.wild) == ("Q♠ 40, 7 20", "2")


def test_persian_rummy_takes_four_and_gives_way_to_a_target():
    with pytest.raises(InputError, match="exactly 4"):
        choose_rules({"preset": "persian"}).check_players(6)
    to_target = choose_rules({"preset": "persian", "target": 500})
    assert (to_target.hands, to_target.lead_bonus, to_target.low_ace) == (None, 0, 15)


def test_any_rules_come_back_from_json_and_from_text():
    for seed in range(200):
        rules = random_rules(Random(seed))
        assert choose_rules(json.loads(json.dumps(rules.as_options()))) == rules
        assert rules_from_text(rules.as_text()) == rules
