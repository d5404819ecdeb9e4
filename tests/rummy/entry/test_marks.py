"""Saved cards keep their reading when an entry is added to or corrected."""

from random import Random

import pytest

from scorekeeper.rummy.entry.fields import read_entry, write_as_read, write_entry
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.scoring import score
from tests.helpers.family_rules import AS_CARD, DOUBLE, after, melded
from tests.helpers.random_rules import random_rules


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


def test_cards_that_could_not_be_read_back_are_refused():
    with pytest.raises(InputError, match="Written out"):
        melded("x as 5 " * 100, AS_CARD)
