import random
import re

import pytest

from scorekeeper.rulebook.book import lesson, rulings
from scorekeeper.rummy.cards import JOKER, cards_in
from scorekeeper.rummy.melds import readings_in_order
from scorekeeper.rummy.rules import OPTIONS, PRESETS, choose_rules

# Each id is a permanent address.
IDS = """objective players decks deal dealer turn-order must-meld first-meld card-values ace-value
ace-in-hand ace-set ace-lay-off ace-high wrap queen-of-spades wild-cards joker-value joker-low-ace
joker-swap joker-fixed joker-count joker-duplicate set set-same-suit run rearrange lay-off
lay-off-points lay-off-first lay-off-choice top-discard buried-card buried-must-play whole-pile
discard-same view-discards call-rummy call-deadline call-tie call-next-turn call-last-discard
call-stop going-out floating floating-score after-out out-bonus empty-stock nobody-out hand-score
negative reach-target several-over tie partners polish illegal-play misdeal"""
VALUES = {
    name: list(option.choices) or [option.span[0], option.span[-1]]
    for name, option in OPTIONS.items()
}


def book(**chosen):
    return rulings(choose_rules(chosen))


def taught(**chosen):
    return [ruling.id for _, section in lesson(choose_rules(chosen)) for ruling in section]


def tables(preset):
    """The preset alone, with each option value, and with seeded mixtures of them."""
    pick = random.Random(preset)
    changes = [{}, *({name: value} for name in VALUES for value in VALUES[name])]
    for _ in range(20):
        names = set(pick.sample(list(VALUES), 8)) - {pick.choice(["target", "hands"])}
        changes.append({name: pick.choice(VALUES[name]) for name in VALUES if name in names})
    for change in changes:
        rules = choose_rules({"preset": preset} | change)
        yield from (rules, rules.for_players(3))


def test_every_ruling_is_there():
    assert sorted(book()) == sorted(IDS.split())


@pytest.mark.parametrize("preset", PRESETS)
def test_every_ruling_reads_as_finished_text_at_every_table(preset):
    for rules in tables(preset):
        for ruling in rulings(rules).values():
            text = " | ".join([ruling.headline, ruling.answer, ruling.caption, ruling.others])
            assert not re.search(r"[{}]|None|\b0 (hand|card|joker)|\b1 \w+s\b", text), text
            assert not re.match(r"(Yes|No)\b", ruling.headline)
            assert ruling.subject and ruling.headline and ruling.answer.endswith(".")
            assert ruling.picture or not ruling.caption
            assert set(ruling.options) <= set(OPTIONS)
            assert rules.jokers or JOKER not in [card.rank for card in cards_in(ruling.picture)]


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_changes_a_ruling_that_names_it(name):
    first, last = book(**{name: VALUES[name][0]}), book(**{name: VALUES[name][-1]})
    assert any(
        name in ruling.options and ruling.headline != last[ruling.id].headline
        for ruling in first.values()
    )


@pytest.mark.parametrize(
    ("chosen", "name", "expected"),
    [
        ({}, "ace-value", "The low run scores 6, and the high one 35"),
        ({"preset": "5-10-15"}, "ace-value", "The low run scores 15,"),
        ({"preset": "5-10-15"}, "ace-lay-off", "is low, and scores 5"),
        ({"low_ace": 15}, "ace-value", "Every ace is worth 15"),
        ({"low_ace": 15}, "ace-value", "as 1 or 5"),
        ({"low_ace": 5}, "ace-in-hand", "costs 15"),
        ({"joker_value": 40}, "joker-low-ace", "Worth 45"),
        ({"joker_value": 40}, "card-values", "A joker is 40"),
        ({}, "hand-score", "30 − 13 = 17"),
        ({"values": "5-10-15"}, "hand-score", "30 − 10 = 20"),
        ({"target": 750}, "reach-target", "on 750 or more"),
        ({"hands": 3}, "reach-target", "ends after 3 hands"),
        ({"out_bonus": 35}, "out-bonus", "bonus of 35"),
        ({"decks": 2, "jokers": 1}, "decks", "106 cards"),
        ({"deal": 9}, "deal", "Deal 9 cards"),
        ({"duplicate_suits": True, "decks": 2}, "set", "grow to eight"),
        ({"duplicate_suits": True, "decks": 1}, "set", "three or four"),
    ],
)
def test_numbers_follow_the_options(chosen, name, expected):
    assert expected in repr(book(**chosen)[name])


def test_suggestions_say_that_no_rule_is_behind_them():
    for jokers in (0, 2):
        found = [ruling for ruling in book(jokers=jokers).values() if ruling.suggestion]
        assert {r.id for r in found} == {"joker-low-ace", "joker-count", "illegal-play", "misdeal"}
        assert all("No published rule" in r.answer and "suggest" in r.answer for r in found)


@pytest.mark.parametrize("chosen", [{}, {"wrap": True, "duplicate_suits": True}])
def test_pictured_melds_are_legal_unless_the_caption_says_not(chosen):
    rules = choose_rules(chosen)
    for ruling in rulings(rules).values():
        for group in ruling.picture:
            if len(group) >= 3 and ruling.id != "buried-card":  # that one shows the discards
                legal = bool(readings_in_order(group, rules))
                assert legal != ruling.caption.startswith("Not a"), ruling.id


def test_the_lesson_teaches_only_what_the_table_plays():
    assert {"call-rummy", "wild-cards", "reach-target"} <= set(taught())
    assert not {"call-stop", "floating", "out-bonus"} & set(taught())
    assert not {"call-rummy", "wild-cards", "reach-target"} & set(taught(preset="polish"))
    changed = taught(call="stop", going_out="floating", out_bonus=25)
    assert {"call-stop", "floating", "out-bonus"} <= set(changed)


def test_the_longest_lesson_is_still_short():
    assert len(taught(going_out="floating", out_bonus=25)) <= 22
