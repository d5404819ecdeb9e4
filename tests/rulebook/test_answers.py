import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rulebook.answers import answer, rulings_about
from scorekeeper.rummy.records.table_contents import HouseRule, read_question
from scorekeeper.rummy.rules import Rules
from tests.helpers.games import CASES

EXAMPLES = [
    case
    for name in ("house-rules.json", "more-house-rules.json")
    for case in json.loads((CASES / name).read_text("utf-8"))
]
TABLE = [HouseRule(number, case["rule"]) for number, case in enumerate(EXAMPLES)]


def in_full(question, house_rules):
    found = answer(question, Rules(), house_rules)
    in_its_place = [found.ruling.house_rule] if found.ruling and found.ruling.house_rule else []
    return [*found.decisions, *in_its_place, *found.house_rules]


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["rule"])
def test_a_house_rule_is_shown_for_its_words_or_subject_and_hides_no_other_ruling(case):
    ours = HouseRule(1, case["rule"], case.get("replaces"))
    for question in case["shown"]:
        assert in_full(question, [ours]) == [ours], question
    for question in case.get("not_shown", []):
        assert in_full(question, [ours]) == [], question
    for question, name in case.get("book", {}).items():
        ruling = answer(question, Rules(), [ours]).ruling
        assert (ruling.id, ruling.house_rule) == (name, None), question


def test_the_rule_with_most_in_common_comes_first():
    found = answer("are jokers worth more at christmas", Rules(), TABLE)
    assert found.house_rules[0].text == "Jokers are worth 25 at Christmas."


@pytest.mark.parametrize(
    ("text", "ruling"),
    [
        ("When the deck runs out we shuffle the discards", "empty-stock"),
        ("The queen of spades is 40", "queen-of-spades"),
        ("You need 30 points for your first meld.", "first-meld"),
        ("If you hold the real card you may take the joker.", "joker-swap"),
        ("Twos are wild.", "wild-cards"),
        ("Grandma may take back one discard a game.", "take-back"),
        ("You must have a meld of your own before you lay off.", "lay-off-first"),
        ("Aces are always 15.", "ace-value"),
    ],
)
def test_a_freehand_rule_is_offered_the_ruling_that_it_replaces(text, ruling):
    assert rulings_about(text).ids[0] == ruling


def test_a_rule_that_replaces_a_ruling_is_given_once_in_its_place():
    ours = HouseRule(1, "When the deck runs out we shuffle the discards.", "empty-stock")
    found = answer("deck ran out do we shuffle the discards", Rules(), [ours])
    assert (found.house_rules, found.ruling.house_rule) == ([], ours)


@pytest.mark.parametrize(
    "question", ["can spectators give advice", "can I do that", "who can call rummy", "why", "???"]
)
def test_a_decision_is_the_first_answer_to_its_own_question(question):
    ours = HouseRule(99, "Only on Sundays.", question=question)
    for asked in (question, f" {question.upper()} "):
        found = answer(asked, Rules(), [ours, *TABLE])
        assert found.sure and found.decisions == [ours]
        assert found.ruling == answer(asked, Rules()).ruling


def test_a_decision_is_found_by_other_wordings_of_its_question():
    ours = HouseRule(1, "Only to children.", question="Can spectators give advice?")
    assert answer("can spectators give advice", Rules(), [ours]).decisions == [ours]
    assert in_full("is advice allowed", [ours]) == [ours]
    assert in_full("what is a run", [ours]) == []


def test_a_rule_whose_text_begins_with_the_question_answers_it():
    ours = HouseRule(1, "can I do that? Only to children.")
    assert answer("Can I do that?", Rules(), [ours]).decisions == [ours]


@settings(max_examples=30)
@given(st.text(max_size=600) | st.text("akq2310shx♠ '", max_size=60))
def test_any_question_that_can_be_stored_finds_its_decision(text):
    ours = HouseRule(99, "Never.", question=read_question(text))
    assert (ours in in_full(text, [*TABLE[:5], ours])) or not ours.question
