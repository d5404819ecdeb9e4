"""A page that was left open never changes the winner of a game that has ended since, unasked."""

import pytest

from tests.helpers.phones import Form, words

# Each would make Bob the winner. They are a page, its form, and what is typed there.
STALE = {
    "a penalty": ("/adjustments", "#adjustment", {"seat_id": 1, "points": "-50", "note": "Late"}),
    "removing a penalty": ("/adjustments", ".lines form", {}),
    "deleting a hand": ("/hands/1", "form[action$=delete]", {}),
    "taking someone out": ("/hands/1", "form[action$=take-out]", {}),
    "a correction": ("/hands/1/edit", "form[data-seat='1']", {"net": "5"}),
    "the next hand's totals": (
        "/hands/3/totals",
        "#totals",
        {"seat-1-net": "0", "seat-2-net": "90", "seat-3-net": "0"},
    ),
}


@pytest.fixture
def close_game(phone):
    game = phone.start(3).play([60, 0, 0], [0, 80, 0])
    game.do("/adjustments", seat=2, points="-30", note="Misdeal")
    return game


@pytest.mark.parametrize("what", STALE)
def test_it_is_asked_about_and_then_saved(phone, close_game, what):
    path, selector, typed = STALE[what]
    form = phone.form(close_game.path + path, selector)
    close_game.do("/end")
    response = form.send(**typed)
    assert (response.status_code, close_game.json["winners"]) == (409, [1])
    assert "Ann won it. With this change, Bob would have won." in words(response)
    assert Form(phone, response, "main form:not([hidden])").send().status_code == 303
    assert close_game.json["winners"] == [2]


@pytest.mark.parametrize("what", STALE)
def test_a_page_opened_after_the_end_needs_no_question(phone, close_game, what):
    path, selector, typed = STALE[what]
    close_game.do("/end")
    assert phone.form(close_game.path + path, selector).send(**typed).status_code == 303


def test_a_penalty_that_leaves_the_winner_alone_needs_no_question(phone, close_game):
    form = phone.form(close_game.path + "/adjustments", "#adjustment")
    close_game.do("/end")
    assert form.send(seat_id=2, points="-5", note="Late").status_code == 303


def test_a_typing_error_does_not_hide_that_the_game_ended(phone, close_game):
    form = phone.form(close_game.path + "/adjustments", "#adjustment")
    close_game.do("/end")
    again = Form(phone, form.send(seat_id=1, points="-5o", note="Late"), "#adjustment")
    assert again.send(points="-50").status_code == 409


def test_a_rules_page_left_open_does_not_undo_a_win_unasked(game):
    form = game.phone.form(game.path + "/options", "#rules")
    game.play([510, 150])
    assert (form.send(target="1000").status_code, game.json["winners"]) == (409, [1])


def test_a_rules_page_left_open_through_a_rematch_is_offered_to_the_new_game(phone, game):
    form = phone.form(game.path + "/options", "#rules")
    rematch = phone.at(game.play([510, 150]).post("/rematch"))
    phone.form(form.send(target="1000").location, "#rules").send()
    assert (game.json["winners"], rematch.json["rules"]["target"]) == ([1], 1000)
