import sqlite3
from contextlib import closing

from tests.helpers.phones import Phone, page, words


def test_the_list_says_what_changed_and_from_whose_phone(phone, game):
    game.shared().play([10, 20])
    phone.post(game.table + "/phone", person=2)
    game.enter(1, 1, net="-5")
    newest = words(phone.get(game.table + "/changes"), "li:first-child")
    assert "Hand 1: Ann −5 (was +10)" in newest
    assert "Bob’s phone" in newest


def test_a_correction_can_be_undone_and_so_can_the_undo(game):
    game.play([("K K K", "2"), 20]).enter(1, 1, held="9")
    game.undo()
    assert game.totals == [28, 20]
    game.undo()
    assert game.totals == [21, 20]


def test_undoing_a_first_entry_leaves_the_hand_waiting(game):
    game.play([10, 20]).undo()
    assert "Waiting for Bob" in words(game.get(), "#next")
    game.enter(1, 2, net="20")
    assert game.totals == [10, 20]


def test_an_undo_never_overwrites_a_later_correction(game):
    game.play([10, 20]).enter(1, 2, net="25")
    refused = game.undo(back=1)
    assert refused.status_code == 422
    assert "Undone" not in words(refused)
    assert game.totals == [10, 25]


def test_a_deleted_hand_comes_back_in_its_place(phone, game):
    game.play([1, 2], [500, 0])
    form = phone.form(game.path + "/hands/1", ".confirm form")
    form.send()
    form.send()
    assert game.totals == [500, 0], "a double tap must not delete the next hand too"
    game.undo()
    assert [hand["entries"][0]["points"] for hand in game.json["hands"]] == [1, 500]


def button(game, saying):
    """The Undo button of the latest change that says this."""
    changes = page(game.phone.get(game.table + "/changes")).select(".changes li")
    line = next(line for line in changes if saying in " ".join(line.text.split()))
    return game.phone.form(game.table + "/changes", f"#{line['id']} form")


def told(game):
    lines = page(game.phone.get(game.table + "/changes")).select(".changes p > span")
    return [" ".join(line.text.split()) for line in lines]


def test_corrections_can_be_undone_in_turn(game):
    game.play([80, 0])
    for points in ("85", "90"):
        game.enter(1, 1, net=points)
    first, second = button(game, "+85 (was +80)"), button(game, "+90 (was +85)")
    assert (second.send().status_code, game.totals) == (303, [85, 0])
    assert (first.send().status_code, game.totals) == (303, [80, 0])


def test_a_used_button_says_that_it_did_nothing(game):
    game.play([80, 0]).enter(1, 1, net="85")
    used = button(game, "+85")
    used.send(once="undo")
    game.undo()
    response = used.send(once="undo")
    assert (response.status_code, game.totals) == (409, [85, 0])
    assert "undone already" in words(response, ".error")
    assert words(response, ".changes .tag") == "Undone Undone"


def test_no_two_hands_have_one_name(game):
    game.play([1, None], [2, None], [3, None]).do("/hands/2/delete")
    game.play([4, None])
    assert told(game)[:5] == [
        "Hand 3: Ann +4",
        "Deleted hand: taken off the sheet",
        "Hand 2: Ann +3",
        "Deleted hand: Ann +2",
        "Hand 1: Ann +1",
    ]
    game.do("/hands/3/delete")
    assert {"Deleted hand (1 of 2): Ann +2", "Deleted hand (2 of 2): Ann +4"} < set(told(game))


def test_a_removed_adjustment_comes_back_in_its_place(phone, game):
    game.play([10, 20]).do("/adjustments", seat=1, points="-5", note="Misdeal")
    game.play([1, 1])
    sheet = words(game.get(), ".sheet")
    phone.form(game.path + "/adjustments", "form[action$=delete]").send()
    assert game.totals == [11, 21]
    game.undo()
    assert (game.totals, words(game.get(), ".sheet")) == ([6, 21], sheet)


def test_an_entry_that_the_rules_no_longer_allow_is_not_brought_back(phone):
    game = phone.start(joker_scores="as-card").play([("7 joker 9", ""), None])
    game.enter(1, 1, melded="7 8 9")
    stamp = phone.get(game.table + "/version").text
    game.do("/options", jokers_wild="no", reach="this", stamp=stamp)
    response = button(game, "Ann +24 (was +24)").send()
    assert "rules have changed" in words(response, ".error")


def test_buttons_from_before_a_restored_backup_change_nothing(make_app, tmp_path):
    file = tmp_path / "scorekeeper.db"
    phone = Phone(make_app(database=str(file)))
    game = phone.start().play([10, 20])
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        game.play([1, None]).do("/adjustments", seat=1, points="+5", note="Lost")
        lost = button(game, "Ann +1"), phone.form(game.path + "/adjustments", "[action$=delete]")
        lost += (phone.form(game.path + "/hands/1", ".confirm form"),)
        lost += (phone.form(game.path + "/deleting", "[action$='games/1/delete']"),)
        backup.backup(live)
    game.enter(1, 2, net="25")
    game.do("/adjustments", seat=2, points="+7", note="Kept")
    for form in lost:
        response = form.send()
        assert (response.status_code, game.totals) == (409, [10, 32])
        assert "restored from a backup" in words(response)


def test_deleting_a_game_takes_its_changes_and_spoils_no_other_button(phone, game):
    second = phone.at(game.play([10, 20]).post("/rematch")).play([33, 44])
    undo = button(game, "Bob +20")
    second.do("/delete")
    assert not any("+33" in line for line in told(game))
    assert undo.send().status_code == 303


def test_a_deleted_hand_that_is_both_typed_again_and_brought_back_is_asked_about(game):
    game.play([10, 11], [20, 25], [30, 31]).do("/hands/2/delete")
    game.undo()
    assert "entered twice" not in game.get().text
    game.play([20, 25])
    game.phone.form(game.path, ".entered-twice form").send()
    assert game.totals == [60, 67]


def test_a_removed_adjustment_that_was_typed_again_does_not_come_back_too(phone, game):
    game.do("/adjustments", seat=1, points="-5", note="Misdeal")
    phone.form(game.path + "/adjustments", "form[action$=delete]").send()
    game.do("/adjustments", seat=1, points="-5", note="Dealt wrongly")
    assert "count twice" in words(game.undo())
    assert game.totals == [-5, 0]
