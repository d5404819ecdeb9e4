import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rulebook.book import rulings
from scorekeeper.rulebook.search import search, search_notes
from scorekeeper.rulebook.words import stem, words
from scorekeeper.rummy.rules import PRESETS, Rules, choose_rules

NOTES = [
    "The loser does the dishes.",
    "You may swap a joker for the card it stands for.",
    "Jokers are worth 25 at Christmas.",
    "A run needs four cards.",
    "Grandma's rule: no phones at the table.",
    "We reshufle once.",
    "You have to knock before going out.",
]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("stuck with an ace is it 1 or 15", "ace-in-hand"),
        ("we both yelled rummy", "call-tie"),
        ("deck ran out do we reshuffle", "empty-stock"),
        ("can i add a 2 to Q K A", "wrap"),
    ],
)
def test_the_classic_disputes_come_first(question, expected):
    assert search(question)[0] == expected


@pytest.mark.parametrize(
    ("question", "plainly"),
    [
        ("how much is a jokre worht", "how much is a joker worth"),
        ("do we reshuf", "do we reshuffle"),
        ("is ka2 ok", "is king ace two ok"),
        ("two wilds in a book", "2 jokers in a set"),
        ("can Mum play off my straight", "can someone lay off my run"),
    ],
)
def test_typos_unfinished_words_notation_and_slang_read_as_plain_words(question, plainly):
    assert search(question) == search(plainly) != []


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("add a 2 to Q K A", "add a 2 to queen king ace"),
        ("a 2 3", "ace 2 3"),
        ("7H 7s 7♠", "7 hearts 7 7 spades"),
        ("AS 2S as well", "ace spades 2 spades as well"),
        ("8910 or 525", "8 9 10 or 525"),
        ("ask a jack", "ask a jack"),
    ],
)
def test_notation_is_told_from_ordinary_words(typed, spelled):
    assert words(typed) == spelled.split()


def test_particular_scores_stand_for_their_situation():
    assert search("I have 565 and she has 565")[0] == "tie"
    assert search("I have 565 and she has 570")[0] == "several-over"


@pytest.mark.parametrize(
    "question", ["", "  ", "?!", "the", "asdfgh", "what's for dinner", "where is the bathroom"]
)
def test_nothing_fits_a_question_about_something_else(question):
    assert search(question) == []


def test_a_ruling_is_found_by_its_subject():
    for name, ruling in rulings(Rules()).items():
        assert name in search(ruling.subject, limit=3)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_result_is_in_the_book_and_within_the_limit(preset):
    found = search("joker", limit=2)
    assert len(found) == 2
    assert set(found) <= set(rulings(choose_rules({"preset": preset})))


@given(st.text(max_size=1200) | st.text("akq2310shx♠ '", max_size=60))
def test_any_text_can_be_asked(question):
    assert set(search(question)) <= set(rulings(Rules()))
    assert set(search_notes(question, [question, *NOTES])) <= set(range(len(NOTES) + 1))


def test_threads_do_not_disturb_each_other():
    pick = random.Random(1)
    made_up = ["".join(pick.choices("aeilnrst", k=9)) + "ingly" for _ in range(2000)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(stem, made_up))
    stem.cache_clear()
    assert together == list(map(stem, made_up))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("can I trade for a wild", [1, 2]),
        ("how long is a straight", [3]),
        ("who washes the dishs", [0]),
        ("christm", [2]),
        ("grandma", [4]),
        ("reshuffle", [5]),
        ("how do I go out", [6]),
        ("what is the rule for a card at the table", []),
        ("stuck with a joker and an ace in a set", []),
        ("", []),
    ],
)
def test_notes_fit_on_telling_words_only(question, expected):
    assert search_notes(question, NOTES) == expected
