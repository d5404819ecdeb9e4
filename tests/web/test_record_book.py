import io
from itertools import pairwise

import pytest

from tests.phones import Form, Phone, page, words
from tests.records import CASES

SHEET = (CASES / "sheet.csv").read_bytes()


def test_history_is_newest_first_a_page_at_a_time(phone, game):
    game.play([500, -20])
    for _ in range(21):
        game.do("/rematch")
    first, second = (phone.get(f"{game.table}/history?page={n}") for n in (1, 2))
    assert words(first, ".past small").startswith("Game 22 ")
    assert words(second, ".past h2") == "Unfinished Ann wins"
    assert words(second, ".past li").endswith("Ann 500 Bob −20")


def test_a_renamed_person_keeps_their_record_and_it_links_to_the_hand(phone, game):
    game.play([10, 60], [500, 5])
    phone.at(game.post("/rematch")).do("/player", seat=1, name="Annie")
    annie = page(phone.get(game.table + "/statistics")).select_one("section")
    assert " ".join(annie.h2.text.split()) == "Annie 1 win in 1 game"
    assert annie.find("a", string="+500")["href"] == game.path + "/hands/2"


def test_the_result_for_a_chat_has_no_link(game):
    text = page(game.play([-20, 505]).get("/sheet")).select_one("#result").text
    assert text == "Rummy 500: Bob wins after 1 hand\n1. Bob 505\n2. Ann −20"


@pytest.mark.parametrize("players", [2, 8])
def test_the_chart_has_its_lines_and_labels_that_do_not_touch(phone, players):
    chart = page(phone.start(players).play([-40] * players, [30] * players).get("/sheet")).svg
    heights = sorted(float(label["y"]) for label in chart.select("g text"))
    assert len(heights) == len(chart.select("polyline")) == players
    assert min(b - a for a, b in pairwise(heights)) >= 13.9
    lowest = max(float(p.split(",")[1]) for p in chart.polyline["points"].split())
    assert (
        lowest > float(chart.select_one(".zero")["y1"]) > float(chart.select_one(".target")["y1"])
    )


def test_a_sheet_imports_and_exports_as_it_was(phone):
    game = phone.at(phone.upload(SHEET))
    assert game.totals == [312, 268, 141, -24]
    assert game.get(".csv").data == b"\xef\xbb\xbf" + SHEET.replace(b"\n", b"\r\n")


def test_a_sheet_added_to_a_table_matches_its_people_by_name(phone):
    game = phone.start(["BOB", "Zed"]).play([1, 2])
    past = phone.at(phone.upload(SHEET, game.table + "/import", date="2020-12-25"))
    assert [player["name"] for player in past.json["players"]] == ["Ann", "BOB", "Cy", "Dee"]
    assert phone.get(game.table).location == game.path
    assert "Game 2 · 25 Dec 2020" in words(phone.get(game.table + "/history"), ".past ~ .past")


def test_rows_after_the_win_get_a_question_with_the_sheet_kept(phone):
    response = phone.upload(SHEET, target="150")
    assert response.status_code == 422
    assert "Ann had won before row 4" in words(response, ".fault")
    assert "Your tables" not in words(phone.get("/"))
    form = Form(phone, response, "form")
    assert phone.at(form.send(target="500")).totals == [312, 268, 141, -24]
    kept = phone.at(form.send(keep="y"))
    assert (len(kept.json["hands"]), kept.totals[0]) == (4, 172)


def test_a_file_sent_twice_is_imported_once(phone):
    form = phone.form("/import")
    first, second = (form.send(file=(io.BytesIO(SHEET), "s.csv")).location for _ in range(2))
    assert phone.get(first).location == phone.get(second).location


def test_a_table_moves_to_another_server(make_app, phone, game):
    game.play([("A 2 3, A high", ""), 20]).do("/adjustments", seat=1, points="5", note="Tea")
    phone.post(game.table + "/house-rules", text="No phones at the table")
    exported = phone.get(game.table + ".json").data
    elsewhere = Phone(make_app())
    moved = elsewhere.at(elsewhere.upload(exported))
    assert moved.json == game.json
    assert elsewhere.get(moved.table + ".json").data == exported
    assert game.table.removeprefix("/t/").encode() not in exported
