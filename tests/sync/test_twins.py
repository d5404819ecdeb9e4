"""Two phones disagree about which game a hand is in, or about who won."""

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.phones import Game, words
from tests.helpers.questions import Question, nothing_waits, points


def games(game):
    return [each["number"] for each in game.phone.get(game.table + ".json").json["games"]]


@pytest.mark.parametrize("fourth", [[30, 45], [35, 45]], ids=["nearly equal", "different"])
def test_a_rematch_after_a_mistyped_win_goes_back_into_the_game_that_went_on(game, fourth):
    outbox = Outbox(game.play([400, 100]).on_another_phone())
    outbox.deal(120, 20)
    outbox.start().deal(*fourth)
    outbox.deal(5, 6)
    game.play([20, 20], [30, 40])
    outbox.send()
    Question(game).answer("Keep the saved one")
    asked = Question(game).leads_to("It is hand 3 of game 1")
    if fourth == [30, 45]:
        asked.answer("Keep the saved one")
    else:
        asked.answer("Save these choices", **asked.radio(1, "Saved"), **asked.radio(2, "Saved"))
    assert (points(game), games(game)) == ([[400, 100], [20, 20], [30, 40], [5, 6]], [1])


def test_a_rematch_that_was_really_played_stays_though_another_phone_went_on(game):
    outbox = Outbox(game.play([400, 100]).on_another_phone())
    outbox.deal(120, 20)
    outbox.start().deal(1, 2)
    outbox.deal(3, 4)
    game.play([120, 20], [30, 40])
    outbox.send()
    Question(game).answer("It is another hand: save it as hand 1")
    assert points(Game(game.phone, game.table + "/games/2")) == [[1, 2], [3, 4]]


def test_a_hand_that_the_phone_only_missed_is_no_reason_to_doubt_its_rematch(game):
    outbox = Outbox(game.on_another_phone())
    outbox.deal(500, 20)
    outbox.start().deal(1, 2)
    game.play([-5, 7], [500, 20])
    outbox.send()
    Question(game).answer("It is hand 2, which has the same scores")
    assert nothing_waits(game)


def test_a_hand_with_one_slip_in_it_does_not_count_in_two_games(game):
    outbox = Outbox(game.play([90, 0]).on_another_phone())
    game.do("/end")
    game.do("/rematch")
    Game(game.phone, game.table + "/games/2").play([30, 40])
    outbox.deal(30, 45)
    outbox.send()
    assert "Hand 1 of game 2 has the same score for Ann." in Question(game).text


def test_a_guest_whose_name_two_phones_spell_differently_does_not_double_a_game(game):
    first, second = Outbox(game.play([500, 0])), Outbox(game.on_another_phone())
    first.start("Ann", "Rob").deal(30, 40)
    second.start("Ann", "Robby").deal(30, 40)
    first.send()
    second.send()
    assert "Hand 1 of game 2 has the same score for Ann." in Question(game).text


def test_a_new_player_is_not_mixed_up_with_someone_who_was_given_that_name_meanwhile(game):
    outbox = Outbox(game.play([0, 500]).on_another_phone())
    outbox.start("Cy", "Ann", "Bob").deal(500, 1, 2)
    game.do("/player", seat=2, name="Cy")
    outbox.send()
    people = game.phone.get(game.table + "/standings.json").json["people"]
    assert {p["name"]: (p["wins"], p["games"]) for p in people} == {
        "Ann": (0, 2),
        "Cy": (1, 2),
        "Cy 2": (1, 1),
    }


@pytest.mark.parametrize(
    ("path", "fields", "result"),
    [
        ("/adjustments", {"seat_id": 1, "points": -50, "note": "Misdeal"}, "Bob won it"),
        ("/options", {"target": 1000}, "it is not over yet"),
        ("/player", {"seat": 1, "name": "Annie"}, None),
    ],
)
def test_a_phone_is_told_when_the_win_that_it_announced_does_not_stand(game, path, fields, result):
    outbox = Outbox(game.play([400, 400]).on_another_phone())
    game.do(path, **fields)
    outbox.deal(120, 110)
    announced = [{"game": 1, "winners": [{"id": 1, "name": "Ann", "person": 1}]}]
    notice = outbox.post(announced=announced)["notice"]
    assert notice.endswith(f"{result}.") if result else not notice


def test_a_deleted_hand_does_not_come_back_beside_its_own_correction(game):
    outbox = Outbox(game.play([10, 20]).on_another_phone())
    outbox.enter(1, 15, 20)
    game.do("/hands/1/delete")
    outbox.send()
    Question(game).answer("It is another hand")
    response = game.undo(back=1)
    assert "it would count twice" in words(response)
    assert game.totals == [15, 20]


def test_a_penalty_that_two_phones_write_down_counts_once_unless_it_is_sent_again(game):
    phones = (game.phone, game.on_another_phone().phone)
    first, second = (phone.form(game.path + "/adjustments", "#adjustment") for phone in phones)
    penalty = {"seat_id": 2, "direction": "take", "points": 25}
    first.send(**penalty, note="Misdeal")
    response = second.send(**penalty, note="dealt wrong")
    assert (response.status_code, game.totals) == (409, [0, -25])
    type(second)(phones[1], response, "#adjustment").send()
    assert game.totals == [0, -50]


def test_a_deleted_hand_is_known_by_its_id_when_the_numbers_have_shifted(game):
    outbox = Outbox(game.play([1, 2], [3, 4], [50, 60]).on_another_phone())
    outbox.enter(3, 55, 65)
    for number in (1, 2):
        game.do(f"/hands/{number}/delete")
    outbox.send()
    Question(game).answer("It is another hand")
    assert "it would count twice" in words(game.undo(back=1))


def test_a_hand_that_another_phone_put_in_the_wrong_game_can_be_moved_and_moved_back(game):
    outbox = Outbox(game.play([400, 100]).on_another_phone())
    outbox.deal(25, 20)
    outbox.deal(30, 40)
    game.play([250, 20]).do("/rematch")
    second = Game(game.phone, game.table + "/games/2").play([30, 40])
    outbox.send()
    Question(game).leads_to("Use the new one").answer("Save it, and change the result")
    Question(game).answer("It is that hand, but it belongs in game 1")
    assert (game.totals, points(second)) == ([455, 160], [])
    game.undo()
    assert (game.totals, points(second), nothing_waits(game)) == ([425, 120], [[30, 40]], False)


@pytest.mark.parametrize(("answer", "totals"), [("delete", [45, 60]), ("keep", [90, 120])])
def test_the_table_is_asked_about_a_hand_that_two_phones_entered_in_turn(game, answer, totals):
    game.play([45, 60]).on_another_phone().play([45, 60])
    game.phone.form(game.path, f".entered-twice [action$={answer}]").send()
    assert (game.totals, "entered twice" in game.get().text) == (totals, False)


def test_a_drop_leaves_a_hand_that_another_phone_has_played_on_from(game):
    outbox = Outbox(game.on_another_phone())
    hand = outbox.deal(10, 20)
    outbox.post()
    game.play([30, 40])
    assert "was not deleted" in outbox.drop(hand).post()["notice"]
    assert game.totals == [40, 60]


@pytest.mark.parametrize(
    "hands", [[[10, 20], [5, 5]], [[None, 20]]], ids=["played on", "one player"]
)
def test_a_repeat_is_asked_about_until_it_is_answered(game, hands):
    assert "Was hand 2 entered twice?" in words(game.play([10, 20], *hands).get())


def test_another_game_keeps_the_stake_and_anyone_who_was_renamed(phone):
    game = phone.start(stake="0.10").play([500, 100])
    outbox = Outbox(game.on_another_phone())
    outbox.start().deal(100, 500)
    game.do("/player", seat=2, name="Robert")
    phone.at(game.post("/rematch")).play([5, 6])
    outbox.send()
    Question(game).answer("It is another game")
    other = Game(phone, game.table + "/games/3").json
    assert [player["name"] for player in other["players"]] == ["Ann", "Robert"]
    assert other["payments"] == [{"from": 1, "to": 2, "amount": "40.00"}]
