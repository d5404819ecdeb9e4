import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rulebook.book import rulings
from scorekeeper.rulebook.search import UNCOVERED, phrasings, trained_search
from scorekeeper.rulebook.words import stem, words
from scorekeeper.rummy.rules import Rules
from tests.helpers.games import cases


def search(question):
    return trained_search().find(question).ids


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
    assert trained_search().find(question).sure
    assert search(question)[0] == search(plainly)[0]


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
        assert name in search(ruling.subject)[:3]


def test_every_ruling_has_phrasings_to_learn_from():
    counts = Counter(label for label, _ in phrasings())
    assert set(counts) == {*rulings(Rules()), UNCOVERED}
    assert min(counts.values()) >= 20


def test_questions_that_players_asked_in_vain_are_answered():
    for case in cases("missed-questions"):
        found = trained_search().find(case["q"])
        assert found.sure and found.ids[0] in case["ids"], case


@pytest.mark.parametrize("case", cases("disputes"), ids=lambda case: case["q"])
def test_a_dispute_gets_its_own_ruling_and_not_a_lookalike(case):
    found = trained_search().find(case["q"])
    assert found.sure
    assert found.ids[0] in case["ids"] if "ids" in case else found.ids[0] != case["not"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("is there a penalty for a false rummy call", "false-call"),
        ("can I draw from both the stock and the discard pile", "both-piles"),
        ("do three pairs count", "pairs"),
        ("can I go out on my first turn", "first-turn-out"),
        ("Ann forgot to discard", "forgot-discard"),
        ("he dropped a card and we all saw it", "exposed-card"),
        ("She took a card from deep in the pile and did not use it", "buried-must-play"),
    ],
)
def test_a_slip_in_play_finds_the_ruling_that_says_what_to_do(question, expected):
    found = trained_search().find(question)
    assert (found.ids[0], found.sure) == (expected, True)


@pytest.mark.parametrize(
    "question",
    [
        "can I discard a joker",
        "is bluffing allowed",
        "how do I shoot the moon",
        "who deals first in cribbage",
        "what are the odds of a false call",
    ],
)
def test_it_is_not_sure_of_what_the_book_does_not_cover(question):
    assert not trained_search().find(question).sure


@given(st.text(max_size=1200) | st.text("akq2310shx♠ '", max_size=60))
def test_any_text_can_be_asked(question):
    assert set(search(question)) <= set(rulings(Rules()))


def test_threads_do_not_disturb_each_other():
    pick = random.Random(1)
    made_up = ["".join(pick.choices("aeilnrst", k=9)) + "ingly" for _ in range(2000)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(stem, made_up))
    stem.cache_clear()
    assert together == list(map(stem, made_up))
