"""What the book says about a meld is what the meld checker decides, at every table."""

import re
from itertools import product

import pytest

from scorekeeper.rulebook.book import rulings
from scorekeeper.rulebook.search import trained_search
from scorekeeper.rummy.cards import RANKS, cards_in, plural, read_written_cards
from scorekeeper.rummy.checks.meld_checker import check_meld
from scorekeeper.rummy.deck import surplus
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import choose_rules

MELD_OPTIONS = ("wild", "jokers", "jokers_wild", "decks", "duplicate_suits", "wrap")


@pytest.fixture(scope="module")
def tables():
    """Every mixture of the options that bear on melds, with the text of each ruling."""
    found = []
    for values in product(*(OPTIONS[name].choices for name in MELD_OPTIONS)):
        rules = choose_rules(dict(zip(MELD_OPTIONS, values, strict=True)))
        book = rulings(rules)
        found.append((rules, {name: f"{r.headline}. {r.answer}" for name, r in book.items()}))
    return found


def disagreements(tables, name, written, allows, forbids=None):
    """The texts that mislead. A text permits the cards if it has `allows` and lacks `forbids`."""
    cards = cards_in(read_written_cards(written))
    possible = [(rules, texts[name]) for rules, texts in tables if not surplus(cards, rules)]
    assert possible
    return {
        (rules.wild, text)
        for rules, text in possible
        if check_meld(cards, rules).legal
        != bool(re.search(allows, text) and not (forbids and re.search(forbids, text)))
    }


@pytest.mark.parametrize("rank", range(1, 14))
@pytest.mark.parametrize(
    ("name", "suits", "allows"),
    [("set", "♠♥♣", "cards of the same rank"), ("four-of-a-kind", "♠♥♣♦", "Four of a kind")],
)
def test_cards_of_one_rank_are_a_set_unless_the_book_says_not(tables, rank, name, suits, allows):
    written = " ".join(RANKS[rank] + suit for suit in suits)
    assert not disagreements(tables, name, written, allows, f"{plural(rank)} alone are not a set")


@pytest.mark.parametrize(
    ("name", "written", "allows", "forbids"),
    [
        ("ace-set", "A♠ A♥ A♣", "Aces in a set", None),
        ("ace-value", "A♣ 2♣ 3♣", "A-2-3", None),
        ("ace-high", "Q♠ K♠ A♠", "Q-K-A is a run", None),
        ("wrap", "K♣ A♣ 2♣", "K-A-2 is a meld|do make a run", "K-A-2 is not a meld"),
        ("run", "5♥ 6♥ 7♥", "three or more cards in a row", None),
        ("run", "A♥ 4♥ 8♥", "three or more cards in a row", "cannot skip a rank"),
        ("run", "A♥ 2♥ joker", "can fill a gap", "joker is not wild"),
        ("pairs", "A♠ A♥", "pair", "A pair is not a meld"),
        ("pairs", "A♠ A♥ joker", "A pair and a .* make a set", "joker is not wild"),
        ("pairs", "2♠ 2♥ 2♣", "at least three cards", "pair of twos needs a third card"),
        ("set", "A♠ A♥ A♣ A♦ A♠", "can grow to eight", None),
        ("set", "A♠ A♥ A♣ A♦ joker", "can grow to eight", "joker is not wild"),
        ("set-same-suit", "A♠ A♥ A♥", "may hold the same suit twice", None),
        ("wild-cards", "A♠ A♥ joker", "[Jj]okers.* wild", "Jokers are not wild"),
        ("wild-cards", "A♠ A♥ 2♣", "twos are wild|wild cards are the twos", None),
        ("joker-count", "A♥ joker joker", "may hold several", "only with each other"),
        ("joker-count", "joker joker joker", "only with each other", None),
    ],
)
def test_the_book_allows_just_what_the_checker_does(tables, name, written, allows, forbids):
    assert not disagreements(tables, name, written, allows, forbids)


@pytest.mark.parametrize("question", ["is 2 2 2 a set", "can I meld three twos", "222 twos wild"])
def test_asking_about_three_wild_twos_says_that_they_are_no_set(question):
    ruling = rulings(choose_rules({"wild": "2"}))[trained_search().find(question).ids[0]]
    assert "twos alone are not a set" in ruling.answer
