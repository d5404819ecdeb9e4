import pytest

from tests.phones import words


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
    game.play([490, 480]).do("/adjustments", seat=1, points="10", note="Agreed")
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
