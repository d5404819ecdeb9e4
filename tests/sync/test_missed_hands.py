"""Two phones each miss some hands of one game, and the table answers truthfully."""

from itertools import combinations, permutations

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.questions import Question, nothing_waits, points


def settle(game, *outboxes):
    for outbox in outboxes:
        outbox.send()
    while not nothing_waits(game):
        asked = Question(game)
        truthful = (
            label for label in asked.buttons if "same scores" in label or "another hand" in label
        )
        response = asked.send(next(truthful))
        if response.status_code != 303:
            Question(game, response).answer("Save it, and change the result")


def holding(game, *hands, minutes_ago=1):
    outbox = Outbox(game.on_another_phone(), minutes_ago)
    for entries in hands:
        outbox.deal(*entries)
    return outbox


def test_a_later_hand_with_the_same_points_is_not_merged_into_the_phones_own(game):
    outbox = holding(game, [10, 20], [30, 40], [10, 20])
    settle(game.play([30, 40]), outbox)
    assert game.totals == [50, 80]


def test_a_phones_hands_keep_their_order_so_that_all_of_them_count(game):
    outbox = holding(game, [10, 200], [300, 240], [205, 90])
    settle(game.play([300, 240]), outbox)
    assert (game.totals, game.json["winners"]) == ([515, 530], [2])


def test_a_missed_hand_goes_before_the_later_ones_that_both_phones_have(game):
    outbox = holding(game, [10, 20], [30, 40], [50, 60], [70, 80])
    settle(game.play([30, 40], [50, 60]), outbox)
    assert points(game) == [[10, 20], [30, 40], [50, 60], [70, 80]]


def test_hands_from_two_phones_go_on_the_sheet_in_the_order_that_they_are_answered(game):
    outboxes = holding(game, [10, 200]), holding(game, [205, 90])
    settle(game.play([300, 240]), *outboxes)
    assert (game.totals, game.json["winners"]) == ([515, 530], [2])


def test_a_late_hand_that_would_cut_the_game_short_says_so_and_can_go_last(game):
    outbox = holding(game, [300, 0])
    game.play([200, 0])
    outbox.send()
    holding(game, [0, 90], minutes_ago=0).send()
    assert Question(game).buttons[-3:-1] == [
        "It is another hand: save it as hand 1, which ends the game."
        " You can then move the"
        " later hands to the next game",
        "It is another hand: save it as hand 3",
    ]


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))), ids=str)
def test_hands_that_another_phone_has_in_another_order_count_once(game, order):
    outbox = holding(game, [1, 0], [2, 0], [3, 0], [4, 0])
    settle(game.play(*([hand, 0] for hand in order)), outbox)
    assert [ann for ann, _ in points(game)] == [*order, 4]


def test_two_phones_that_hold_the_same_hands_count_them_once(game):
    outboxes = [holding(game, [1, 0], [2, 0], [3, 0]) for _ in range(2)]
    settle(game.play([2, 0], [3, 0]), *outboxes)
    assert game.totals == [6, 0]


SUBSETS = [list(hands) for size in (1, 2, 3, 4) for hands in combinations((1, 2, 3, 4), size)]


@pytest.mark.slow
@pytest.mark.parametrize("saved", SUBSETS, ids=str)
def test_every_hand_counts_once_whichever_each_phone_missed(phone, saved):
    for unsent in SUBSETS:
        game = phone.start()
        outbox = holding(game, *([hand, 0] for hand in unsent))
        settle(game.play(*([hand, 0] for hand in saved)), outbox)
        on_sheet = [ann for ann, _ in points(game)]
        assert sorted(on_sheet) == sorted({*saved, *unsent}), unsent
        for seen in (saved, unsent):
            assert [hand for hand in on_sheet if hand in seen] == seen, unsent


def test_hands_that_arrive_late_go_before_one_that_was_entered_after_them(game):
    outbox = holding(game.play([300, 300]), [90, 10], [10, 90])
    settle(game.play([130, 115]), outbox)
    assert points(game) == [[300, 300], [90, 10], [10, 90], [130, 115]]
    assert game.json["winners"] == [1]


def test_a_late_hand_counts_towards_the_win_that_came_after_it(game):
    outbox = holding(game.play([400, 400]), [20, 90])
    settle(game.play([90, 5], [5, 30]), outbox)
    assert (game.totals, game.json["winners"]) == ([510, 495], [1])


def test_late_hands_from_two_phones_go_in_the_order_that_they_were_entered(game):
    game.play([420, 400])
    first, second = holding(game, [-30, 40], minutes_ago=2), holding(game, [90, 20])
    game.play([10, 60])
    settle(game, second)
    settle(game, first)
    assert (points(game)[1:], game.json["winners"]) == ([[-30, 40], [90, 20], [10, 60]], [2])


def test_a_phone_that_takes_over_joins_the_game_that_was_being_played(game):
    outbox = holding(game.play([500, 0]))
    outbox.start().deal(0, 500)
    outbox.start().deal(40, 25)
    live = game.phone.at(game.post("/rematch")).play([10, 15])
    settle(game, outbox)
    assert (points(live), game.phone.get(game.table).location) == ([[40, 25], [10, 15]], live.path)
    assert len(game.phone.get(game.table + ".json").json["games"]) == 3
