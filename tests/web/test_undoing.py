from tests.phones import words


def test_the_list_says_what_changed_and_from_whose_phone(phone, game):
    game.play([10, 20])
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
    assert game.undo(back=1).status_code == 422
    assert game.totals == [10, 25]


def test_a_deleted_hand_comes_back_in_its_place(phone, game):
    game.play([1, 2], [500, 0])
    form = phone.form(game.path + "/hands/1", ".confirm form")
    form.send()
    form.send()
    assert game.totals == [500, 0], "a double tap must not delete the next hand too"
    game.undo()
    assert [hand["entries"][0]["points"] for hand in game.json["hands"]] == [1, 500]
