import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.cards import (
    ACE,
    JOKER,
    SUITS,
    Card,
    cards_in,
    read_written_cards,
    write_cards,
)
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.errors import AmbiguousCards, InputError, UnreadableCards
from tests.helpers.games import cases
from tests.helpers.junk import WORDS

LETTERS = str.maketrans("♠♥♣♦", "SHCD")
REFUSALS = {
    "45": (AmbiguousCards, "a 4 and a 5, or a total of 45"),
    "5-9H": (AmbiguousCards, "two cards, or the whole range"),
    "3 7s": (AmbiguousCards, "a 3 and the 7♠, or three sevens"),
    "120": (UnreadableCards, "total field"),
    "11H": (UnreadableCards, "no such rank"),
    "7Z": (UnreadableCards, "no such suit"),
    "K K banana": (UnreadableCards, "“banana”"),
    "105": (AmbiguousCards, "a 10 and a 5, or a total of 105"),
    "-10": (AmbiguousCards, "a 10, or a total of -10"),
    "JK": (AmbiguousCards, "a jack and a king, or a joker"),
    "K x3": (AmbiguousCards, "a joker and a 3, or three kings"),
}

suits = st.sampled_from(["", *SUITS])
cards = st.one_of(
    st.sampled_from([None, Card(5), Card(12, "♠"), Card(ACE), Card(ACE, "", "low")]).map(
        lambda named: Card(JOKER, stands_for=named)
    ),
    st.tuples(st.booleans(), st.booleans()).map(lambda b: Card(12, plain=b[0], doubled=b[1])),
    st.tuples(st.just(ACE), suits, st.sampled_from([None, "low", "high"])).map(lambda c: Card(*c)),
    st.tuples(st.integers(2, 13), suits).map(lambda c: Card(*c)),
)
piles = st.lists(st.lists(cards, min_size=1, max_size=6).map(tuple), max_size=4).map(tuple)


@pytest.mark.parametrize("case", cases("typing"), ids=lambda case: case["text"])
def test_typing_case(case):
    if "error" in case:
        kind, words = REFUSALS[case["text"]]
        with pytest.raises(kind, match=words):
            read_cards(case["text"])
    else:
        assert write_cards([cards_in(read_cards(case["text"]))]).translate(LETTERS) == case["cards"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("AH low", "A♥ low"),
        ("A(high)", "A high"),
        ("a low ace", "A low"),
        ("Q K AH low ace", "Q K A♥ A low"),
        ("ace low ace high", "A low A high"),
        ("ace of hearts low", "A♥ low"),
        ("7 7 7 8 9 10 of hearts", "7 7 7 8♥ 9♥ 10♥"),
        ("K K K Q of hearts", "K K K Q♥"),
        ("3 joker 5 hearts", "3♥ joker 5♥"),
        ("a pair of 7s", "7 7"),
        ("3 K's", "K K K"),
        ("K K K - 5 6 7", "K K K 5 6 7"),
        ("Q-4-8", "Q 4 8"),
        ("AX3", "A joker 3"),
        ("7 7 X 2 3 4", "7 7 joker 2 3 4"),
        ("a joker and a 5", "joker 5"),
        ("a joker 3", "A joker 3"),
        ("K K K\r\n4 5 6,", "K K K, 4 5 6"),
        ("Q K and A", "Q K A"),
        ("a 5 and a king", "5 K"),
        ("three kings and a 5", "K K K 5"),
        ("K K K and a 5", "K K K 5"),
        ("a 5", "A 5"),
        ("one king, two queens", "K, Q Q"),
        ("one seven of hearts", "7♥"),
        ("joker as a five", "joker as 5"),
        ("x as the queen of spades", "joker as Q♠"),
        ("joker as low ace 2 3", "joker as A low 2 3"),
        ("JS joker as QS KS", "J♠ joker as Q♠ K♠"),
        ("joker AS 2S", "joker A♠ 2♠"),
        ("joker as 2s", "joker A♠ 2♠"),
        ("ks as 5", "K♠ A♠ 5"),
        ("QS joker AS high", "Q♠ joker A♠ high"),
        ("qs joker as high", "Q♠ joker A♠ high"),
        ("QS JOKER AS HIGH", "Q♠ joker A♠ high"),
        ("joker AS low 2S 3S", "joker A♠ low 2♠ 3♠"),
        ("joker AS 2 3", "joker A♠ 2 3"),
        ("K X AS K", "K joker A♠ K"),
    ],
)
def test_other_ways_of_typing(text, written):
    assert write_cards(read_cards(text)) == written


@pytest.mark.parametrize(
    "text",
    [
        *("a joker", "3xK", "K x 3", "K×3", "5 - 9", "5..9", "A-K", "−5"),
        *("A king", "a two three", "k k k and a 5", "three kings, a 2", "king queen a two"),
        *("one", "one seven", "three two one", "one three four", "three 7"),
        *("45 35 25", "45, 35", "7 8 9 (24)", "K K K -5", "K K K - 5", "K (3)", "4.5"),
        *("5x10", "3×5", "joker x2", "9H x2", "JOKER AS 5", "joker as a 2 3"),
    ],
)
def test_what_could_mean_two_things_is_never_guessed(text):
    with pytest.raises(AmbiguousCards, match=", or "):
        read_cards(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("K " * 109, "109 cards"),
        ("K" * 1001, "1,000"),
        ("kings", "How many"),
        ("jacks", "How many"),
        ("K low", "an ace"),
        ("30+15", "a sum, not cards"),
        ("45+30=75", "a sum, not cards"),
        ("45+30=70", "The sum is 75"),
        ("3 of 7s", "needs a suit"),
        ("K K the", "needs a card"),
        ("pair 5 7s", "“pair” is not a card"),
        ("two pair of kings", "not the pairs"),
        ("joker of hearts", "no suit"),
        ("K K K that", "“that” is not a card"),
        ("K at 10", "“at” is not a card"),
        ("joker as joker", "Name one card"),
        ("Q K joker as high", "Only an ace can be high"),
    ],
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_cards(text)


@given(piles)
def test_written_cards_read_back_the_same(pile):
    assert read_written_cards(write_cards(pile)) == pile
    only_single_cards = pile and all(len(group) == 1 for group in pile)
    assert read_cards(write_cards(pile)) == ((cards_in(pile),) if only_single_cards else pile)


words = st.sampled_from([*WORDS.split(), "as", "one", "the", "doubled", "plain", "+", "×"])


@given(
    st.text()
    | st.lists(words | st.just(" ")).map("".join)
    | st.lists(words, max_size=5).map(" ".join)
)
def test_any_text_is_refused_or_gives_cards_that_read_back(text):
    pile = ()
    with contextlib.suppress(InputError):
        pile = read_cards(text)
    assert read_cards(write_cards(pile)) == pile


@pytest.mark.parametrize(
    ("typed", "written"),
    [("joker-as-ac", "joker A♠ A♣"), ("X-AS-2S", "joker A♠ 2♠"), ("joker and A A", "joker A A")],
)
def test_an_ace_that_can_be_no_english_word_is_read(typed, written):
    assert write_cards(read_cards(typed)) == written
