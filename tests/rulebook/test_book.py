import contextlib
import random
import re

import pytest

from scorekeeper.rulebook.book import lesson, rulings
from scorekeeper.rummy.cards import JOKER, Card, cards_in, written_card
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.melds import meld_shapes_in_order
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import score_card
from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.checkout import CHECKOUT
from tests.helpers.random_rules import NEEDS, random_options

TOPICS = CHECKOUT / "scorekeeper/rulebook/topics"
# Each id is a permanent address.
IDS = """objective players decks deal dealer turn-order must-meld first-meld card-values ace-value
ace-in-hand ace-set ace-lay-off ace-high wrap queen-of-spades wild-cards joker-value joker-low-ace
joker-swap joker-fixed joker-count joker-duplicate set set-same-suit run rearrange lay-off
lay-off-points lay-off-first lay-off-choice top-discard buried-card buried-must-play whole-pile
discard-same view-discards call-rummy call-deadline call-tie call-next-turn call-last-discard
call-stop going-out floating floating-score after-out out-bonus empty-stock nobody-out hand-score
negative reach-target several-over tie partners polish illegal-play misdeal hand-limit
first-upcard extra-draw take-back out-of-turn last-card count-stock miscount persian other-games
special-cards four-of-a-kind must-go-out lead-bonus false-call both-piles pairs first-turn-out
forgot-discard exposed-card"""
SUGGESTIONS = """joker-low-ace joker-count illegal-play misdeal first-upcard extra-draw take-back
out-of-turn last-card count-stock miscount false-call forgot-discard exposed-card"""
VALUES = {
    name: list(option.choices or option.span[:: len(option.span) - 1])
    for name, option in OPTIONS.items()
    if name != "special"
} | {"special": ["none", "QH 50", "Q 20", "7 20, 7D 0, KS 1, 2C 100", "QS 40"]}


def book(**chosen):
    return rulings(choose_rules(chosen))


def taught(**chosen):
    return [ruling.id for section in lesson(choose_rules(chosen)).values() for ruling in section]


def tables(preset):
    """The preset alone, with each option value, and with seeded mixtures of them."""
    changes = [{}, *({name: value} for name in VALUES for value in VALUES[name])]
    pick = random.Random(preset)
    changes += [random_options(pick, 4) for _ in range(20)]
    for change in changes:
        with contextlib.suppress(InputError):  # some do not go with this preset
            rules = choose_rules(change | {"preset": preset})
            yield from (rules, rules.for_players(4))


def text_of(ruling):
    return " | ".join([ruling.headline, ruling.full_answer, ruling.caption])


def remedy_of(ruling):
    return ruling.full_answer.removeprefix(ruling.answer).strip()


def test_every_ruling_is_there():
    assert sorted(book()) == sorted(IDS.split())


@pytest.mark.parametrize("preset", VARIANTS)
def test_every_ruling_reads_as_finished_text_at_every_table(preset):
    for rules in tables(preset):
        for ruling in rulings(rules).values():
            text = " | ".join([text_of(ruling), ruling.others])
            assert not re.search(r"[{}]|None|\b0 (hand|card|joker)|\b1 \w+s\b", text), text
            assert not re.match(r"(Yes|No)\b", ruling.headline)
            assert ruling.subject and ruling.headline and ruling.answer.endswith(".")
            assert not ruling.broken or re.fullmatch(r"If [^:]+: [a-z].+\.", remedy_of(ruling))
            assert ruling.picture or not ruling.caption
            assert set(ruling.options) <= set(OPTIONS)
            assert rules.jokers or JOKER not in [card.rank for card in cards_in(ruling.picture)]


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_changes_a_ruling_that_names_it(name):
    first, last = (book(**NEEDS.get(name, {}), **{name: VALUES[name][at]}) for at in (0, -1))
    assert any(
        name in ruling.options and ruling.headline != last[ruling.id].headline
        for ruling in first.values()
    ), "no ruling lists it in `options` and has a headline that follows it"


@pytest.mark.parametrize(
    ("chosen", "name", "expected"),
    [
        ({}, "ace-value", "The low run scores 6, and the high one 35"),
        ({"preset": "5-10-15"}, "ace-value", "The low run scores 15,"),
        ({"preset": "5-10-15"}, "ace-lay-off", "is low, and scores 5"),
        ({"low_ace": 15}, "ace-value", "Every ace is worth 15"),
        ({"low_ace": 15}, "ace-value", "as 1 or 5"),
        ({"low_ace": 5}, "ace-in-hand", "costs 15"),
        ({"joker_value": 40}, "joker-low-ace", "Worth 45"),
        ({"joker_value": 40}, "card-values", "A joker is 40"),
        ({}, "hand-score", "30 − 13 = 17"),
        ({"values": "5-10-15"}, "hand-score", "30 − 10 = 20"),
        ({"target": 750}, "reach-target", "on 750 or more"),
        ({"hands": 3}, "reach-target", "ends after 3 hands"),
        ({"out_bonus": 35}, "out-bonus", "bonus of 35"),
        ({"decks": 2, "jokers": 1}, "decks", "106 cards"),
        ({"deal": 9}, "deal", "Deal 9 cards"),
        ({"duplicate_suits": True, "decks": 2}, "set", "grow to eight"),
        ({"duplicate_suits": True, "decks": 1}, "set", "three or four"),
        ({"high_ace": 25}, "ace-value", "An ace is worth 25, or 1 when"),
        ({"high_ace": 25}, "ace-set", "Three of them score 75"),
        ({"high_ace": 25}, "ace-in-hand", "costs 25"),
        ({"high_ace": 11, "held_ace": 20}, "ace-in-hand", "costs 20"),
        ({"held_ace": 20}, "card-values", "Left in your hand, an ace costs 20."),
        ({"low_ace": 15, "held_ace": 20}, "ace-value", "A melded ace is worth 15"),
        ({"special": "QS 40"}, "queen-of-spades", "The queen of spades is worth 40"),
        ({"special": "QS 40"}, "card-values", "score 10, apart from the queen of spades"),
        ({"special": "7 20, 7D 50"}, "special-cards", "is worth 50 and the other sevens are"),
        ({"special": "K 25"}, "card-values", "face cards score 10, apart from kings"),
        ({"wild": "2"}, "wild-cards", "Jokers and twos are wild"),
        ({"wild": "8", "jokers": 0}, "wild-cards", "The only wild cards are the eights"),
        ({"wild": "2", "jokers": 0, "joker_value": 20}, "joker-value", "A wild card is worth 20"),
        ({"wild": "Q"}, "queen-of-spades", "The queen of spades is wild"),
        ({"joker_scores": "as-card"}, "joker-value", "Worth 12"),
        ({"joker_scores": "as-card"}, "joker-low-ace", "Worth 6"),
        ({"preset": "persian"}, "joker-count", "Jokers meld only with each other"),
        ({"preset": "persian"}, "ace-set", "count double, making 120"),
        ({"preset": "persian"}, "four-of-a-kind", "Worth 72 laid at once, or 36"),
        ({"preset": "persian"}, "lead-bonus", "after 2 hands earns a bonus of 50"),
        ({"preset": "persian"}, "players", "exactly 4 players"),
        ({"finish": "must-go-out"}, "must-go-out", "only by going out, with 500"),
        ({"call": "stop"}, "false-call", "A false call of Stop"),
        ({"call": "none"}, "false-call", "This table has no call"),
        ({"going_out": "floating"}, "first-turn-out", "all your cards but one"),
        ({"preset": "persian"}, "first-turn-out", "the usual bonus of 25"),
        ({"nobody_out": "forgive"}, "nobody-out", "cards in hand do not count"),
    ],
)
def test_numbers_follow_the_options(chosen, name, expected):
    assert expected in repr(book(**chosen)[name])


def test_no_ruling_takes_a_cards_points_straight_from_an_option():
    """Another option may overrule that one. `worth[...]` and `cost[...]` always know."""
    text = "".join(path.read_text("utf-8") for path in TOPICS.glob("*.toml"))
    placeholders = set(re.findall(r"\{(\w+)\}", text))
    assert "target" in placeholders
    assert not placeholders & {name for name, option in OPTIONS.items() if option.card}


def queen(suit, rules):
    return score_card(written_card("Q" + suit), "melded", None, rules).points


# What the book may say only at a table where it is so.
CLAIMS = {
    "like any other queen": lambda rules: len({queen(suit, rules) for suit in "♠♥♣♦"}) == 1,
    "She brings no bonus": lambda rules: queen("♠", rules) == 10,
    "has no special cards": lambda rules: not rules.special,
    "Twos are ordinary|twos included": lambda rules: rules.wild != "2",
    "Jokers are the only wild": lambda rules: rules.jokers and rules.jokers_wild and not rules.wild,
    "Nothing is wild": lambda rules: not rules.has_wild_cards,
    "(?<!Nothing is wild in this game, so )[Aa] joker (can|may|stand)|melded joker": (
        lambda rules: rules.jokers and rules.jokers_wild
    ),
    "Jokers are not wild": lambda rules: not rules.jokers_wild,
    "has no jokers|stay in the box": lambda rules: not rules.jokers,
    r"is (still )?worth \d+, whatever|still worth": lambda rules: rules.joker_scores == "value",
    "Every ace is worth": lambda rules: (
        rules.low_ace
        == rules.high_ace
        == (rules.high_ace if rules.held_ace is None else rules.held_ace)
    ),
    r"\d, melded or held": lambda rules: (
        score_card(Card(JOKER), "melded", None, rules).points
        == score_card(Card(JOKER), "held", None, rules).points
    ),
    "counts? double": lambda rules: rules.four_of_a_kind == "double",
    "scores its cards once|in all\\. \\| Worth": lambda rules: rules.four_of_a_kind == "single",
    "can win the game without|[Tt]he highest total wins|until somebody has": (
        lambda rules: rules.finish != "must-go-out"
    ),
    "even if nobody went out": lambda rules: rules.nobody_out == "deduct",
    "no bonus for leading": lambda rules: not rules.lead_bonus,
    "no bonus for going out|You get no bonus": lambda rules: not rules.out_bonus,
}


def test_no_ruling_makes_a_claim_that_the_tables_options_deny():
    every_text = {
        (rules, text_of(ruling))
        for preset in ("standard", "persian")
        for rules in tables(preset)
        for ruling in rulings(rules).values()
        if ruling.id not in ("persian", "polish")  # these tell of their own variant
    }
    for claim, is_true in CLAIMS.items():
        made = [(rules, text) for rules, text in every_text if re.search(claim, text)]
        assert made, claim
        assert [text for rules, text in made if not is_true(rules)] == [], claim


def test_an_example_is_left_out_where_its_cards_are_wild_or_special():
    assert book()["first-meld"].picture
    for chosen in ({"wild": "2"}, {"special": "2 20"}, {"special": "2H 20"}):
        assert not book(**chosen)["first-meld"].picture
    assert not book(preset="persian")["joker-value"].picture


def test_a_house_rule_takes_its_rulings_place_for_that_table_only():
    ours = HouseRule(1, "Twos are wild on Sundays.", "wild-cards")
    assert rulings(Rules(), [ours])["wild-cards"].house_rule == ours
    assert rulings(Rules())["wild-cards"].house_rule is None
    melding = lesson(choose_rules({"jokers": 0}), [ours])["Melding"]
    assert ours in [ruling.house_rule for ruling in melding]


def test_suggestions_say_that_no_rule_is_behind_them():
    for jokers in (0, 2):
        found = [ruling for ruling in book(jokers=jokers).values() if ruling.suggestion]
        assert {r.id for r in found} == set(SUGGESTIONS.split())
        assert all("No published rule" in r.answer and "suggest" in r.answer for r in found)


@pytest.mark.parametrize(
    ("name", "strict", "lax"),
    [
        ("wrap", {}, {"wrap": True}),
        ("set-same-suit", {}, {"duplicate_suits": True}),
        ("top-discard", {"top_discard": "must-meld"}, {}),
        ("joker-swap", {}, {"jokers": 0}),
        ("call-deadline", {}, {"call": "none"}),
        ("call-stop", {"call": "stop"}, {}),
        ("floating", {"going_out": "floating"}, {}),
        ("must-go-out", {"finish": "must-go-out"}, {}),
        ("reach-target", {}, {"hands": 3}),
    ],
)
def test_a_ruling_says_what_happens_only_where_it_can_be_broken(name, strict, lax):
    assert remedy_of(book(**strict)[name])
    assert not remedy_of(book(**lax)[name])


@pytest.mark.parametrize("preset", VARIANTS)
def test_what_happens_then_is_offered_as_a_suggestion(preset):
    """No published rule sets a penalty, so the book must not pass its own off as one."""
    for rules in tables(preset):
        for ruling in rulings(rules).values():
            assert not ruling.broken or "suggest" in ruling.remedy, ruling.id


@pytest.mark.parametrize("chosen", [{}, {"wrap": True, "duplicate_suits": True}])
def test_pictured_melds_are_legal_unless_the_caption_says_not(chosen):
    rules = choose_rules(chosen)
    for ruling in rulings(rules).values():
        for group in ruling.picture:
            if len(group) >= 3 and ruling.id != "buried-card":  # that one shows the discards
                legal = bool(meld_shapes_in_order(group, rules))
                assert legal != ruling.caption.startswith("Not a"), ruling.id


def test_the_lesson_teaches_only_what_the_table_plays():
    assert {"call-rummy", "wild-cards", "reach-target"} <= set(taught())
    assert not {"call-stop", "floating", "out-bonus"} & set(taught())
    assert not {"call-rummy", "wild-cards", "reach-target"} & set(taught(preset="polish"))
    changed = taught(call="stop", going_out="floating", out_bonus=25)
    assert {"call-stop", "floating", "out-bonus"} <= set(changed)
    assert {"partners", "four-of-a-kind", "lead-bonus"} <= set(taught(preset="persian"))
    assert {"special-cards", "wild-cards"} <= set(taught(special="QS 40", wild="2", jokers=0))


def test_the_longest_lesson_is_still_short():
    assert len(taught(going_out="floating", out_bonus=25)) <= 22
