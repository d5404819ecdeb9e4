"""An entry from a file must be one that the app could have saved."""

from dataclasses import replace

import pytest

from scorekeeper.rummy.entry.fields import read_final_entry
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.family_rules import AS_CARD, DOUBLE, melded


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"net": 5}, "points twice"),
        ({"aces": ("low",)}, "each melded ace"),
        ({"wilds": ((0, "5"),)}, "not wild"),
        ({"wilds": ((2, "banana"),)}, "not wild"),
        ({"wilds": ()}, "never named"),
        ({"fours": ((3, True),)}, "not a set of four"),
        ({"fours": ((40, True),)}, "not a set of four"),
        ({"held_amount": 20, "held_sum": "10+5"}, "sum"),
    ],
)
def test_an_entry_from_a_file_is_checked(change, words):
    entry, rules = melded("7 8 joker, 5", AS_CARD | DOUBLE)
    check_entry(entry, rules)
    with pytest.raises(InputError, match=words):
        check_entry(replace(entry, **change), rules)


def test_cards_that_are_a_four_only_with_two_decks_can_be_stored_with_one():
    rules = choose_rules(DOUBLE | {"duplicate_suits": "yes"})
    entry = read_final_entry({"melded": "9S 9S 9H 9D"}, rules.for_players(2))
    check_entry(entry, rules)
    with pytest.raises(InputError, match="laid at once"):
        check_entry(entry, rules.for_players(5))
