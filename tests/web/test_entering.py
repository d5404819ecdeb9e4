import pytest

from tests.helpers.games import REFERENCE_HAND, cases
from tests.helpers.phones import Form, page, words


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
def test_an_error_keeps_the_input_and_the_saved_entry(game, typed, sentence):
    game.play([10, 20])
    response = game.enter(1, 1, **{"net": ""} | typed)
    assert response.status_code == 422
    assert sentence in words(response, ".error")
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
    typed = {"seat-1-net": "-51", "seat-2-melded_total": "45"}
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
    game = phone.at(phone.upload(b"Ann,Bob\n" + b"0,-1\n" * 500, holds="points"))
    response = game.enter(501, 1, net="5")
    assert response.status_code == 422
    assert "500 hands" in words(response)


def test_each_conflict_among_totals_is_its_own_choice_that_a_browser_insists_on(phone):
    game = phone.start(3)
    form = phone.form(game.path + "/hands/1/totals")
    game.play([7, 9, None])
    response = form.send(**{"seat-1-net": "1", "seat-2-net": "2", "seat-3-net": "3"})
    radios = page(response).select("[type=radio][required]:not([checked])")
    assert [radio["name"] for radio in radios] == ["seat-1-choice"] * 2 + ["seat-2-choice"] * 2
    Form(phone, response, "form").send(**{"seat-1-choice": "saved", "seat-2-choice": "mine"})
    assert game.totals == [7, 2, 3]


def test_keeping_the_saved_entry_changes_nothing_and_goes_on(game):
    late = game.form(1, 1)
    game.enter(1, 1, net="28")
    returned = Form(game.phone, late.send(net="9"), "form[data-seat='1']")
    assert returned.send(choice="saved").location == game.path + "/hands/1/edit?seat=2"
    assert game.json["hands"][0]["entries"][0]["points"] == 28


def test_a_minus_sent_apart_from_its_score_is_refused_and_not_ignored(game):
    responses = [
        game.enter(1, 1, net="51", minus="y"),
        game.post(
            "/hands/1/totals", **{"seat-1-net": "51", "seat-1-minus": "y", "seat-2-net": "1"}
        ),
    ]
    assert all("minus sign" in words(response, ".error") for response in responses)
    assert game.json["hands"] == []


def test_totals_take_sums_which_reopen_as_they_were_typed(phone, game):
    totals = {
        "seat-1-net": "45+30+15-20",
        "seat-2-melded_total": "3x10",
        "seat-2-held_total": "5+4",
    }
    phone.form(game.path + "/hands/1/totals").send(**totals)
    assert game.totals == [70, 21]
    assert game.form(1, 1).fields["net"] == ["45+30+15−20"]


@pytest.mark.parametrize("side", ["held_total", "melded_total"])
def test_one_sides_total_cannot_wipe_a_saved_net_score(phone, game, side):
    game.play([85, 0])
    response = phone.form(game.path + "/hands/1/totals").send(**{f"seat-1-{side}": "10"})
    assert (response.status_code, game.totals) == (422, [85, 0])
    assert "+85 was saved as one number" in words(response, ".error")
    assert Form(phone, response, "form").fields[f"seat-1-{side}"] == ["10"]


def test_a_later_turn_never_changes_a_saved_ace(phone):
    game = phone.start(preset="polish")
    game.enter(1, 1, melded="J Q K A", playing="y")
    game.enter(1, 1, melded="J Q K A 2 3")
    assert game.json["hands"][0]["entries"][0]["points"] == 50
    query = {"melded": "J Q K A 2 3", "saved": "J Q K A high", "saved_playing": "y"}
    assert phone.get("/score/preview", query_string=query).json["meldedPoints"] == 50


def test_the_preview_gives_melds_questions_and_faults(phone):
    reading = phone.get("/score/preview?melded=three kings and an ace&held=4").json
    assert reading["melds"] == [{"size": 3, "points": 30}, {"size": 1, "points": None}]
    [question] = reading["questions"]
    assert [choice["melded"] for choice in question["choices"]] == ["K K K A low", "K K K A high"]
    assert (reading["meldedPoints"], reading["heldPoints"]) == (None, 4)
    assert "“Z” is not a card" in phone.get("/score/preview?held=Z").json["error"]


def test_each_open_question_takes_one_tap_and_earlier_answers_stay(phone):
    game = phone.start(joker_scores="as-card", special="QS 40")
    response = game.enter(1, 1, melded="Q Q Q Q, 5 5 5, A, joker", held="2")
    for answer in ("yes", "low", "7"):
        assert response.status_code == 422
        button = page(response).select_one(f"fieldset button[value='{answer}']")
        response = Form(phone, response, "form[data-seat='1']").send(**{button["name"]: answer})
    assert game.json["hands"][0]["entries"][0]["points"] == 70 + 15 + 1 + 7 - 2


def test_a_form_drawn_under_other_rules_shows_both_scores(game):
    form, unaffected = game.form(1, 1), game.form(1, 2)
    game.phone.form(game.path + "/options").send(values="5-10-15")
    response = form.send(melded="7 8 9", held="2")
    assert (response.status_code, game.json["hands"]) == (409, [])
    assert words(response, ".version .figure") == "24 − 2 = +22 15 − 5 = +10"
    Form(game.phone, response, "form[data-seat='1']").send()
    assert unaffected.send(melded="K K K").status_code == 303
    assert game.totals == [10, 30]


def test_nobody_is_led_to_a_form_for_someone_sat_out_or_asked_their_score(phone):
    game = phone.start(3)
    totals, for_cy = phone.form(game.path + "/hands/1/totals"), game.form(1, 3)
    game.do("/player", seat=3, move="sit-out")
    assert [f["data-seat"] for f in page(game.get("/hands/1/edit?seat=3")).select("form")] == [
        "1",
        "2",
    ]
    response = for_cy.send(net="5")
    assert (response.status_code, words(response, "form:not([hidden]) h2")) == (422, "Cy’s cards")
    assert "Cy is not in hand 1" in words(response, ".error")
    assert totals.send(**{"seat-1-net": "1", "seat-2-net": "2"}).status_code == 303
    assert game.totals == [1, 2, 0]


def test_a_phone_whose_owner_has_saved_says_whose_form_it_shows(game):
    game.phone.form(game.shared().path, "form:has([name=person])").send(person=1)
    game.enter(1, 1, net="5")
    shown = words(game.get("/hands/1/edit"), "form:not([hidden]) .notice")
    assert shown == "Your cards are saved, Ann. These are Bob’s."


MIXED = {"melded": "K K K", "melded_amount": "3x5", "held": "5 A", "held_amount": "5"}


def test_amounts_add_to_cards_and_both_stay_in_history(game):
    game.play([None, 0]).enter(1, 1, **MIXED)
    entry = game.json["hands"][0]["entries"][0]
    assert entry == {"seat": 1, "melded": "K K K", "held": "5 A", "points": 20}
    shown = words(game.get("/hands/1"))
    assert all(part in shown for part in ("and 3 × 5 points", "and 5 points", "45 − 25 = +20"))


def test_a_plain_form_shows_saved_amounts_and_keeps_them(phone, game):
    game.play([None, 0]).enter(1, 1, **MIXED)
    assert game.form(1, 1).fields["melded_amount"] == ["3×5"]
    game.enter(1, 1, held="5")
    assert game.totals == [35, 0]
    phone.form(game.path + "/hands/1/totals").send(**{"seat-1-held_total": "2"})
    assert game.totals == [43, 0]


def test_cards_beside_an_amount_do_not_say_that_their_player_went_out(phone):
    game = phone.start(out_bonus=25).play([None, ("", "5")])
    game.enter(1, 1, melded="5", melded_amount="30")
    assert game.totals == [35, -5]
    game.enter(1, 1, held="none")
    assert game.totals == [60, -5]


def test_a_total_beside_cards_must_still_agree_and_never_adds(game):
    game.play([None, 0])
    assert game.enter(1, 1, melded="K K K", melded_total="15").status_code == 422
    game.enter(1, 1, melded="K K K", melded_total="30")
    assert game.totals == [30, 0]


@pytest.mark.parametrize(
    ("melded", "points"), [("QS joker AS high", 40), ("joker AS low 2S 3S", 21)]
)
def test_the_ace_of_spades_after_a_joker(phone, melded, points):
    assert phone.get("/score.json", query_string={"melded": melded}).json["points"] == points


@pytest.mark.parametrize("preset", ["polish", "standard"])
@pytest.mark.parametrize("bobs", [0, 18])
def test_totals_so_far_stay_up_when_the_first_player_finishes(phone, preset, bobs):
    game = phone.start(preset=preset)
    game.enter(1, 1, melded="K K K", playing="y")
    if bobs:
        game.enter(1, 2, melded="5 6 7", playing="y")
    game.enter(1, 1, held="4")
    assert words(game.get(), "[data-total]") == f"26 {bobs}"


def test_back_after_typing_totals_does_not_offer_the_saved_hand_for_the_next(phone, game):
    link = page(game.get()).select_one("#paper a[href*=totals]")["href"]
    phone.form(link).send(**{"seat-1-net": 10, "seat-2-net": 20})
    assert phone.get(link).location == game.path
