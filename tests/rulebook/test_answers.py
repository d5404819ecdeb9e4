import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rulebook.answers import answer, rulings_about
from scorekeeper.rulebook.search import UNCOVERED, read_phrasings
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules
from tests.helpers.games import CASES

FREEHAND = [
    HouseRule(number, text)
    for number, text in enumerate(
        [
            "The loser does the dishes.",
            "You may swap a joker for the card it stands for.",
            "Jokers are worth 25 at Christmas.",
            "A run needs four cards.",
            "Grandma's rule: no phones at the table.",
            "We reshufle once.",
            "You have to knock before going out.",
        ]
    )
]


def house_rules_for(question, house_rules=FREEHAND):
    return [rule.id for rule in answer(question, Rules(), house_rules).house_rules]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("can I trade for a wild", [1]),
        ("how long is a straight", [3]),
        ("who washes the dishs", [0]),
        ("christm", [2]),
        ("grandma", [4]),
        ("reshuffle", [5]),
        ("how much is a joker", [2]),
        ("can I use my phone", [4]),
        ("what is the rule for a card at the table", []),
        ("stuck with a joker and an ace in a set", []),
        ("can I use two jokers in a run", []),
        ("can I discard a joker", []),
        ("what is four of a kind worth", []),
        ("", []),
    ],
)
def test_a_freehand_rule_comes_first_only_for_its_own_subject(question, expected):
    assert house_rules_for(question) == expected


def test_a_rule_that_only_uses_the_questions_words_comes_after_the_ruling():
    found = answer("how do I go out", Rules(), FREEHAND)
    assert (found.house_rules, found.ruling.id, found.mentions) == ([], "going-out", [FREEHAND[6]])


def test_rules_about_other_things_never_come_before_a_ruling():
    texts = [
        "The loser does the dishes.",
        "No phones at the table.",
        "The winner of the last game picks the music.",
        "Anyone who drops a card puts a coin in the jar.",
        "Grandpa keeps the score and the good chair.",
    ]
    house_rules = [HouseRule(number, text) for number, text in enumerate(texts)]
    questions = read_phrasings(CASES / "practice-questions.toml")
    covered = [question for label, question in questions if label != UNCOVERED]
    assert [question for question in covered if house_rules_for(question, house_rules)] == []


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


def test_a_decision_that_repeats_its_question_answers_it_next_time():
    ours = HouseRule(1, "can spectators give advice? Only to children.")
    assert not answer("can spectators give advice", Rules()).sure
    assert house_rules_for("can spectators give advice", [ours]) == [1]


@settings(max_examples=30)
@given(st.text(max_size=600) | st.text("akq2310shx♠ '", max_size=60))
def test_any_text_can_be_asked_and_be_a_house_rule(text):
    assert set(house_rules_for(text, [*FREEHAND, HouseRule(7, text)])) <= set(range(8))
