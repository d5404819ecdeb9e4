from itertools import combinations
from random import Random

import pytest

from scorekeeper.rulebook.book import rulings
from scorekeeper.rummy.cards import cards_in
from scorekeeper.rummy.checks.calls import check_call
from scorekeeper.rummy.checks.meld_checker import check_meld
from scorekeeper.rummy.deck import one_deck
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.random_rules import random_rules


@pytest.mark.parametrize(
    ("meld", "pile", "options", "answer", "ruling", "said"),
    [
        ("5H 6H 7H", "8H", {}, "yes", "call-rummy", "5♥ to 8♥"),
        ("5H 6H 7H", "joker", {}, "yes", "call-rummy", "a joker"),
        ("5H 6H 7H", "joker", {"jokers_wild": "no"}, "no", "call-rummy", "not wild"),
        ("5H 6H 7H", "2S", {"wild": "2"}, "yes", "call-rummy", "2♠"),
        ("5H 6H 7H", "8S", {}, "no", "call-rummy", "one suit"),
        ("QH KH AH", "2H", {}, "no", "call-rummy", "corner"),
        ("QH KH AH", "2H", {"wrap": "yes"}, "yes", "call-rummy", "2♥"),
        ("5H 6H joker", "7H", {}, "perhaps", "call-rummy", "named"),
        ("5H 6H joker as 4", "7H", {}, "yes", "call-rummy", "7♥"),
        ("5H 6H 7H", "8H KS", {}, "no", "call-deadline", "too late to call on 8♥"),
        ("5H 6H 7H", "KS 8H", {}, "yes", "call-rummy", "8♥"),
        ("", "9S 4D 9H KC 9C", {}, "yes", "call-rummy", "9♠, 9♥ and 9♣"),
        ("5H 6H 7H", "JS 9S 10S", {}, "yes", "call-rummy", "9♠ to J♠"),
        ("", "9S 10S QS", {}, "no", "call-rummy", "missing J♠"),
        ("", "9S 9H 9C", {"call": "stop"}, "no", "call-stop", "on the table"),
        ("JS JH JC", "JD", {"call": "stop"}, "yes", "call-stop", "J♦"),
        ("5H 6H 7H", "8H", {"call": "none"}, "no", "call-rummy", "no call"),
        ("5H 6H 7H", "", {}, "unknown", "call-rummy", "discarded"),
        ("", "8H", {}, "unknown", "call-rummy", "the meld on the table"),
        ("5H 6H 9H", "7H", {}, "unknown", "call-rummy", "not a meld"),
        ("5H 6H 7H", "7H 8H", {"decks": "1"}, "unknown", "call-rummy", "too many"),
    ],
)
def test_a_call(meld, pile, options, answer, ruling, said):
    rules = choose_rules(options)
    verdict = check_call(cards_in(read_cards(meld)), cards_in(read_cards(pile)), rules)
    assert (verdict.answer, verdict.ruling) == (answer, ruling)
    assert said in verdict.reason
    assert set(verdict.grounds) <= rulings(rules).keys()


def test_a_pile_can_be_called_exactly_when_the_meld_checker_finds_a_meld_in_it():
    random, answers = Random(23), []
    for _ in range(150):
        rules = random_rules(random).for_players(4)
        pile = tuple(random.sample(one_deck(rules), 7))
        parts = (part for size in range(3, 8) for part in combinations(pile, size))
        allowed = rules.call == "rummy" and any(check_meld(part, rules).legal for part in parts)
        answers.append(check_call((), pile, rules).answer)
        assert answers[-1] == ("yes" if allowed else "no"), (pile, rules.as_text())
    assert answers.count("yes") >= 10
