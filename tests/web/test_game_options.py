from random import Random

import pytest

from tests.helpers.phones import Form, page, words
from tests.helpers.random_rules import random_options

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
    preview = game.post("/options", preset="5-10-15", jokers="0", ask="")
    assert game.totals == [108, -15]
    assert "Ann 108 → 99, Bob −15 → −20" in words(preview, "[value=every]")
    told = words(phone.get(Form(phone, preview, "form").send(reach="every").location), ".notice")
    assert "Ann’s hand 2 was entered as a number" in told
    assert "Ann’s hand 3 has a joker" in told
    assert "Ann’s hand 4 has an ace that is not marked" in told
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


def test_a_stale_form_changes_only_what_its_sender_changed(game):
    mine, theirs = (g.phone.form(g.path + "/options") for g in (game, game.on_another_phone()))
    game.play([480, 0])
    theirs.send(target="1000")
    game.play([100, 0])
    assert mine.send(preset="5-10-15").status_code == 303
    rules = game.json["rules"]
    assert (rules["target"], rules["values"], game.json["winners"]) == (1000, "5-10-15", [])


@pytest.mark.parametrize("typed", [{"target": "300"}, {"hands": "3"}])
def test_two_changes_that_clash_are_shown_before_either_wins(phone, game, typed):
    stale = phone.form(game.path + "/options")
    game.do("/options", target="1000", wrap="yes")
    response = stale.send(**typed)
    assert (response.status_code, game.json["rules"]["target"]) == (409, 1000)
    assert "“Target” to 1000" in words(response, ".error")
    Form(phone, response, "form").send(target="300", hands="")
    assert (game.json["rules"]["target"], game.json["rules"]["wrap"]) == (300, True)


def test_a_card_is_given_its_value_in_mid_game_by_tapping(phone, game):
    screen = phone.form(game.path + "/options").tap("add_special").tap("pick", "50")
    screen = screen.tap("edit", "high_ace").tap("pick", "25")
    assert game.json["rules"]["special"] is None, "nothing is stored before it is saved"
    screen.send()
    assert game.play([("QS QH QD, A A A", ""), ("", "QS")]).totals == [145, -50]
    assert "Queen of spades" in words(game.get("/options"), ".value.changed")


def test_a_special_card_can_be_changed_and_removed(phone):
    game = phone.start(special="QS 40, 7 20")
    screen = phone.form(game.path + "/options").tap("edit", "special-0")
    screen.send(special_rank="J", special_suit="♦", special_points="35")
    assert game.json["rules"]["special"] == "J♦ 35, 7 20"
    phone.form(game.path + "/options").tap("edit", "special-1").tap("remove").send()
    assert game.json["rules"]["special"] == "J♦ 35"


def test_a_wild_rank_that_clashes_with_a_special_card_is_changed_by_tapping(phone):
    game = phone.start(special="QS 40")
    screen = phone.form(game.path + "/options").tap("edit", "wild").tap("pick", "Q")
    assert "cannot be wild and special" in screen.page.select_one(".error").text
    screen.tap("pick", "2").send()
    assert (game.json["rules"]["wild"], game.json["rules"]["special"]) == ("2", "Q♠ 40")


def test_every_option_shows_its_real_value_and_comes_back_unchanged(phone):
    for seed in range(8):
        game = phone.start(4, **random_options(Random(seed), 4))
        before = game.json["rules"]
        assert phone.form(game.path + "/options").send().status_code == 303
        assert game.json["rules"] == before
    screen = page(phone.start(4, preset="persian").get("/options"))
    assert screen.select_one("[name=out_bonus]")["placeholder"] == "25"
    assert screen.select_one("[name=jokers] option").text == "4"
    assert screen.select_one("#low_ace strong").text == "15"
