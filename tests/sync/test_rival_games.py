"""The same people are in two games, and nobody chose that. No phone moves until the table says."""

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.phones import Game, fields_of, page
from tests.helpers.questions import Question, games_offered, play_on_in, points


def numbered(game, number):
    return Game(game.phone, f"{game.table}/games/{number}")


def follows_to(game):
    return game.get("/live?follow").json["next"]


def move_stranded(game, selector=""):
    game.phone.form(game.path, ".stranded-hands" + selector).send(move="")


@pytest.mark.parametrize("real_first", [True, False])
@pytest.mark.parametrize("real_hands", [0, 1])
@pytest.mark.parametrize("stale_hands", [0, 1])
def test_both_phones_stay_and_are_asked_whatever_was_played(
    game, real_first, real_hands, stale_hands
):
    chosen, rematch = Outbox(game.play([500, 0])), Outbox(game.on_another_phone())
    chosen.start("Ann", "Bob", "Eve")
    rematch.start()
    for _ in range(real_hands):
        chosen.deal(1, 2, 3)
    for _ in range(stale_hands):
        rematch.deal(10, 20)
    for outbox in (chosen, rematch) if real_first else (rematch, chosen):
        outbox.send()
    real, stale = numbered(game, chosen.game), numbered(game, rematch.game)
    assert (follows_to(real), follows_to(stale)) == (real.path, stale.path)
    assert games_offered(real) == games_offered(stale) != []

    play_on_in(real, asked_in=stale)
    assert follows_to(game) == follows_to(stale) == follows_to(real) == real.path
    assert games_offered(real) == games_offered(stale) == []
    assert ("belong in game" in real.get().text) == bool(stale_hands)


def test_a_hand_of_a_cut_off_rematch_moves_to_the_game_with_the_new_partners(phone):
    game = phone.start(4, partners="y").play([500, 0, 0, 0])
    stale = Outbox(game.on_another_phone(), minutes_ago=1)
    stale.start(partners=True).deal(10, 20, 30, 40)
    real = phone.at(phone.post(game.table + "/new", people=[1, 3, 2, 4], partners="y"))
    stale.send()
    assert games_offered(real) == [
        "Game 2: no hands yet Ann and Bob 0, Cy and Dee 0",
        "Game 3: 1 hand Ann and Cy 40, Bob and Dee 60",
    ]
    play_on_in(real)
    move_stranded(real)
    assert (real.totals, points(numbered(game, 3))) == ([30, 70, 30, 70], [])


def test_a_penalty_in_the_other_game_is_offered_too(game):
    outbox = Outbox(game.play([500, 0]).on_another_phone(), minutes_ago=1)
    outbox.start("Ann", "Bob", "Eve").deal(10, 20, 30)
    game.phone.at(game.post("/rematch")).do("/adjustments", seat=1, points=-50, note="Misdeal")
    real = numbered(game, outbox.send().game)
    play_on_in(real)
    move_stranded(real, ":has([name=adjustment])")
    assert real.totals == [-40, 20, 30]


def test_a_rematch_from_two_games_ago_takes_no_phone_out_of_the_real_game(phone, game):
    stale = Outbox(game.play([500, 0]).on_another_phone())
    second = phone.at(phone.post(game.table + "/new", people=[1, 2], **{"players-0": "Eve"}))
    real = phone.at(second.play([500, 0, 0]).post("/rematch")).play([400, 50, 60])
    stale.start().send()
    assert follows_to(game) == follows_to(second) == follows_to(real) == real.path
    assert len(games_offered(real)) == 2


def test_a_game_that_ends_with_the_question_unanswered_shows_its_win(phone, game):
    stale = Outbox(game.play([500, 0]).on_another_phone())
    real = phone.at(phone.post(game.table + "/new", people=[1, 2], **{"players-0": "Eve"}))
    other = numbered(game, stale.start().send().game)
    assert follows_to(real.play([500, 0, 0])) == real.path
    rematch = phone.at(real.post("/rematch"))
    assert follows_to(other) == follows_to(real) == rematch.path
    assert games_offered(rematch) == []


def test_an_equal_hand_in_the_other_game_counts_once(phone, game):
    outbox = Outbox(game.play([500, 0]).on_another_phone(), minutes_ago=1)
    outbox.start("Ann", "Bob", "Eve").deal(400, 20, 30)
    rematch = phone.at(game.post("/rematch")).play([400, 20])
    outbox.send()
    Question(game).answer("It is that hand, but it belongs in game 3")
    play_on_in(real := numbered(game, 3))
    assert (follows_to(rematch), real.totals, points(rematch)) == (real.path, [400, 20, 30], [])


@pytest.mark.parametrize("went_on", [False, True], ids=["on the win", "after a rematch"])
@pytest.mark.parametrize("minutes_ago", [1, 0], ids=["started first", "started second"])
def test_a_hand_in_a_rival_is_offered_to_a_game_that_was_won_without_it(
    phone, went_on, minutes_ago
):
    game = phone.start(3).play([500, 0, 0])
    outbox = Outbox(game.on_another_phone(), minutes_ago)
    real = phone.at(game.post("/rematch"))
    real.do("/player", seat=3, move="leave")
    outbox.start("Ann", "Bob").deal(100, 200)
    real.play([300, 250, None], [210, 190, None])
    outbox.send()
    assert len(games_offered(real)) == 2
    if went_on:
        move_stranded(phone.at(real.post("/rematch")))
    else:
        play_on_in(real)
        move_stranded(real)
    asked = Question(game).leads_to("It is another hand: save it as hand 1")
    asked.answer("Save it, and change the result")
    assert (real.totals, real.json["winners"]) == ([610, 640, 0], [2])


def test_a_guest_whose_name_was_spelled_two_ways_gets_both_scores(phone, game):
    outbox = Outbox(game.play([500, 0]).on_another_phone())
    real = phone.at(phone.post(game.table + "/new", people=[1, 2], **{"players-0": "Eve"}))
    real.play([400, 50, 20])
    outbox.start("Ann", "Bob", "Evie").deal(50, 100, 7)
    outbox.send()
    play_on_in(real)
    move_stranded(real)
    Question(game).leads_to("It is another hand: save it as hand 2").answer("Evie is Eve")
    assert (real.totals, len(real.json["hands"][1]["entries"])) == ([450, 150, 27], 3)


def test_hands_that_a_wrong_answer_moved_are_offered_back_on_resuming(phone, game):
    outbox = Outbox(game.play([500, 0]).on_another_phone())
    real = phone.at(game.post("/rematch")).play([40, 50])
    wrong = numbered(game, outbox.start("Ann", "Bob", "Eve").send().game)
    play_on_in(wrong)
    move_stranded(wrong)
    real.do("/resume")
    move_stranded(real)
    Question(game).answer("It is another hand: save it as hand 1")
    assert (points(real), points(wrong)) == ([[40, 50]], [])


@pytest.fixture
def mistyped(phone, game):
    """A win was mistyped. It is corrected only after a hand has been entered in the rematch."""
    rematch = phone.at(game.play([300, 200], [250, 30]).post("/rematch")).play([40, 50])
    assert games_offered(rematch) == []
    game.enter(2, 1, net="25")
    return rematch


def test_after_a_mistyped_win_the_table_can_go_back_with_its_hand(game, mistyped):
    play_on_in(game, asked_in=mistyped)
    move_stranded(game)
    assert (follows_to(mistyped), points(mistyped)) == (game.path, [])
    assert game.totals == [365, 280]


def test_after_a_mistyped_win_the_table_can_stay_in_the_rematch(game, mistyped):
    play_on_in(mistyped)
    assert (follows_to(game), games_offered(mistyped)) == (mistyped.path, [])
    assert "belong in game" not in mistyped.get().text


def test_correcting_a_win_from_several_games_ago_asks_nothing(phone, game):
    second = phone.at(game.play([500, 0]).post("/rematch"))
    third = phone.at(second.play([500, 0]).post("/rematch"))
    game.enter(1, 1, net="25")
    assert (follows_to(game), games_offered(third)) == (third.path, [])


def test_a_second_answer_from_an_old_page_changes_nothing(game, mistyped):
    old_page = fields_of(page(game.get()).select_one(".which-game"))
    play_on_in(mistyped)
    game.phone.client.post(game.path + "/play-on", data=old_page)
    assert follows_to(game) == follows_to(mistyped) == mistyped.path


def test_a_wrong_answer_is_mended_by_resuming_the_other_game(game, mistyped):
    play_on_in(game)
    mistyped.do("/resume")
    assert (follows_to(game), points(mistyped)) == (mistyped.path, [[40, 50]])
    assert "belong in game" not in mistyped.get().text


def test_someone_in_two_real_games_settles_it_by_leaving_one(phone):
    first = phone.start(3)
    second = phone.at(phone.post(first.table + "/new", **{"players-0": "Eve", "players-1": "Flo"}))
    second.do("/players", name="Cy", total=0)
    assert (follows_to(first), len(games_offered(first))) == (first.path, 2)
    first.do("/player", seat=3, move="leave")
    assert (follows_to(first), games_offered(first), games_offered(second)) == (first.path, [], [])


def test_a_game_that_was_started_by_mistake_and_deleted_leaves_no_question(phone, game):
    phone.at(phone.post(game.play([100, 50]).table + "/new", people=[1, 2])).do("/delete")
    rematch = phone.at(game.play([450, 30]).post("/rematch"))
    assert "belong in game" not in rematch.get().text


def test_a_game_that_a_cut_off_phone_finished_takes_no_phone_out_of_one_that_went_on(phone, game):
    outbox = Outbox(game.play([500, 0]).on_another_phone())
    real = phone.at(game.post("/rematch"))
    outbox.start("Bob", "Dee").deal(500, 10)
    real.play([30, 40])
    outbox.send()
    assert (follows_to(real), len(games_offered(real))) == (real.path, 2)
