from tests.phones import Form, words

RUN = [("7 8 9", ""), ("", "2")]


def test_a_change_of_rules_applies_from_the_next_hand(game):
    game.play(RUN).do("/options", preset="5-10-15")
    assert game.totals == [24, -2]
    assert game.play(RUN).totals == [39, -7]


def test_raising_the_target_plays_on_after_a_win(game):
    game.play([510, 0]).do("/options", target="1000")
    assert game.play([10, 10]).totals == [520, 10]
    assert game.json["winners"] == []


def test_earlier_hands_follow_only_after_the_new_totals_are_seen(phone):
    game = phone.start(low_ace=15)
    game.play(RUN, [40, ("", "3")], [("7 7 joker", ""), ("", "4")], [("A", ""), ("", "6")])
    before = game.totals
    preview = game.post("/options", preset="5-10-15", jokers="0", earlier="y")
    assert game.totals == before == [108, -15]
    assert words(preview, "tbody") == "Ann10899 Bob−15−20"
    told = words(preview, ".notice")
    assert "Ann’s hand 2 was typed as a number" in told
    assert "Ann’s hand 3 has a joker" in told
    assert "Ann’s hand 4 has an ace that was never called" in told
    Form(phone, preview, "form").send()
    assert game.totals == [99, -20]


def test_a_game_ended_early_has_a_winner_until_it_is_resumed(phone, game):
    game.play([10, 20]).do("/end")
    assert game.json["winners"] == [2]
    phone.at(game.post("/rematch"))
    game.do("/resume")
    assert (game.json["winners"], phone.get(game.table).location) == ([], game.path)


def test_a_deleted_games_number_is_never_used_again(phone, game):
    stale = game.form(1, 1)
    game.do("/delete")
    for path in ("/history", "/statistics", "/table", "/changes", "/invite", "/house-rules"):
        assert phone.get(game.table + path).status_code == 200
    again = phone.at(phone.form(phone.get(game.table).location).send(people=["1", "2"]))
    assert again.path.endswith("/games/2")
    assert stale.send(net="5").status_code == 404


def test_a_hand_whose_entries_were_all_undone_takes_new_rules_and_players(game):
    game.play([5, None]).undo()
    game.do("/options", preset="5-10-15")
    game.do("/players", name="Cy")
    for seat, melded in enumerate(("2 3 4", "K K K", "9 9 9"), 1):
        game.enter(1, seat, melded=melded, held="2")
    assert game.totals == [10, 25, 10]
