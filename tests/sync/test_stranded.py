"""One phone has the winning hand and the rematch, while another carries on in the old game."""

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.phones import Game, words
from tests.helpers.questions import Question, nothing_waits, play_on_in, points

MOVE, LEAVE = {"move": ""}, {}


def after_one_hand(game):
    """Gives a phone that has seen the first hand, and then loses its connection."""
    earlier = Outbox(game, minutes_ago=5)
    earlier.deal(400, 420)
    earlier.send()
    return Outbox(game.on_another_phone(), minutes_ago=1)


@pytest.fixture
def reconnect(game):
    """Ann has won on a phone that is cut off. This sends its hand, and gives the rematch."""
    outbox = after_one_hand(game)
    outbox.deal(110, 30)
    outbox.start("Bob", "Ann")

    def reconnect(answer="It is another hand: save it as hand 2"):
        outbox.send()
        Question(game).answer(answer)
        return Game(game.phone, game.table + "/games/2")

    return reconnect


def press(game, button):
    form = game.phone.form(game.path, ".stranded-hands")
    assert form.send(**button).status_code == form.send(**button).status_code == 303


def test_hands_and_a_penalty_move_to_the_next_game_and_the_win_stands(game, reconnect):
    game.play([("A 2 3", "K"), 35], [20, 25])
    game.do("/adjustments", seat=1, points=-50, note="Misdeal")
    second = reconnect()
    assert "Ann −4, Bob +35" in words(second.get(), ".stranded-hands")
    press(second, MOVE)
    assert (points(second), second.totals) == ([[35, -4], [25, 20]], [60, -34])
    assert (game.totals, game.json["winners"]) == ([510, 450], [1])
    assert "belong in game" not in second.get().text


def test_a_penalty_that_undid_the_win_can_be_moved(game, reconnect):
    game.do("/adjustments", seat=1, points=-50, note="Misdeal")
    second = reconnect("Ann −50 was for this game")
    play_on_in(second)
    press(second, MOVE)
    assert (game.json["winners"], second.totals) == ([1], [0, -50])


def test_they_can_be_left_and_a_card_warning_has_nothing_to_do_with_it(game, reconnect):
    game.play([("7 7 7 K", ""), ("5 5 5", "9")]).do("/hands/2/dismiss")
    second = reconnect()
    press(second, LEAVE)
    assert (points(second), len(points(game))) == ([], 3)
    assert "belong in game" not in second.get().text


def test_only_what_is_ticked_moves(game, reconnect):
    game.play([10, 35], [20, 25])
    second = reconnect()
    press(second, MOVE | {"hand": "3"})
    assert (points(game)[-1], points(second)) == ([10, 35], [[25, 20]])
    assert "belong in game" not in second.get().text


def test_what_was_typed_again_in_the_next_game_counts_once(game, reconnect):
    game.play([10, 35], [20, 25]).do("/adjustments", seat=1, points=-5, note="Misdeal")
    second = reconnect().play([35, 10], [25, None])
    second.do("/adjustments", seat=2, points=-5, note="Dealt wrongly")
    press(second, MOVE)
    assert (points(second), second.totals) == ([[35, 10], [25, 20]], [60, 25])


def test_a_second_penalty_of_the_same_size_is_kept_if_the_table_says_so(game, reconnect):
    game.play([10, 35]).do("/adjustments", seat=2, points=-50, note="Misdeal")
    second = reconnect()
    second.do("/adjustments", seat=1, points=-50, note="Misdeal")
    form = game.phone.form(second.path, ".stranded-hands")
    form.send(**MOVE, second=form.page.select_one("[name=second]")["value"])
    assert second.totals == [-65, 10]


@pytest.mark.parametrize(
    ("label", "totals"),
    [("Ann −50 was for the next", [510, 450]), ("Ann −50 was for this", [470, 485])],
)
def test_a_penalty_made_after_the_winning_hand_does_not_undo_it_unasked(game, label, totals):
    outbox = after_one_hand(game)
    outbox.deal(110, 30)
    game.do("/adjustments", seat=1, points=-50, note="Misdeal")
    game.play([10, 35])
    outbox.send()
    Question(game).leads_to("It is another hand: save it as hand 2").answer(label)
    assert game.totals == totals


def test_a_penalty_for_the_next_game_waits_for_it_and_the_answer_can_be_undone(game):
    outbox = after_one_hand(game)
    outbox.deal(110, 30)
    game.do("/adjustments", seat=2, points=-50, note="Misdeal")
    outbox.send()
    for answer, totals in (("the next", [510, 450]), ("this", [510, 400])):
        Question(game).answer(f"Bob −50 was for {answer} game")
        assert game.totals == totals
        game.undo()
    Question(game).answer("Bob −50 was for the next game")
    second = game.phone.at(game.post("/rematch"))
    press(second, MOVE)
    assert (game.totals, second.totals) == ([510, 450], [0, -50])


def test_each_late_penalty_is_asked_about_even_if_the_winning_hand_was_half_entered(game):
    outbox = after_one_hand(game)
    outbox.deal(None, 90)
    game.play([30, None])
    for seat, points_lost in ((1, -25), (2, -50)):
        game.do("/adjustments", seat=seat, points=points_lost, note="Misdeal")
    outbox.send()
    Question(game).leads_to("Ann −25 was for this game").answer("Bob −50 was for the next game")
    assert (game.totals, game.json["winners"]) == ([405, 510], [2])


def test_a_penalty_for_the_next_game_counts_here_if_this_one_goes_on_after_all(game):
    outbox = after_one_hand(game)
    outbox.deal(110, 30)
    game.do("/adjustments", seat=1, points=-50, note="Misdeal")
    outbox.send()
    Question(game).answer("Ann −50 was for the next game")
    game.enter(2, 1, net="10")
    assert (game.play([100, 10]).totals, game.json["winners"]) == ([460, 460], [])


def test_a_hand_is_offered_to_the_game_that_was_being_played_when_it_was_entered(game):
    outbox = after_one_hand(game)
    outbox.deal(110, 30)
    outbox.start()
    game.play([10, 35])
    outbox.minutes_ago = 0
    outbox.deal(505, 100)
    outbox.start().send()
    Question(game).answer("It is another hand: save it as hand 2")
    press(Game(game.phone, game.table + "/games/3"), MOVE)
    Question(game).answer("It is another hand: save it as hand 1")
    assert Game(game.phone, game.table + "/games/2").totals == [515, 135]


def test_a_moved_hand_goes_before_those_that_were_played_after_it(game, reconnect):
    game.play([10, 35])
    second = reconnect().play([1, 2])
    press(second, MOVE)
    Question(game).answer("It is another hand: save it as hand 1")
    assert points(second) == [[35, 10], [1, 2]]


def test_a_correction_follows_a_hand_that_was_moved(game, reconnect):
    outbox = Outbox(game.play([10, 35]).on_another_phone()).enter(2, None, 45)
    second = reconnect()
    press(second, MOVE)
    outbox.send()
    assert (points(second), nothing_waits(game)) == ([[45, 10]], True)


def test_a_moved_hand_comes_back_only_once_it_is_deleted_in_the_next_game(game, reconnect):
    game.play([10, 35])
    second = reconnect()
    press(second, MOVE)
    assert "Delete it there first" in words(game.undo(back=1))
    second.do("/hands/1/delete")
    game.undo(back=2)
    assert (points(game)[-1], points(second)) == ([10, 35], [])


def test_a_late_hand_for_the_next_game_goes_where_it_was_played(game):
    outbox = after_one_hand(game)
    outbox.deal(-30, 40)
    second = game.phone.at(game.play([110, 30]).post("/rematch")).play([420, 400], [90, 70])
    outbox.send()
    asked = Question(game).leads_to("It is another hand: save it as hand 1 of game 2")
    asked.answer("Save it, and change the result")
    assert (second.totals, second.json["winners"]) == ([480, 510], [2])


@pytest.mark.parametrize("at_once", [True, False])
def test_a_late_hand_can_go_in_the_middle_one_of_three_games(phone, game, at_once):
    outbox = Outbox(game.play([400, 50]).on_another_phone())
    game.play([110, 10])
    outbox.deal(20, 450)
    second = phone.at(game.post("/rematch")).play([300, 40], [205, 70])
    third = phone.at(second.post("/rematch")).play([5, 6])
    outbox.send()
    if not at_once:
        Question(game).answer("It is another hand: save it as hand 3, after the win")
        press(third, MOVE)
    label = "It is another hand: save it as hand 1" + (" of game 2" if at_once else "")
    Question(game).leads_to(label).answer("Save it, and change the result")
    assert (second.totals, second.json["winners"]) == ([525, 560], [2])


def test_a_wrong_no_can_be_undone(game, reconnect):
    game.play([10, 35])
    second = reconnect()
    press(second, LEAVE)
    game.undo()
    press(second, MOVE)
    assert points(second) == [[35, 10]]
