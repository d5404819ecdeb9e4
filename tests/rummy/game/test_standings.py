from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.game.model import NOBODY, Adjustment
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.games import cases, game_of

OUT, HOLDING = ("K K K", ""), ("Q Q Q J J J", "2")


def totals(game):
    return list(standings(game).totals.values())


def answered(game, seat):
    return replace(game, hands=(*game.hands[:-1], replace(game.hands[-1], said_out=seat)))


@pytest.mark.parametrize("case", cases("endings"), ids=lambda case: case["about"])
def test_ending_case(case):
    game = game_of(case["hands"], **case.get("rules", {}))
    assert (totals(game), standings(game).winners) == (case["totals"], case["winners"])


@given(st.lists(st.lists(st.integers(-100, 250), min_size=3, max_size=3), min_size=1, max_size=12))
def test_the_game_ends_when_someone_first_leads_alone_at_the_target(hands):
    running = list(accumulate(hands, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))
    final = next((t for t in running if max(t) >= 500 and t.count(max(t)) == 1), None)
    game = game_of(hands)
    assert totals(game) == (final or running[-1])
    assert standings(game).winners == ([final.index(max(final)) + 1] if final else [])


def test_equal_totals_share_a_place():
    assert standings(game_of([[100, 500, 100, 5]])).places == {1: 2, 2: 1, 3: 2, 4: 4}


def test_hands_after_the_win_are_kept_but_not_counted():
    result = standings(game_of([[500, 0], [0, 900]]))
    assert (result.totals, result.rows[1].after_win) == ({1: 500, 2: 0}, True)


def test_no_hand_after_an_unfinished_one_decides_the_game():
    game = game_of([[10, None], [500, 0]])
    assert (totals(game), standings(game).winners) == ([500, 0], [])


def test_whoever_went_out_wins_from_behind():
    result = standings(game_of([[480, 480], [OUT, HOLDING]], finish="went-out"))
    assert (result.totals, result.places) == ({1: 510, 2: 538}, {1: 1, 2: 2})


def test_going_out_short_of_the_target_does_not_win():
    assert standings(game_of([[0, 480], [OUT, HOLDING]], finish="went-out")).winners == [2]


def test_who_went_out_is_asked_only_when_the_win_depends_on_it():
    assert not standings(game_of([[510, 20]], finish="went-out")).ask_who_went_out
    game = game_of([[510, 520]], finish="went-out")
    assert standings(game).ask_who_went_out
    assert standings(game).winners == []
    assert standings(answered(game, 1)).winners == [1]
    assert standings(answered(game, NOBODY)).winners == [2]


def test_the_bonus_goes_to_whoever_went_out_unless_they_typed_a_net_score():
    assert totals(game_of([[OUT, HOLDING]], out_bonus=25)) == [55, 58]
    assert totals(answered(game_of([[55, HOLDING]], out_bonus=25), 1)) == [55, 58]


def test_an_empty_hand_under_floating_is_asked_about():
    game = game_of([[OUT, HOLDING]], preset="floating", out_bonus=25)
    assert standings(game).ask_who_went_out
    assert (totals(game), totals(answered(game, 1))) == ([30, 58], [55, 58])


def test_partners_share_a_total_and_the_win():
    result = standings(game_of([[300, 10, 220, -30]], partners=True))
    assert result.totals == {1: 520, 2: -20, 3: 520, 4: -20}
    assert (result.winners, result.places[2]) == ([1, 3], 2)


def test_a_penalty_on_the_winning_hand_reopens_the_game():
    game = replace(game_of([[505, 0]]), adjustments=(Adjustment(1, 1, 1, -10, "misdeal"),))
    assert (totals(game), standings(game).over) == ([495, 0], False)


def test_a_raised_target_reopens_the_game_and_a_lowered_one_waits_for_the_next_hand():
    assert not standings(replace(game_of([[505, 0]]), rules=choose_rules({"target": 900}))).over
    assert not standings(replace(game_of([[300, 0]]), rules=choose_rules({"target": 200}))).over


@pytest.mark.parametrize("case", cases("family-endings"), ids=lambda case: case["about"])
def test_family_ending_case(case, phone):
    game = phone.start(len(case["totals"]), **case["rules"])
    for number, hand in enumerate(case["hands"], 1):
        for seat, (melded, held) in enumerate(hand, 1):
            game.do(f"/hands/{number}/edit", seat=seat, melded_total=melded, held_total=held)
    assert (game.totals, game.json["winners"]) == (case["totals"], case["winners"])


def test_having_to_go_out_asks_who_did_only_at_the_target():
    assert not standings(game_of([[490, 20]], finish="must-go-out")).ask_who_went_out
    game = game_of([[510, 20]], finish="must-go-out")
    assert (bool(standings(game).ask_who_went_out), standings(game).winners) == (True, [])
    assert standings(answered(game, 1)).winners == [1]
    for other in (2, NOBODY):
        result = standings(answered(game, other))
        assert (result.ask_who_went_out, result.over) == (None, False)


def test_a_tie_means_nothing_when_the_winner_must_go_out():
    assert standings(game_of([[510, 510]])).tied
    assert not standings(answered(game_of([[510, 510]], finish="must-go-out"), NOBODY)).tied


def test_who_went_out_is_asked_when_the_deductions_hang_on_it():
    game = game_of([[40, HOLDING]], nobody_out="forgive")
    assert standings(game).ask_who_went_out
    assert (totals(answered(game, 1)), totals(answered(game, NOBODY))) == ([40, 58], [40, 60])
    assert not standings(game_of([[40, 50]], nobody_out="forgive")).ask_who_went_out
    assert not standings(game_of([[40, HOLDING]])).ask_who_went_out


def test_who_went_out_is_asked_when_an_adjustment_makes_the_win_hang_on_it():
    game = game_of([[510, 495]], finish="went-out").with_adjustment(2, 20, "Agreed")
    assert (bool(standings(game).ask_who_went_out), standings(game).winners) == (True, [])
    assert standings(answered(game, 1)).winners == [1]


def test_the_lead_bonus_is_the_line_after_the_last_hand_and_its_penalties():
    game = game_of([[30, 20], [0, 0]], hands=2, lead_bonus=50).with_adjustment(1, -15, "Misdeal")
    rows = standings(game).rows
    assert [row.note for row in rows] == ["", "", "Misdeal", "Bonus for the lead"]
    assert (rows[-1].points, rows[-1].counted, totals(game)) == ({2: 50}, True, [15, 70])


@pytest.mark.parametrize(
    ("hands", "ended_early"), [([[20, 20], [5, 5]], False), ([[25, 25]], False), ([[25, 0]], True)]
)
def test_there_is_no_lead_bonus_for_a_tie_or_before_the_last_hand(hands, ended_early):
    game = replace(game_of(hands, hands=2, lead_bonus=50), ended_early=ended_early)
    assert max(totals(game)) == 25


def test_someone_who_left_cannot_win_a_game_ended_early():
    game = game_of([[300, 20, 10]])
    seats = (game.seats[0]._replace(left_before=2), *game.seats[1:])
    assert standings(replace(game, seats=seats, ended_early=True)).winners == [2]
