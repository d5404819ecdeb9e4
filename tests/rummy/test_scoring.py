import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.fields import read_entry, write_entry
from scorekeeper.rummy.entry.notation import read_cards
from scorekeeper.rummy.entry.pieces import split
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import score
from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.games import cases

FACE = {str(n): n for n in range(2, 11)} | {"J": 10, "Q": 10, "K": 10, "joker": 15}
FACE |= {"A low": 1, "A high": 15}


@pytest.mark.parametrize("case", cases("scoring"), ids=lambda c: f"{c['melded']}|{c['held']}")
def test_scoring_case(case):
    rules = choose_rules(case.get("rules", {}))
    if "error" in case:
        with pytest.raises(InputError, match="This game has no jokers"):
            read_entry(case, rules)
        return
    entry = read_entry(case, rules)
    assert len(open_questions(entry, rules)) == case.get("open_aces", 0)
    if "points" in case:
        assert score(entry, rules).points == case["points"]


@given(st.lists(st.sampled_from(list(FACE))), st.lists(st.sampled_from(list(FACE))))
def test_points_are_melded_less_held(melded, held):
    entry = read_entry({"melded": " ".join(melded), "held": " ".join(held)}, Rules())
    lost = sum(15 if card.startswith("A") else FACE[card] for card in held)
    assert score(entry, Rules()).points == sum(FACE[card] for card in melded) - lost
    assert read_entry(write_entry(entry), Rules()) == entry


@given(st.permutations(["A", "2", "3", "4", "5"]))
def test_one_run_in_any_order_has_a_low_ace(cards):
    assert read_entry({"melded": " ".join(cards)}, Rules()).aces == ("low",)


def test_cards_are_split_into_their_melds():
    assert write_cards(split(read_cards("A 2 3 K K K 8"), Rules())) == "A 2 3, K K K, 8"


def test_an_ace_that_makes_no_difference_is_recorded_as_undecided():
    assert read_entry({"melded": "A"}, choose_rules({"low_ace": 15})).aces == (None,)


def test_an_answer_marks_only_an_open_ace():
    entry = read_entry({"melded": "A 2 3, A", "ace-0": "high", "ace-1": "high"}, Rules())
    assert write_cards(entry.melded) == "A 2 3, A high"


@pytest.mark.parametrize(
    ("typed", "points", "empty_handed"),
    [
        ({"net": "−51"}, -51, None),
        ({"net": "-51"}, -51, None),
        ({"net": "0"}, 0, None),
        ({"melded_total": "45", "held_total": "-14"}, 31, False),
        ({"melded_total": "45"}, 45, None),
        ({"melded_total": "45", "held_total": "0"}, 45, True),
        ({"melded_total": "45", "held": "none"}, 45, True),
        ({"melded": "KKK", "melded_total": "30", "net": "30"}, 30, True),
        ({"melded": "KKK", "held_total": "4"}, 26, False),
        ({"melded": "KKK", "playing": "y"}, 30, None),
    ],
)
def test_typed_totals(typed, points, empty_handed):
    entry = read_entry(typed, Rules())
    assert (score(entry, Rules()).points, entry.empty_handed) == (points, empty_handed)


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"melded": "KKK", "melded_total": "35"}, "melded_total", "make 30.*says 35: 5 apart"),
        ({"melded": "KKK", "net": "20"}, "net", "10 apart"),
        ({"melded_total": "-5"}, "melded_total", "cannot be negative"),
        ({"net": "10000"}, "net", "9,999"),
        ({"net": "4.5"}, "net", "not a whole number"),
        ({"held": "K banana"}, "held", "banana"),
    ],
)
def test_an_error_names_its_field(typed, field, words):
    with pytest.raises(InputError, match=words) as caught:
        read_entry(typed, Rules())
    assert caught.value.field == field


@pytest.mark.parametrize("preset", VARIANTS)
@pytest.mark.parametrize(
    "options",
    [{}, {"target": 300}, {"hands": 3}, {"values": "5-10-15", "low_ace": 1}, {"values": "face"}],
)
def test_rules_can_be_chosen_again_from_their_house_rules(preset, options):
    rules = choose_rules({"preset": preset, **options})
    assert choose_rules({"preset": preset, **rules.changed_options()}) == rules
    assert choose_rules(rules.as_options()) == rules


@pytest.mark.parametrize(("players", "decks", "deal"), [(2, 1, 13), (4, 1, 7), (5, 2, 7)])
def test_decks_and_deal_follow_the_players(players, decks, deal):
    dealt = Rules().for_players(players)
    assert (dealt.decks, dealt.deal) == (decks, deal)
