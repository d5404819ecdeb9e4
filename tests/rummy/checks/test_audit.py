from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rummy.checks.arrangement import unplaceable_cards
from scorekeeper.rummy.checks.audit import audit, melded_cards
from scorekeeper.rummy.scoring import Entry
from tests.helpers.games import REFERENCE_HAND, hand_of
from tests.helpers.simulation import SLIPS, play, play_family_rules
from tests.helpers.trials import caught, on_side, slip_trial


def findings(*entries, **options):
    """A deal of one lets a test enter only the cards that matter."""
    return audit(hand_of(entries, **{"deal": 1} | options))


def only(*entries, **options):
    [finding] = findings(*entries, **options)
    return finding


def test_the_reference_hand_has_one_slip_when_a_card_changes():
    assert audit(hand_of(REFERENCE_HAND)) == ()
    [finding] = audit(hand_of([("AC 2C 3C, KS KH KD, 2H", ""), *REFERENCE_HAND[1:]]))
    assert finding == ("The 2♥ fits no meld.", (1,), "lay-off")


def test_a_card_entered_twice_is_one_finding_though_it_also_breaks_a_run():
    entries = ("5H 6H 9C", ""), ("JS JD JC", "2D"), ("", "9C")
    assert only(*entries) == (
        "The cards include 2 copies of 9♣: too many for one deck.",
        (1, 3),
        "decks",
    )


def test_too_many_of_a_rank_or_of_jokers():
    assert "5 kings" in only(("K K K", ""), ("", "KH K"), 40).text
    assert "3 jokers" in only(("K K joker", ""), ("", "joker joker")).text
    assert not findings(("K K K", ""), ("", "KH KH joker joker joker"), decks=2)


def test_two_players_out():
    entries = ("K K K", ""), ("", "5"), {"melded_total": "30", "held_total": "0"}
    assert only(*entries)[1:] == ((1, 3), "going-out")
    assert not findings(*entries, going_out="floating")
    assert not findings(*entries, joker_value=0)
    assert not findings(("K K K", ""), {"melded_total": "30"}, 30)


def test_a_low_ace_needs_a_two_and_a_three():
    ace = ("K K K, A low", "")
    finding = only(ace, ("2 2 2", "9"))
    assert finding[1:] == ((1,), "ace-value")
    assert "nobody melded a 3" in finding.text
    assert not findings(ace, ("2 joker 4", "9"))
    assert not findings(ace, {"melded_total": "9", "held": "9"})
    assert not findings(ace, 0)
    assert "either" in only(("AH low", ""), ("2S 3S 4S", "9")).text


def test_an_ace_must_fit_as_it_was_counted():
    entries = ("AH high", ""), ("2H 3H 4H", "9")
    assert only(*entries).text == "The high A♥ fits no meld."
    assert not findings(*entries, low_ace=15)
    assert not findings(("AH", ""), entries[1])


def test_totals_beyond_the_worth_of_the_deck():
    assert only(450, 20) == (
        "These scores take cards worth at least 470 points, but all 54 cards together are"
        " worth 426.",
        (1,),
        "card-values",
    )
    assert only(300, {"melded_total": "50", "held_total": "90"}, ("", "5")).seats == (1, 2)
    assert findings(-427, 0)
    assert not findings(400, -26)
    assert not findings(450, 0, out_bonus=25)
    assert not findings(450, 20, decks=2)


@pytest.mark.parametrize(
    ("mine", "theirs", "options"),
    [
        ("8H 4H", "5H 6H 7H", {}),
        ("9H", "5H 6H 7H joker", {}),
        ("5H 5S 5C", "4H joker 6H", {}),
        ("KH", "AH low 2H 3H", {"wrap": "yes"}),
        ("QH", "QH QS QC", {"decks": 2, "duplicate_suits": "yes"}),
        ("8", "5H 6H 7H", {}),
    ],
)
def test_cards_that_can_be_arranged(mine, theirs, options):
    assert not findings((mine, ""), (theirs, "2D"), **options)


@pytest.mark.parametrize(
    ("mine", "theirs", "options", "named", "seats"),
    [
        ("9H", "5H 6H 7H", {}, "The 9♥ fits", (1,)),
        ("9", "5 6 7", {}, "The 9 fits", (1,)),
        ("7H", "5H 6H", {}, "The 7♥, 5♥ and 6♥ fit", (1, 2)),  # nobody had three to open with
        ("9H 3H", "5H 6H 7H joker", {}, "The 9♥ or 3♥ fits", (1,)),  # one joker, two gaps
        ("2H", "QH KH AH", {}, "The 2♥ fits", (1,)),
        ("QH", "QH QS QC", {"decks": 2}, "The Q♥ fits", (1,)),
        ("joker", "QH QS QC QD", {}, "The joker fits", (1,)),
        ("K K K A high Q Q Q", "5 6 7", {}, "The high ace fits", (1,)),
        ("5 6 7", "K K K 9 9 J J J", {}, "The 2 nines fit", (2,)),
    ],
)
def test_cards_that_cannot_be_arranged(mine, theirs, options, named, seats):
    finding = only((mine, ""), (theirs, "2D"), **options)
    assert finding.text == f"{named} no meld."
    assert finding.seats == seats


def test_a_negative_score_may_hide_the_meld_that_a_card_was_laid_off_on():
    assert not findings(("K K K 8", ""), {"held_amount": "15"})
    assert findings(("K K K 8", ""), {"melded_amount": "0", "held_amount": "15"})


def test_past_its_budget_the_search_says_nothing():
    hand = hand_of([("9H 3H", ""), ("5H 6H 7H joker", "2D")])
    assert unplaceable_cards(melded_cards(hand), hand.dealt_rules)
    assert unplaceable_cards(melded_cards(hand), hand.dealt_rules, budget=5) is None


def test_fewer_cards_than_were_dealt():
    entries = ("K K K K", ""), ("5 5 5", "9 9")
    assert only(*entries, deal=5)[1:] == ((1,), "deal")
    assert not findings(*entries, deal=13), "both are short, so the table deals fewer"


def test_more_cards_than_were_dealt_without_melding():
    entries = ("K K K", ""), ("", "2 5 9 J")
    assert only(*entries, deal=3)[1:] == ((2,), "deal")
    assert not findings(*entries, deal=3, empty_stock="end")


def test_partners_may_keep_their_melds_in_one_pile():
    assert not findings(("K K K, 5 5 5", ""), ("", "2 3 4"), ("", "9"), ("", "6 7 8"), deal=3)


@pytest.mark.parametrize(
    ("mine", "theirs", "options"),
    [
        ("9H", "5H 6H 7H 2C", {"wild": "2"}),
        ("AH low", "2S 3H 4H", {"wild": "2"}),
        ("9H", "5H 6H 7H 2", {"wild": "2", "jokers": 0}),
        ("joker", "joker joker joker", {"jokers": 4, "jokers_wild": "no"}),
        ("joker as 8", "5H 6H 7H", {"joker_scores": "as-card"}),
    ],
)
def test_a_familys_wild_cards_can_be_arranged(mine, theirs, options):
    assert not findings((mine, ""), (theirs, "KD"), **options)


@pytest.mark.parametrize(
    ("mine", "theirs", "options", "named"),
    [
        ("2C", "QH QS QC QD", {"wild": "2"}, "The 2♣ fits"),
        ("joker", "5H 6H 7H", {"jokers_wild": "no"}, "The joker fits"),
        (
            "joker joker",
            "joker joker",
            {"jokers": 4, "jokers_wild": "no"},
            "The 4 jokers fit",
        ),
        ("9H 9D", "joker joker joker", {"jokers": 4, "jokers_wild": "no"}, "The 9♥ and 9♦ fit"),
    ],
)
def test_a_familys_wild_cards_cannot_go_everywhere(mine, theirs, options, named):
    assert named in only((mine, ""), (theirs, "KD"), **options).text


@pytest.mark.parametrize(
    ("options", "worth"),
    [
        ({"special": "QS 40"}, 456),
        ({"special": "7 20"}, 478),
        ({"wild": "2"}, 478),
        ({"low_ace": 25}, 466),
        ({"held_ace": 25}, 466),
        ({"joker_scores": "as-card", "special": "QS 40"}, 506),
        ({"four_of_a_kind": "double"}, 852),
    ],
)
def test_the_deck_is_worth_what_the_family_counts(options, worth):
    assert not findings(worth, 0, **options)
    assert f"worth {worth}" in only(worth + 1, 0, **options).text


def test_a_total_of_nothing_may_hide_a_card_that_is_worth_nothing():
    entries = ("K K K", ""), {"melded_total": "30", "held_total": "0"}
    assert findings(*entries)
    assert not findings(*entries, special="JD 0")


def partly_known(hand, random):
    """The same hand with some numbers for cards, and some aces undecided."""
    entries = {}
    for seat, entry in hand.entries.items():
        score = hand.scores[seat]
        forms = [
            Entry(net=score.points),
            Entry(held=entry.held, melded_amount=score.melded_points),
            replace(entry, held=(), held_amount=score.held_points),
            replace(entry, aces=(None,) * len(entry.aces)),
        ]
        entries[seat] = random.choice(forms) if random.random() < 0.5 else entry
    return replace(hand, entries=entries)


@pytest.mark.parametrize("player", [play, play_family_rules])
@pytest.mark.parametrize("count", [100, pytest.param(2100, marks=pytest.mark.slow)])
def test_no_legal_hand_gets_a_warning(player, count):
    for seed in range(count):
        played = player(seed)
        hand = played.entered()
        other = played.entered(suits=False) if seed % 4 < 2 else partly_known(hand, Random(seed))
        assert audit(hand) == audit(other) == (), f"seed {seed}"


@pytest.mark.slow
def test_most_slips_are_caught():
    slips = [slip_trial(play(seed), seed, SLIPS[seed % len(SLIPS)]) for seed in range(2100)]
    assert caught(on_side(slips, "melded")) >= 0.75
    # Most slips in held cards leave a hand that could have been played.
    assert caught(slips) >= 0.68
