import pytest

from tests.phones import Form, page, words
from tests.records import REFERENCE_HAND, cases


def test_the_reference_hand(phone):
    game = phone.start(4).play(REFERENCE_HAND)
    assert game.totals == [44, 31, 11, -51]
    [hand] = game.json["hands"]
    assert (hand["entries"][0]["melded"], hand["warnings"]) == ("A♣ 2♣ 3♣, K♠ K♥ K♦, 8♥", [])
    shown = words(game.get("/hands/1"))
    assert "Ace, low in A-2-3: 1" in shown
    assert "45 − 14 = +31" in shown


@pytest.mark.parametrize("case", cases("endings"), ids=lambda case: case["about"])
def test_ending_case(phone, case):
    game = phone.start(len(case["totals"]), **case.get("rules", {})).play(*case["hands"])
    assert (game.totals, game.json["winners"]) == (case["totals"], case["winners"])


def test_a_save_leads_to_the_next_player_and_then_to_the_scores(game):
    assert game.enter(1, 2, net="5").location == game.path + "/hands/1/edit?seat=1"
    assert "Waiting for Ann" in words(game.get(), "#next")
    assert game.totals == [0, 0]
    assert game.enter(1, 1, net="7").location == game.path


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ({"melded": "K K banana", "held": "5"}, "“banana” is not a card"),
        ({"melded": "K K K", "melded_total": "35"}, "5 apart"),
        ({"net": "9" * 30}, "too big"),
        ({"melded": "", "net": ""}, "Nothing is entered"),
    ],
)
def test_a_fault_keeps_the_input_and_the_saved_entry(game, typed, sentence):
    game.play([10, 20])
    response = game.enter(1, 1, **{"net": ""} | typed)
    assert response.status_code == 422
    assert sentence in words(response, ".fault")
    kept = Form(game.phone, response, "form[data-seat='1']:not([hidden])").fields
    assert {name: kept[name][0] for name in typed} == typed
    assert game.totals == [10, 20]


def test_an_open_ace_comes_back_as_a_choice(game):
    response = game.enter(1, 1, melded="K K K A", held="2")
    assert (response.status_code, game.json["hands"]) == (422, [])
    assert [radio["value"] for radio in page(response).select("[name=ace-0]")] == ["low", "high"]
    Form(game.phone, response, "form[data-seat='1']").send(**{"ace-0": "low"})
    assert game.json["hands"][0]["entries"][0]["points"] == 29


def test_a_correction_infers_the_aces_afresh(game):
    game.play([("A 2 3", ""), 0])
    form = game.form(1, 1)
    form.send(melded=form.fields["melded"][0].replace("2 3", "A A"))
    assert game.totals == [45, 0]


def test_correcting_the_winning_hand_reopens_the_game(game):
    game.play([300, 0], [250, 10])
    assert "Ann wins" in words(game.get(), ".winner")
    game.enter(2, 1, net="25")
    assert (game.totals, game.json["winners"]) == ([325, 10], [])


def test_a_second_player_out_is_asked_about_first(game):
    game.enter(1, 1, melded="K K K")
    response = game.enter(1, 2, melded="5 6 7")
    assert (response.status_code, game.totals) == (422, [0, 0])
    assert "Ann and Bob have nothing left in hand" in words(response)
    Form(game.phone, response, "form[data-seat='2']").send(confirm="yes")
    assert game.totals == [30, 18]


def test_the_same_form_sent_twice_counts_once_and_never_undoes_a_correction(phone, game):
    form = game.form(1, 1)
    assert [form.send(net="10").status_code for _ in range(2)] == [303, 303]
    assert phone.get(game.table + "/version").text.startswith("2-")
    game.enter(1, 1, net="15")
    assert form.send(net="10").status_code == 409
    [hand] = game.json["hands"]
    assert [entry["points"] for entry in hand["entries"]] == [15]


def test_two_edits_of_one_entry_show_both_and_let_the_second_choose(game):
    late = game.on_another_phone().form(1, 1)
    game.enter(1, 1, melded="K K K", held="2")
    response = late.send(melded="5 6 7", held="9")
    assert response.status_code == 409
    assert words(response, ".version") == (
        "Saved 30 − 2 = +28 Melded: K K K In hand: 2 Yours 18 − 9 = +9 Melded: 5 6 7 In hand: 9"
    )
    Form(late.phone, response, "form[data-seat='1']").send()
    assert game.json["hands"][0]["entries"][0]["points"] == 9


def test_a_phone_left_on_a_deleted_hand_cannot_write_into_its_successor(game):
    game.play([10, None])
    stale = game.form(1, 2)
    game.do("/hands/1/delete")
    game.play([30, None])
    response = stale.send(melded="K K K")
    assert (response.status_code, game.json["hands"][0]["complete"]) == (409, False)
    assert Form(game.phone, response, "form[data-seat='2']").fields["melded"] == ["K K K"]


def test_an_open_form_follows_its_hand_and_player_when_their_numbers_change(game):
    game.play([1, 1], [10, None])
    form = game.form(2, 2)
    game.do("/hands/1/delete")
    game.do("/player", seat=2, to=1)
    form.send(net="20")
    assert game.totals == [20, 10]


def test_everyones_totals_are_saved_whole_or_not_at_all(phone):
    game = phone.start(3)
    form = phone.form(game.path + "/hands/1/totals")
    typed = {"seat-1-net": "51", "seat-1-minus": "y", "seat-2-melded_total": "45"}
    typed |= {"seat-2-held_total": "-14"}
    for third in ("", "lots"):
        response = form.send(**typed, **{"seat-3-net": third})
        assert (response.status_code, game.json["hands"]) == (422, [])
        assert Form(phone, response, "form").fields["seat-2-melded_total"] == ["45"]
    form.send(**typed, **{"seat-3-net": "0"})
    assert game.totals == [-51, 31, 0]


def test_totals_leave_an_entry_of_cards_alone(phone, game):
    game.play([("K K K", "2"), None])
    phone.form(game.path + "/hands/1/totals").send(**{"seat-2-net": "5"})
    assert game.json["hands"][0]["entries"][0]["melded"] == "K K K"
    assert game.totals == [28, 5]


def test_in_hand_totals_finish_a_hand_without_erasing_its_melds(phone):
    game = phone.start(preset="polish")
    game.enter(1, 1, melded="K K K", playing="y")
    game.enter(1, 2, melded_total="15", playing="y")
    totals = {"seat-1-held_total": "0", "seat-2-held_total": "14"}
    phone.form(game.path + "/hands/1/totals").send(**totals)
    assert game.totals == [30, 1]


def test_totals_do_not_collide_over_rows_left_blank(phone, game):
    form = phone.form(game.play([5, None]).path + "/hands/1/totals")
    game.enter(1, 1, net="7")
    form.send(**{"seat-2-net": "2"})
    assert game.totals == [7, 2]


def test_one_stale_total_saves_none_until_it_is_settled(phone, game):
    form = phone.form(game.path + "/hands/1/totals")
    game.enter(1, 2, net="9")
    response = form.send(**{"seat-1-net": "1", "seat-2-net": "2"})
    assert response.status_code == 409
    assert [entry["points"] for entry in game.json["hands"][0]["entries"]] == [9]
    Form(phone, response, "form").send(**{"seat-2-choice": "saved"})
    assert game.totals == [1, 9]


def test_melds_so_far_are_provisional(phone):
    game = phone.start(preset="polish")
    game.enter(1, 1, melded="K K K", playing="y")
    game.enter(1, 2, melded="5 6 7", playing="y")
    assert (game.totals, game.json["winners"]) == ([0, 0], [])
    assert "+30 so far" in words(game.get())
    cell = page(game.get()).select_one(".sheet td a")["href"]
    assert phone.form(cell).fields["playing"] == ["y"]
    game.enter(1, 1)
    game.enter(1, 2, held="9")
    assert (game.totals, game.json["winners"]) == ([30, 9], [1])


def test_who_went_out_is_asked_when_the_bonus_depends_on_it(phone):
    game = phone.start(preset="floating", out_bonus=25).play([("K K K", ""), ("", "5")])
    phone.form(game.path, "form[action$=went-out]").send()
    assert game.totals == [55, -5]


def test_a_game_stops_taking_hands_at_the_limit(phone):
    game = phone.at(phone.upload(b"Ann,Bob\n" + b"0,-1\n" * 500))
    response = game.enter(501, 1, net="5")
    assert response.status_code == 422
    assert "500 hands" in words(response)
