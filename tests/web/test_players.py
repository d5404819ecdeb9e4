import pytest

from tests.helpers.phones import Form, page, words


def test_the_deal_passes_left_from_whoever_was_chosen(phone):
    game = phone.start(3)
    game.do("/player", seat=3, move="deal")
    assert game.dealer == "Cy"
    assert game.play([1, 1, 1]).dealer == "Ann"
    assert "Cy dealt" in words(game.get("/hands/1"), "header")


def test_renaming_and_reseating_change_no_score(phone):
    game = phone.start(3).play([10, 20, 30])
    game.do("/player", seat=1, name="Annie")
    game.do("/player", seat=1, to=3)
    assert [player["name"] for player in game.json["players"]] == ["Bob", "Cy", "Annie"]
    assert game.totals == [20, 30, 10]
    assert game.post("/player", seat=1, name="cy").status_code == 422


def test_a_latecomer_starts_from_a_total_and_leaves_past_hands_alone(game):
    game.play([("K K K", ""), 20])
    game.do("/players", name="Cy", total="15", minus="y")
    assert words(game.get(), ".deal").startswith("Bob deals 7 cards")
    assert game.play([1, 1, 1]).totals == [31, 21, -14]
    assert game.post("/players", name="Dee", total="500").status_code == 422


def test_a_latecomer_is_not_said_to_sit_out(phone):
    game = phone.start(3).play([1, None, None])
    game.do("/player", seat=3, move="sit-out", hand_id=1)
    game.do("/players", name="Dee")
    assert words(game.get(), ".marks span") == "dealt sits out joins later"
    assert words(game.get("/players"), "#seated a:last-child") == "Dee Plays from hand 2"
    assert "sits out" not in words(game.get("/player?seat=4")).lower()


def test_a_refused_latecomer_is_not_listed(game):
    response = game.post("/players", name="Dee", total="500")
    assert response.status_code == 422
    assert page(response).select("details[open] #latecomer .error")
    assert not page(response).select("#others")


def test_one_of_two_players_is_told_why_they_stay(game):
    assert "needs two players" in words(game.get("/player?seat=1"), "#stays")


def test_sitting_out_lasts_one_hand(phone):
    game = phone.start(3).play([1, 1, 1])
    game.do("/player", seat=2, move="sit-out")
    assert game.dealer == "Cy"
    assert game.post("/hands/2/edit", seat=2, net=5).status_code == 422
    assert game.play([10, None, 10], [1, 1, 1]).totals == [12, 2, 12]


def test_a_hand_stops_waiting_for_someone_who_leaves(phone):
    game = phone.start(3).play([1, 1, 400], [10, 10, None])
    game.do("/player", seat=3, move="leave", hand_id=2)
    assert game.play([1, 1]).totals == [12, 12, 400]
    assert game.post("/player", seat=1, move="leave").status_code == 422
    game.do("/player", seat=3, move="come-back")
    assert game.play([0, 0, 100]).json["winners"] == [3]


def test_partners_keep_their_pair_through_reseating_and_a_rematch(phone):
    game = phone.start(4, partners="y").play([300, 1, 200, 2])
    game.do("/player", seat=3, to=2)
    assert (game.totals, game.json["winners"]) == ([500, 500, 3, 3], [1, 2])
    again = phone.at(game.post("/rematch"))
    assert [player["name"] for player in again.json["players"]] == ["Ann", "Bob", "Cy", "Dee"]


def test_a_penalty_is_a_line_on_the_sheet_added_once(phone, game):
    form = phone.form(game.play([10, 20]).path + "/adjustments")
    for _ in range(2):
        form.send(seat_id="2", points="−25", note="Misdeal")
    assert game.totals == [10, -5]
    assert "Misdeal −25 −5" in words(game.get(), ".sheet")
    phone.form(game.path + "/adjustments", "form[action$=delete]").send()
    assert game.totals == [10, 20]


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ({"points": "50", "direction": "take"}, -50),
        ({"points": "50", "direction": "give"}, 50),
        ({"points": "-50", "direction": "take"}, -50),
        ({"points": "+50"}, 50),
    ],
)
def test_a_penalty_goes_the_way_that_was_said(phone, game, typed, total):
    phone.form(game.path + "/adjustments").send(seat_id="1", note="Misdeal", **typed)
    assert game.totals == [total, 0]


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ({"points": "50"}, "taken away or given"),
        ({"points": "-50", "direction": "give"}, "says the opposite"),
        ({"points": "+50", "direction": "take"}, "says the opposite"),
        ({"points": "fifty", "direction": "take"}, "not a whole number"),
        ({"points": "0", "direction": "take"}, "how many points"),
        ({"points": "50", "direction": "take", "seat_id": ""}, "whose points"),
    ],
)
def test_a_doubtful_penalty_is_asked_about_and_kept(phone, game, typed, sentence):
    sent = {"seat_id": "1", "note": "Misdeal"} | typed
    response = phone.form(game.path + "/adjustments").send(**sent)
    assert (response.status_code, game.totals) == (422, [0, 0])
    assert sentence in words(response, ".error")
    kept = Form(phone, response, "form").fields
    assert all(kept.get(name, [""]) == [value] for name, value in sent.items())


def test_leaving_while_a_hand_is_being_scored_is_from_the_next_unless_said(phone):
    game = phone.start(3).play([1, 1, None])
    game.do("/player", seat=3, move="leave")
    game.enter(1, 3, net="24")
    assert game.play([1, 1]).totals == [2, 2, 24]


def test_someone_left_out_by_mistake_can_be_dealt_in(phone):
    game = phone.start(3).play([1, 1, None])
    game.do("/player", seat=3, move="sit-out", hand_id=1)
    phone.form(game.path + "/hands/1", "form[action$=deal-in]").send()
    game.enter(1, 3, net="24")
    assert game.totals == [1, 1, 24]


def test_a_hand_deleted_and_entered_again_has_the_same_players(phone):
    game = phone.start(3)
    game.do("/player", seat=3, move="sit-out")
    game.play([1, 1]).do("/hands/1/delete")
    assert game.play([2, 2]).totals == [2, 2, 0]


def test_nobody_changes_a_result_by_coming_or_going(phone):
    game = phone.start(3, hands=1).play([-10, -20, -30])
    assert game.post("/players", name="Dee").status_code == 422
    assert game.post("/player", seat=1, move="leave").status_code == 422
    game = phone.start(hands=1).play([-10, None])
    game.do("/players", name="Cy")
    game.enter(1, 2, net="-20")
    assert game.json["winners"] == [1]


def test_an_adjustment_does_not_end_the_game_before_the_hand_is_scored(game):
    game.play([490, 480]).do("/adjustments", seat=1, points="+10", note="Agreed")
    assert game.play([0, 100]).json["winners"] == [2]


@pytest.mark.parametrize("away_next", [[1], [1, 2]])
def test_deleting_a_hand_never_leaves_the_next_without_players(phone, away_next):
    game = phone.start(4)
    for seat in (3, 4):
        game.do("/player", seat=seat, move="sit-out")
    game.play([1, 1])
    for seat in away_next:
        game.do("/player", seat=seat, move="sit-out")
    game.do("/hands/1/delete")
    assert game.get().status_code == 200
    assert phone.upload(phone.get(game.table + ".json").data).status_code == 303


def press(game, seat, label):
    """The form of a button on a player's page."""
    response = game.get(f"/player?seat={seat}")
    labels = [form.button.text.strip() for form in page(response).select(".moves form")]
    return Form(game.phone, response, f".moves form:nth-child({labels.index(label) + 1})")


def names(game):
    return [player["name"] for player in game.json["players"]]


def test_sitting_out_the_next_hand_too_does_not_deal_them_back_into_this_one(phone):
    game = phone.start(3).play([1, 1, 1])
    press(game, 3, "Sit out hand 2").send()
    game.play([10, None, None])
    press(game, 3, "Sit out hand 3").send()
    game.enter(2, 2, net="10")
    assert game.play([100, 100]).play([1, 1, 1]).totals == [112, 112, 2]


def test_someone_can_sit_out_many_hands_ahead_and_come_back_early(phone):
    game = phone.start(3)
    for number in (1, 2, 3, 4):
        press(game, 3, f"Sit out hand {number}").send()
    assert "Sits out hands 1, 2, 3 and 4" in words(game.get("/players"))
    game.play([1, 1], [1, 1])
    press(game, 3, "Deal them back in").send()
    assert game.play([1, 1, 7]).totals == [3, 3, 7]


def test_no_hand_to_come_is_left_with_one_player(phone):
    game = phone.start(3)
    game.do("/player", seat=3, move="sit-out", hand_id=2)
    assert game.post("/player", seat=2, move="sit-out", hand_id=2).status_code == 422
    assert game.post("/player", seat=2, move="leave").status_code == 422


def test_deleting_and_restoring_a_hand_keep_the_numbers_of_the_hands_sat_out(phone):
    game = phone.start(3).play([1, 1, 1])
    press(game, 3, "Sit out hand 2").send()
    game.do("/hands/1/delete")
    assert "Sits out hand 2" in words(game.get("/players"))
    game.undo()
    assert "Sits out hand 2" in words(game.get("/players"))


def test_a_latecomer_is_not_dealt_into_a_full_hand(phone):
    game = phone.start(8)
    game.play([5]).undo()
    game.do("/player", seat=8, move="leave", hand_id=2)
    assert "from hand 2" in words(game.get("/players"))
    game.do("/players", name="Ida")
    for seat in range(1, 9):
        game.enter(1, seat, net="1")
    assert game.play([1] * 7 + [None, 5]).totals == [2] * 7 + [1, 5]


def test_a_latecomer_added_by_mistake_can_be_removed(phone, game):
    game.play([10, 20]).do("/players", name="Cyy", total="400")
    game.play([1, 2])
    phone.form(game.path + "/player?seat=3", ".confirm form").send()
    assert (names(game), game.totals, game.json["adjustments"]) == (["Ann", "Bob"], [11, 22], [])
    assert "Cyy" not in phone.get(game.table + ".json").text


def test_a_form_for_a_removed_latecomer_is_not_saved_for_the_next(game):
    game.do("/players", name="Cy")
    game.do("/player", seat=3, move="remove")
    game.do("/players", name="Dee")
    game.post("/hands/1/edit", seat=3, seat_id=3, net=50)
    assert game.json["hands"] == []


def test_someone_with_a_score_cannot_be_removed(phone):
    game = phone.start(3).play([1, 2, 3])
    assert not page(game.get("/player?seat=3")).select(".confirm")
    assert "Cy has a score on the sheet" in words(game.get("/player?seat=3"), "#stays")
    assert game.post("/player", seat=3, move="remove").status_code == 422
    game.do("/hands/1/delete")
    game.do("/player", seat=3, move="remove")
    assert "players has been removed" in words(game.undo(), ".error")


@pytest.mark.parametrize("partners", ["", "y"])
def test_a_latecomer_never_wins_without_playing(phone, partners):
    game = phone.start(4, partners=partners).play([30, 10, 5, 5])
    game.do("/players", name="Eve", total="400", seat=1)
    game.do("/end")
    assert game.json["winners"] == ([1, 3] if partners else [1])


def test_persian_rummy_is_always_two_pairs(phone):
    game = phone.start(4, preset="persian")
    assert game.post("/player", seat=1, move="sit-out").status_code == 422
    assert game.post("/players", name="Eve", seat=1).status_code == 422
    assert game.play([1, 2, 10, 20]).totals == [11, 22, 11, 22]
    response = phone.start(4).post("/options", preset="persian")
    assert "played in pairs" in words(response, ".error")


def test_a_stale_rename_asks_before_it_replaces_another(phone, game):
    stale = phone.form(game.path + "/player?seat=1", "#rename")
    game.do("/player", seat=1, name="Annie")
    assert (stale.send().status_code, names(game)) == (303, ["Annie", "Bob"])
    response = stale.send(name="Nan")
    assert (response.status_code, names(game)) == (409, ["Annie", "Bob"])
    Form(phone, response, "#rename").send()
    assert names(game) == ["Nan", "Bob"]


def test_a_stale_move_to_a_seat_is_refused_but_a_double_tap_is_not(phone):
    game = phone.start(3)
    stale, other = (phone.form(f"{game.path}/player?seat={seat}", "#reseat") for seat in (1, 3))
    assert [other.send(to=1).status_code for _ in range(2)] == [303, 303]
    assert (stale.send(to=3).status_code, names(game)) == (409, ["Cy", "Ann", "Bob"])


def test_a_stale_choice_of_dealer_is_not_applied_to_a_later_hand(phone):
    game = phone.start(3)
    stale = press(game, 3, "Make them deal hand 1")
    game.play([1, 1, 1])
    assert (stale.send().status_code, game.dealer) == (409, "Bob")


def test_someone_dealt_into_an_old_hand_by_mistake_can_be_taken_out(phone, game):
    game.play([10, 20]).do("/players", name="Eve")
    phone.form(game.path + "/hands/1", "form[action$=deal-in]").send()
    assert game.totals == [0, 0, 0]
    phone.form(game.path + "/hands/1", "form[action$=take-out]:last-child").send()
    assert game.totals == [10, 20, 0]


def test_a_pair_can_win_after_the_other_pair_was_removed(phone):
    game = phone.start(4, partners="y")
    for seat_id in (2, 4):
        game.do("/player", seat_id=seat_id, move="remove")
    assert "win with 510" in words(game.play([500, 10]).get(), ".winner")
