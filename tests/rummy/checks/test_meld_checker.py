from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.cards import ACE, JOKER, SUITS, Card, cards_in, write_cards
from scorekeeper.rummy.checks.meld_checker import check_lay_off, check_meld
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.melds import rank_at
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.games import cases
from tests.helpers.random_rules import random_rules

DECK = [Card(JOKER), *(Card(rank, suit) for suit in SUITS for rank in range(1, 14))]
HEARTS = "A 2 3 4 5 6 7 8 9 10 J Q K of hearts"


def check(text, **options):
    """A meld, or `meld + cards to lay off`."""
    groups = [cards_in(read_cards(part)) for part in text.split("+")]
    return (check_lay_off if groups[1:] else check_meld)(*groups, choose_rules(options))


@pytest.mark.parametrize("case", cases("melds"), ids=str)
def test_meld_case(case):
    text = "+".join(case[part] for part in ("cards", "add") if part in case)
    assert check(text, **case.get("rules", {})).legal == case["legal"]


@pytest.mark.parametrize(
    ("text", "options", "ruling", "words"),
    [
        ("", {}, "run", "at least three cards"),
        ("QH QC", {}, "set", "only Q♥ and Q♣"),
        ("QC QC QH", {}, "set-same-suit", "Q♣ is there twice"),
        ("QC QC QH", {"decks": 1, "duplicate_suits": "yes"}, "decks", "2 copies of Q♣"),
        ("9H joker joker joker", {"decks": 1}, "decks", "3 jokers"),
        ("KH KS KD KC joker", {}, "set", "at most 4 cards, even with a joker"),
        ("joker joker joker", {}, "joker-count", "one natural card"),
        ("3H joker 5H", {"jokers": 0}, "wild-cards", "without jokers"),
        ("4H 5C 6H", {}, "run", "5♣ cannot go with hearts"),
        ("4H 6H 8H", {}, "run", "missing 5♥ and 7♥"),
        ("JH QH AH", {}, "run", "missing K♥"),
        ("7H 7D 8H", {}, "set", "cannot take 8♥"),
        (f"{HEARTS} AH", {}, "run", "never both"),
        ("KH AH 2H", {}, "wrap", "corner"),
        ("A low A A", {}, "ace-set", "always high"),
        ("QH KH AH low", {}, "ace-value", "cannot be low"),
        ("4H 6H + 5H", {}, "run", "only on a meld"),
        ("4H 5H 6H +", {}, "lay-off", "Choose a card"),
        ("2S 3S 4S + 6S", {}, "run", "missing 5♠"),
        ("7H 7D 7C + 8C", {}, "lay-off", "8♣ cannot be laid off on a set of sevens"),
        ("7H 7D 7C + 7C", {}, "set-same-suit", "7♣ is there twice"),
        ("QD KD AD + 2D", {}, "wrap", "corner"),
        ("3H 4H joker + AH", {}, "joker-fixed", "from 3♥ to 5♥"),
        ("3H 4H joker + 5H", {}, "joker-swap", "already stands for 5♥"),
    ],
)
def test_a_refusal_says_exactly_why(text, options, ruling, words):
    verdict = check(text, **options)
    assert (verdict.legal, verdict.ruling, verdict.points) == (False, ruling, None)
    assert words in verdict.reason


@pytest.mark.parametrize(
    ("text", "options", "ruling", "pictured", "points", "lay_offs"),
    [
        ("QH QC QS", {}, "set", "Q♥ Q♣ Q♠", 30, "Q♦ joker"),
        ("QH QC QS QD", {}, "set", "Q♥ Q♣ Q♠ Q♦", 40, ""),
        ("9D 7D 8D", {"jokers": 0}, "run", "7♦ 8♦ 9♦", 24, "6♦ 10♦"),
        ("7 8 9", {"values": "5-10-15"}, "run", "7 8 9", 15, "6 10 joker"),
        ("AH 2H 3H", {}, "run", "A♥ 2♥ 3♥", 6, "4♥ joker"),
        ("AH KH QH", {}, "ace-high", "Q♥ K♥ A♥", 35, "J♥ joker"),
        ("2H KH AH", {"wrap": "yes"}, "wrap", "K♥ A♥ 2♥", 27, "Q♥ 3♥ joker"),
        ("joker 3H 5H joker", {"decks": 1}, "joker-count", "joker 3♥ joker 5♥", 38, "A♥ 6♥"),
        ("2S 3S 4S + AS", {}, "ace-lay-off", "A♠ 2♠ 3♠ 4♠", 1, "5♠ joker"),
        ("4S 5S 6S + 8S 3S 7S", {}, "lay-off", "3♠ 4♠ 5♠ 6♠ 7♠ 8♠", 18, "2♠ 9♠ joker"),
        ("joker 4H 3H + 6H", {}, "lay-off", "3♥ 4♥ joker 6♥", 6, "2♥ 7♥ joker"),
        ("AH low 2H 3H + KH", {"wrap": "yes"}, "wrap", "K♥ A♥ 2♥ 3♥", 10, "Q♥ 4♥ joker"),
    ],
)
def test_a_legal_play(text, options, ruling, pictured, points, lay_offs):
    verdict = check(text, **options)
    assert (verdict.legal, verdict.ruling, verdict.points) == (True, ruling, points)
    assert (write_cards([verdict.cards]), write_cards([verdict.lay_offs])) == (pictured, lay_offs)


def test_points_that_depend_on_the_ace_are_both_given():
    verdict = check("AH joker joker")
    assert verdict.points is None
    assert verdict.notes[0] == "That scores 31 points if the ace is low, or 45 if it is high."
    assert check("AH low joker joker").points == 31
    assert check("AH joker joker", low_ace=15).points == 45


def test_what_a_joker_can_stand_for():
    assert check("3H joker 5H").notes[1:] == ("The joker stands for 4♥.",)
    assert check("3H 4H joker").notes[1] == "The joker can stand for 5♥ or 2♥."


def test_a_lay_off_can_depend_on_what_was_named():
    assert "depends on what was named" in check("joker joker 9H").notes[-1]
    verdict = check("joker joker 9H + 6H")
    assert verdict.legal
    assert "only if the meld was named as a run from 7♥ to 9♥" in verdict.reason


def test_laying_off_the_card_that_a_joker_may_be_depends_on_what_was_named():
    verdict = check("5H 6H joker + 7H")
    assert verdict.depends
    assert verdict.reason.startswith(
        "That depends on what was named. If the meld was named as a run from 4♥ to 6♥,"
        " you can lay off 7♥."
    )
    assert "only if the meld was named as a run from 5♥ to 7♥" in check("5H 6H joker + 8H").reason
    as_four, as_seven = check("5H 6H joker as 4 + 7H"), check("5H 6H joker as 7 + 7H")
    assert (as_four.legal, as_four.depends) == (True, False)
    assert (as_seven.legal, as_seven.depends, as_seven.ruling) == (False, False, "joker-swap")


@pytest.mark.parametrize("card", ["7S", "8S", "4S", "3S", "5S"])
def test_a_card_of_another_suit_is_refused_for_its_suit(card):
    verdict = check(f"5H 6H joker + {card}")
    assert (verdict.legal, verdict.depends) == (False, False)
    assert verdict.reason == f"A run is all one suit, so {card[0]}♠ cannot go with hearts."


PERSIAN, AS_CARD = {"preset": "persian"}, {"joker_scores": "as-card"}


@pytest.mark.parametrize(
    ("text", "options", "points", "words"),
    [
        ("7H 2S 9H", {"wild": "2"}, 31, "The wild card stands for 8♥."),
        ("7H 8H 9H + 2C", {"wild": "2"}, 15, "can stand for 6♥ or 10♥"),
        ("AH 2H 3H", {"wild": "2"}, 19, "with the ace low"),
        ("joker joker joker joker", PERSIAN, 160, "doubled"),
        ("joker joker joker + joker", PERSIAN, 20, "a set of jokers"),
        ("5H 6H 7H 8H", PERSIAN, 26, "a run"),
        ("9H joker joker joker", {"four_of_a_kind": "double"}, None, "54 or 108 points"),
        ("QS QH QD", {"special": "QS 40"}, 60, "60 points."),
        ("Q Q Q", {"special": "QS 40"}, 30, "without Q♠"),
        ("7H 8H joker", AS_CARD, 24, "24 points"),
        ("7H 8H 9H + joker", AS_CARD, None, "6 or 10 points"),
        ("JS joker KS", AS_CARD | {"special": "QS 40"}, 60, "stands for Q♠"),
        ("QH QD joker", AS_CARD | {"special": "QS 40"}, None, "30 or 60 points"),
    ],
)
def test_a_legal_play_under_a_familys_rules(text, options, points, words):
    verdict = check(text, **options)
    assert (verdict.legal, verdict.points) == (True, points)
    assert words in " ".join([verdict.reason, *verdict.notes])


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("7H joker 9H", PERSIAN, "Jokers are not wild"),
        ("7H 8H 9H + joker", PERSIAN, "Jokers are not wild"),
        ("joker joker 2", {"jokers_wild": "no", "wild": "2"}, "Jokers are not wild"),
        ("2H 2S joker", {"wild": "2"}, "Wild cards alone are no meld"),
        ("7H joker 9H", {"wild": "2", "jokers": 0}, "only twos are wild"),
        ("7H joker as 5 9H", AS_CARD, "cannot stand for 5"),
    ],
)
def test_a_refusal_under_a_familys_rules(text, options, words):
    verdict = check(text, **options)
    assert not verdict.legal
    assert words in verdict.reason


RULES = st.integers(0, 500).map(lambda seed: random_rules(Random(seed)))
CARDS = st.sampled_from(
    [*DECK, *map(Card, range(14)), Card(ACE, "♥", "low"), Card(ACE, "♥", "high")]
    + [Card(JOKER, stands_for=card) for card in (Card(5), Card(12, "♠"), Card(ACE, "", "low"))]
)


@st.composite
def near_melds(draw):
    """A set or a run, which may turn the corner, with jokers for some of its cards."""
    start, size = draw(st.integers(1, 13)), draw(st.integers(3, 13))
    run = [Card(rank_at(start + at), "♥") for at in range(size)]
    cards = draw(st.sampled_from([run, [Card(start, suit) for suit in SUITS][:size]]))
    wild = draw(st.sets(st.integers(0, size), max_size=3))
    return tuple(Card(JOKER) if at in wild else card for at, card in enumerate(cards))


@given(near_melds(), RULES)
def test_the_lay_offs_listed_are_the_ones_allowed(cards, rules):
    verdict = check_meld(cards, rules)
    allowed = {card for card in DECK if check_lay_off(verdict.cards, (card,), rules).legal}
    # A wild rank is listed once, without its suits.
    allowed = {card._replace(suit="") if rules.is_wild(card) else card for card in allowed}
    assert set(verdict.lay_offs) == allowed


@given(near_melds() | st.lists(CARDS, max_size=108), st.lists(CARDS, max_size=108), RULES)
def test_any_cards_get_a_short_verdict(cards, add, rules):
    for verdict in (
        check_meld((*cards, *add), rules),
        check_lay_off(tuple(cards), tuple(add), rules),
    ):
        assert verdict.reason.endswith(".")
        assert len(verdict.reason) < 400
