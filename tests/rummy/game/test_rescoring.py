"""New rules applied to earlier hands."""

from dataclasses import replace

import pytest

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.game.rescoring import amendment, rescore
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.family_rules import AS_CARD, DOUBLE, QUEEN, TWOS, after
from tests.helpers.games import game_of


def rescore_all(game, options):
    change = amendment(game.rules, choose_rules(options))
    return rescore(game, change, [hand.id for hand in game.hands])


def rescored(text, before, options):
    game = game_of([[(text, "5"), 0]], **before)
    new, unchanged = rescore_all(game, options)
    check_entry(new.hands[0].entries[1], new.hands[0].rules)
    return new.hands[0].scores[1].melded_points, [h.reason for h in unchanged if h.seat == 1]


@pytest.mark.parametrize(
    ("text", "before", "options", "points"),
    [
        ("QS QH QD", {}, QUEEN, 60),
        ("A 2 3", {}, TWOS, 19),
        ("Q K A", {}, {"high_ace": 25}, 45),
        ("7 8 joker", {}, AS_CARD, 24),
        ("7 8 joker as 6", AS_CARD, {}, 30),
        ("7 8 2 as 9", AS_CARD | TWOS, AS_CARD, 17),
        ("9 9 9 9", {}, DOUBLE, 72),
        ("9 9 9 9 single", DOUBLE, DOUBLE | QUEEN, 36),
        ("9 9 9 2 doubled", DOUBLE | TWOS, DOUBLE, 29),
    ],
)
def test_earlier_hands_follow_new_options(text, before, options, points):
    assert rescored(text, before, options) == (points, [])


@pytest.mark.parametrize(
    ("text", "options", "points", "words"),
    [
        ("joker", AS_CARD, 15, "never named"),
        ("Q Q Q Q", QUEEN, 40, "special card"),
        ("6 7 8 9 9 9 9", DOUBLE, 57, "at once"),
    ],
)
def test_an_earlier_hand_is_never_guessed_at(text, options, points, words):
    kept, [reason] = rescored(text, {}, options)
    assert kept == points
    assert words in reason


@pytest.mark.parametrize(
    ("text", "before", "options", "reasons"),
    [
        ("Q Q Q", {}, QUEEN, ["has 3 queens with no suit, which stayed at 10 each"]),
        ("J Q K", {}, QUEEN, ["has a queen with no suit, which stayed at 10"]),
        ("J joker K", AS_CARD, AS_CARD | QUEEN, ["has a queen with no suit, which stayed at 10"]),
        ("QS Q Q", {}, QUEEN, []),
        (
            "QS Q Q",
            {"decks": 2},
            QUEEN | {"decks": 2},
            ["has 2 queens with no suit, which stayed at 10 each"],
        ),
        ("Q Q Q", QUEEN, {"special": "QS 50"}, []),
        ("Q Q Q", {}, {"special": "Q 20"}, []),
    ],
)
def test_a_card_that_may_be_the_new_special_card_is_named(text, before, options, reasons):
    assert rescored(text, before, options)[1] == reasons


def test_cards_that_become_a_four_under_new_rules_are_not_guessed_at():
    before = DOUBLE | {"decks": 2}
    points, [reason] = rescored("9H 9H 9S 9D", before, before | {"duplicate_suits": "yes"})
    assert (points, "at once" in reason) == (36, True)


def test_a_fourth_laid_later_stays_single_when_fours_come_to_count():
    entry, _ = after(["9 9 9", "9 9 9 9"], {})
    assert write_cards(entry.melded) == "9 9 9 9"
    game = game_of([[0, 0]])
    game = replace(game, hands=(game.hands[0].with_entries({1: entry}),))
    assert rescore_all(game, DOUBLE)[0].hands[0].scores[1].points == 36


def test_a_hand_whose_own_wild_rank_contradicts_the_new_rules_keeps_it_and_is_named():
    game = game_of([[("5 6 Q", "9"), 0]], **TWOS)
    own = replace(game.hands[0], rules=choose_rules({"wild": "Q"}))
    new, unchanged = rescore_all(game.with_hand(own), TWOS | QUEEN)
    assert new.hands == (own,)
    assert {each.hand.number for each in unchanged} == {1}
