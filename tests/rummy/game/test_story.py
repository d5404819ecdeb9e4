import re
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rummy.game.model import Adjustment
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import how_it_was_won, story
from tests.helpers.games import NAMES, game_of

OUT, HOLDING = ("K K K", ""), ("5 5 5", "2")  # 30 and 13


def told(game):
    return story(game, standings(game))


def won(game):
    win = how_it_was_won(game, standings(game))
    return win.margin, win.how


def adjusted(game, seat, after, points):
    return replace(game, adjustments=(Adjustment(1, seat, after, points, "Misdeal"),))


def without(game, leaver, before):
    seats = [s._replace(left_before=before) if s.id == leaver else s for s in game.seats]
    return replace(game, seats=tuple(seats))


@pytest.mark.parametrize(
    ("hands", "sentence"),
    [
        ([[85, 12]], "Ann scored 85 and took the lead."),
        ([[20, 5], [HOLDING, OUT]], "Bob went out with 30 and took the lead from Ann."),
        ([[90, 5], [HOLDING, OUT]], "Bob went out with 30, and Ann still leads by 68."),
        ([[20, 5], [OUT, HOLDING]], "Ann went out with 30 and leads by 32."),
        ([[HOLDING, ("Q Q Q", "2")]], "Nobody went out, and Bob took the lead."),
        ([[40, 10], [10, 40]], "Bob scored 40, and Ann and Bob are tied at 50."),
        ([[40, 40, 5]], "Ann and Bob scored 40 each and are tied at 40."),
        ([[40, 40], [10, 15]], "Bob scored 15 and took the lead."),
        ([[40, 30], [-25, -5]], "No total went up, and Bob took the lead from Ann."),
        ([[0, 0]], "No total went up, and Ann and Bob are tied at 0."),
        ([[510, 510]], "Ann and Bob scored 510 each and are tied at 510."),
        ([[40, 30], [5, None]], "Counting hand 2: 1 of 2 scores in."),
        ([[40, None], [5, 9]], "Bob scored 9 and took the lead."),
    ],
)
def test_the_last_hand_in_a_sentence(hands, sentence):
    assert told(game_of(hands)) == sentence


def test_before_any_hand_it_names_the_dealer():
    assert told(replace(game_of([[0, 0]]), hands=())) == "Ann deals hand 1."


@pytest.mark.parametrize(
    ("hands", "sentence"),
    [
        ([[50, 60, 30, 5]], "Ann & Cy scored 80 and took the lead."),
        ([[50, 5, 30, 5], [9, 1, 9, 1]], "Ann & Cy scored 18 and lead by 86."),
        ([[OUT, *[HOLDING] * 3]], "Ann went out with 30, and Ann & Cy took the lead."),
    ],
)
def test_partners_are_told_of_as_a_pair(hands, sentence):
    assert told(game_of(hands, partners=True)) == sentence


@pytest.mark.parametrize(
    ("seat", "after", "points", "sentence"),
    [
        (1, 1, -25, "Ann lost 25 points, and Bob took the lead from Ann."),
        (2, 1, 1, "Bob was given 1 point, and Ann still leads by 9."),
        (2, 0, 50, "Ann scored 40, and Bob took the lead."),
    ],
)
def test_an_adjustment_is_not_put_down_to_a_hand(seat, after, points, sentence):
    assert told(adjusted(game_of([[40, 30]]), seat, after, points)) == sentence


def test_someone_who_left_is_not_called_the_leader():
    game = without(game_of([[90, 30, 10]]), leaver=1, before=2)
    assert told(game) == "Ann scored 90, and Bob leads those still playing."


def test_a_hand_scored_turn_by_turn_is_told_as_it_stands():
    melding = {"melded": "J Q K A", "playing": "y"}
    assert told(game_of([[melding, None]], preset="polish")) == "Ann leads with 45 so far."
    level = game_of([[melding, melding]], preset="polish")
    assert told(level) == "Ann and Bob are tied at 45 so far."


def test_every_claim_about_the_lead_agrees_with_plain_addition():
    random = Random(11)
    claims = set()
    for _ in range(400):
        players = random.randint(2, 4)
        hands = [random.choices([-10, 0, 10, 20], k=players) for _ in range(random.randint(2, 4))]
        sentence = told(game_of(hands))
        before, after = (
            dict(zip(NAMES, map(sum, zip(*played, strict=True)), strict=False))
            for played in (hands[:-1], hands)
        )
        first, second = sorted(after, key=after.get, reverse=True)[:2]
        margin = after[first] - after[second]
        was_first = [name for name in before if before[name] == max(before.values())]
        if margin == 0:
            claim = f"are tied at {after[first]}.".replace("-", "−")
        elif was_first == [first]:
            claim = f"leads by {margin}."
        else:
            claim = "took the lead." if was_first[1:] else f"took the lead from {was_first[0]}."
        assert sentence.endswith(claim), hands
        if margin:
            assert re.findall("|".join(NAMES), sentence.removesuffix(claim))[-1] == first, hands
        claims.add(claim[:8] + str("from" in claim))
    assert len(claims) == 4, "every kind of claim was made"


@pytest.mark.parametrize(
    ("hands", "margin", "how"),
    [
        ([[510, 509]], "by 1 point", "Won it in a single hand."),
        ([[300, 9], [200, 9]], "by 482 points", "Led from the first hand to the last."),
        (
            [[300, 99], [188, 425]],
            "by 36 points",
            "Came from 201 behind and passed Ann on the last hand.",
        ),
        (
            [[10, 50], [90, 0], [400, 0]],
            "by 450 points",
            "Came from 40 behind and led from hand 2 on.",
        ),
        ([[500, 500], [5, 0]], "by 5 points", "Broke the tie on the last hand."),
    ],
)
def test_how_a_game_was_won(hands, margin, how):
    assert won(game_of(hands)) == (margin, how)


def test_a_shared_win_has_no_margin():
    assert won(game_of([[50, 20], [20, 50]], hands=2)) == ("with 70 each", "Tied after 2 hands.")


def test_a_pair_is_measured_against_the_other_pair():
    assert won(game_of([[300, 200, 250, 100]], partners=True))[0] == "by 250 points"


@pytest.mark.parametrize("finish", ["went-out", "must-go-out"])
def test_a_winner_with_fewer_points_is_given_no_margin(finish):
    game = game_of([[499, 475], [HOLDING, OUT]], finish=finish)
    assert won(game) == ("by going out", "Ann had more points, but did not go out.")


def test_a_higher_total_that_left_is_explained():
    game = replace(without(game_of([[90, 30, 10]]), leaver=1, before=2), ended_early=True)
    assert won(game) == ("with 30", "Ann had more points, but had left.")


def test_a_win_decided_by_a_penalty_says_so():
    game = adjusted(game_of([[100, 100], [420, 410]]), seat=1, after=2, points=-15)
    assert won(game) == ("by 5 points", "Went ahead on an adjustment.")


def test_a_game_in_play_has_no_win():
    game = game_of([[10, 20]])
    assert how_it_was_won(game, standings(game)) is None
