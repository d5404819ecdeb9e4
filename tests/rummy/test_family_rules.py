import pytest

from scorekeeper.rulebook.value_table import value_table
from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.entry.fields import read_entry
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import Entry, score, score_alone
from scorekeeper.sync.card_values import card_values
from tests.helpers.family_rules import AS_CARD, DOUBLE, QUEEN, TWOS, melded
from tests.helpers.games import cases


@pytest.mark.parametrize("case", cases("family-rules"), ids=str)
def test_family_case(case):
    rules = choose_rules(case["rules"])
    entry = read_entry(case, rules)
    points = None if open_questions(entry, rules) else score_alone(entry, rules).points
    assert points == case["points"]


@pytest.mark.parametrize(
    ("text", "options", "points"),
    [
        ("9 8 joker", AS_CARD, 24),
        ("9 7 joker", AS_CARD, 24),
        ("A A joker", AS_CARD, 45),
        ("7 8 joker as 6", AS_CARD, 21),
        ("joker as A 2 3", AS_CARD, 6),
        ("joker 8 joker", AS_CARD, None),
        ("Q Q Q joker K K K", AS_CARD, 70),  # a queen or a king, so nobody is asked
        ("JS joker KS", AS_CARD | QUEEN, 60),
        ("QH QD QC joker", AS_CARD | QUEEN, 70),
        ("Q Q joker", AS_CARD | QUEEN, 30),
        ("7 2 9", AS_CARD | TWOS, 24),
        ("3 4 2 as 5", AS_CARD | TWOS, 12),
        ("A 2 3", AS_CARD | TWOS, 19),  # in its own place, a wild two is still a wild two
        ("10 2 Q of spades", QUEEN | TWOS, 65),
        ("joker as 5", {}, 15),
        ("QS QH Q", {"special": "Q 20, QS 40"}, 80),
        ("K K K 9 9 9 9 5", DOUBLE, 107),
        ("K K K 9 9 9 9 single 5", DOUBLE, 71),
        ("7 8 9 9 9 9", DOUBLE, 51),
        ("7 8 9 9 9 9 doubled", DOUBLE, 87),
        ("9 9 9 joker", DOUBLE, 84),
        ("9 9 9 joker", DOUBLE | AS_CARD, 72),
        ("9H 9H 9S 9D", DOUBLE, 36),
        ("A A A A 2 3", DOUBLE, 51),
        ("A A A A doubled 2 3", DOUBLE, 125),
        ("8 8 8 8 9 9 9 9", DOUBLE, 136),
        ("QS Q Q Q", DOUBLE | QUEEN, 140),
        ("10 J Q Q Q Q", QUEEN, 60),
    ],
)
def test_melded_points(text, options, points):
    entry, rules = melded(text, options)
    assert (None if open_questions(entry, rules) else score(entry, rules).points) == points


def test_every_point_has_its_reason():
    entry, rules = melded("7 2 9, QS QH QD QC", AS_CARD | TWOS | QUEEN | DOUBLE, held="joker")
    reasons = [
        (scored.points, scored.reason)
        for scored in score(entry, rules).card_scores
        if scored.unusual
    ]
    assert reasons == [
        (8, "wild two, as the eight"),
        (80, "queen of spades, a special card, doubled in a set of four"),
        *[(20, "ten or face card, doubled in a set of four")] * 3,
        (15, "joker, left in hand"),
    ]
    assert [(meld.points, meld.doubled) for meld in melds_of(entry, rules)] == [
        (24, False),
        (140, True),
    ]


def test_held_cards_are_forgiven_only_when_nobody_is_out():
    entry, rules = melded("K K K", {"nobody_out": "forgive"}, held="Q 4")
    assert score(entry, rules).points == score(entry, Rules(), nobody_out=True).points == 16
    forgiven = score(entry, rules, nobody_out=True)
    assert (forgiven.points, forgiven.forgiven, forgiven.card_scores[-1].points) == (30, 14, 0)
    assert score(Entry(net=-14), rules, nobody_out=True).points == -14


def test_the_tables_of_values_follow_the_options():
    rules = choose_rules(AS_CARD | TWOS | QUEEN | {"held_ace": 20, "jokers": 0})
    shown = value_table(rules)
    assert (shown["Queen of spades"], shown["Ace left in hand"]) == (40, 20)
    assert shown["Wild two left in hand"] == 15
    cards = card_values(rules)["cards"]
    assert (cards["Q♠"], cards["Q"]) == ({"held": 40, "melded": 40}, {"held": 10, "melded": 10})
    assert {"mark": "as A low", "label": "Low ace", "points": 1} in cards["2"]["choices"]
    assert "joker" not in cards
