import json
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rulebook.value_table import value_table
from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.breakdown import melds_of
from scorekeeper.rummy.entry.fields import read_entry, read_final_entry, write_as_read, write_entry
from scorekeeper.rummy.entry.questions import open_questions, questions
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.rescoring import rescore
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules, rules_from_text
from scorekeeper.rummy.scoring import Entry, score, score_alone
from scorekeeper.sync.card_values import card_values
from tests.helpers.games import cases, game_of
from tests.helpers.random_rules import random_rules

AS_CARD = {"joker_scores": "as-card"}
DOUBLE = {"four_of_a_kind": "double"}
QUEEN = {"special": "QS 40"}
TWOS = {"wild": "2"}


def melded(text, options, **typed):
    rules = choose_rules(options)
    return read_entry({"melded": text, **typed}, rules), rules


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


@pytest.mark.parametrize(
    ("text", "options", "field", "totals"),
    [
        ("K K K A", {"high_ace": 1, "low_ace": 5}, "ace-0", {"low": 35, "high": 31}),
        ("5 5 5 joker 7 8 9", AS_CARD, "wild-3", {"5": 44, "6": 45}),
        ("joker as A", AS_CARD, "wild-0", {"A low": 1, "A high": 15}),
        ("QH QD joker", AS_CARD | QUEEN, "wild-2", {"Q♠": 60, "Q": 30}),
        ("6 7 8 9 9 9 9", DOUBLE, "four-6", {"doubled": 93, "single": 57}),
        ("9 joker joker joker", DOUBLE, "four-3", {"doubled": 108, "single": 54}),
        ("Q Q Q Q", QUEEN, "special-3", {"yes": 70, "no": 40}),
        ("5 5 5, Q Q Q Q", QUEEN | DOUBLE, "special-6", {"yes": 155, "no": 95}),
        ("Q Q Q Q", {"special": "QS 40, QH 20"}, "special-3", {"yes": 80, "no": 40}),
    ],
)
def test_what_the_cards_do_not_show_is_asked(text, options, field, totals):
    entry, rules = melded(text, options)
    [question] = open_questions(entry, rules)
    assert (question.field, {choice.key for choice in question.choices}) == (field, set(totals))
    with pytest.raises(InputError, match="The cards do not show"):
        read_final_entry({"melded": text}, rules)
    for choice in question.choices:
        by_form = read_final_entry({"melded": text, field: choice.key}, rules)
        assert by_form == read_final_entry({"melded": choice.melded}, rules)
        assert score(by_form, rules).points == totals[choice.key]


def test_what_was_read_can_be_changed():
    entry, rules = melded("7H 8H joker, K K K K", AS_CARD | DOUBLE)
    wild, four = questions(entry, rules)
    assert (wild.chosen.label, wild.chosen.points, len(wild.choices)) == ("9♥", 9, 14)
    assert (four.chosen.points, four.choices[1].melded) == (80, "7♥ 8♥ joker, K K K K single")


def test_a_table_without_these_options_is_asked_nothing_new():
    assert questions(*melded("6 7 8 9 9 9 9, Q Q Q Q, joker", {})) == []


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("7 as 5", AS_CARD, "The seven is not wild"),
        ("5 6 7 8 doubled", DOUBLE, "Only a set of four"),
        ("9 9 9 9 doubled 9 doubled", DOUBLE, "Only a set of four"),
        ("9, 9, 9, 9", DOUBLE, "at once, or one by one"),
        ("joker as 2s 3s", AS_CARD, "the ace of spades and another card, or"),
    ],
)
def test_marks_that_cannot_be_right_are_refused(text, options, words):
    with pytest.raises(InputError, match=words):
        melded(text, options)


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


def after(texts, options, playing=True):
    """The entry after each text in turn has replaced the one before."""
    rules, entry = choose_rules(options), None
    for text in texts:
        entry = read_final_entry({"melded": text, "playing": "y" if playing else ""}, rules, entry)
        check_entry(entry, rules)
    return entry, rules


@pytest.mark.parametrize("playing", [True, False])
@pytest.mark.parametrize(
    ("texts", "options", "points"),
    [
        (["J Q K A", "J Q K A 2 3"], {"preset": "polish"}, 50),
        (["J Q K A", "2 3 J Q K A"], {}, 50),
        (["5 5 6 J Q K A", "5 5 5 J Q K A 2 3"], {}, 65),
        (["J Q K A", "J Q K A 2 3", "J Q K A 2 3 4"], {}, 54),
        (["3 2 A", "3 2 A A A A"], {}, 51),
        (["A A A", "A A A 2 3"], {}, 50),
        (["5 6 7 joker", "5 6 7 joker K K"], AS_CARD, 46),
        (["9 9 9 9", "9 9 9 9 10 J"], DOUBLE, 92),
        (["A 2 3", "A A A"], {}, 45),
    ],
)
def test_adding_cards_keeps_what_was_saved(texts, options, points, playing):
    entry, rules = after(texts, options, playing)
    assert score(entry, rules).points == points
    assert score(read_entry(write_entry(entry), rules), rules).points == points


@pytest.mark.parametrize(
    ("texts", "playing", "points"),
    [
        (["9 9 9", "9 9 9 9"], True, 36),
        (["9 9 9", "9 9 9 9", "9 9 9 9 5"], True, 41),
        (["9", "9 9 9 9"], True, 36),
        (["7 8 9", "7 8 9 9 9 9 9"], True, 96),
        (["9 9 9", "9 9 9 9 doubled"], True, 72),
        (["9 9 9", "9 9 9 9"], False, 72),
        (["9 9 9, 9", "9 9 9 9"], False, 72),
        (["9 9 9, 9", "9 9 9 9 5"], False, 41),
        (["9 9 9 9", "9 9 9, 9"], False, 36),
    ],
)
def test_the_turns_decide_a_four(texts, playing, points):
    entry, rules = after(texts, DOUBLE, playing)
    assert score(entry, rules).points == points


def test_a_correction_can_take_a_mark_back():
    entry, rules = after(["A high", "A 2 3"], {}, playing=False)
    assert score(entry, rules).points == 6


def test_no_added_card_changes_the_points_of_an_earlier_one():
    for seed in range(150):
        random = Random(seed)
        rules = random_rules(random)
        faces = ["A", "A", "2", "3", "Q", "K", "K", rules.wild or "9"] + ["joker"] * rules.jokers
        words, saved = [], None
        for _ in range(5):
            words += random.choices(faces, k=random.choice([1, 1, 2, 3]))
            typed = {"melded": " ".join(words), "playing": "y"}
            entry = read_entry(typed, rules, saved)
            while asked := open_questions(entry, rules):
                typed["melded"] = random.choice(asked[0].choices).melded
                entry = read_entry(typed, rules, saved)
            check_entry(entry, rules)
            points = [scored.points for scored in score(entry, rules).card_scores]
            before = [scored.points for scored in score(saved, rules).card_scores] if saved else []
            assert points[: len(before)] == before, f"seed {seed}"
            marked = read_entry({"melded": write_as_read(entry)}, rules)
            assert [scored.points for scored in score(marked, rules).card_scores] == points, (
                f"seed {seed}"
            )
            words, saved = [card.face for card in entry.cards], entry


def rescored(text, before, options):
    game = game_of([[(text, "5"), 0]], **before)
    new, unchanged = rescore(game, choose_rules(options))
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


def test_cards_that_become_a_four_under_new_rules_are_not_guessed_at():
    before = DOUBLE | {"decks": 2}
    points, [reason] = rescored("9H 9H 9S 9D", before, before | {"duplicate_suits": "yes"})
    assert (points, "at once" in reason) == (36, True)


def test_a_fourth_laid_later_stays_single_when_fours_come_to_count():
    entry, _ = after(["9 9 9", "9 9 9 9"], {})
    assert write_cards(entry.melded) == "9 9 9 9"
    game = game_of([[0, 0]])
    game = replace(game, hands=(game.hands[0].with_entries({1: entry}),))
    assert rescore(game, choose_rules(DOUBLE))[0].hands[0].scores[1].points == 36


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"net": 5}, "points twice"),
        ({"aces": ("low",)}, "each melded ace"),
        ({"wilds": ((0, "5"),)}, "not wild"),
        ({"wilds": ((2, "banana"),)}, "not wild"),
        ({"wilds": ()}, "never named"),
        ({"fours": ((3, True),)}, "not a set of four"),
        ({"fours": ((40, True),)}, "not a set of four"),
        ({"held_amount": 20, "held_sum": "10+5"}, "sum"),
    ],
)
def test_an_entry_from_a_file_is_checked(change, words):
    entry, rules = melded("7 8 joker, 5", AS_CARD | DOUBLE)
    check_entry(entry, rules)
    with pytest.raises(InputError, match=words):
        check_entry(replace(entry, **change), rules)


def test_cards_that_could_not_be_read_back_are_refused():
    with pytest.raises(InputError, match="Written out"):
        melded("x as 5 " * 100, AS_CARD)


def test_cards_that_are_a_four_only_with_two_decks_can_be_stored_with_one():
    rules = choose_rules(DOUBLE | {"duplicate_suits": "yes"})
    entry = read_final_entry({"melded": "9S 9S 9H 9D"}, rules.for_players(2))
    check_entry(entry, rules)
    with pytest.raises(InputError, match="laid at once"):
        check_entry(entry, rules.for_players(5))
