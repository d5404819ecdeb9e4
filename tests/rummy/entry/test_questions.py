"""What the cards leave open is asked, and an answer can be changed."""

import pytest

from scorekeeper.rummy.entry.fields import read_final_entry
from scorekeeper.rummy.entry.questions import open_questions, questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.scoring import score
from tests.helpers.family_rules import AS_CARD, DOUBLE, QUEEN, melded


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
