import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.web.pages import importing
from tests.helpers.games import CASES, cases
from tests.helpers.phones import Form, Phone, page, words

SHEET = (CASES / "sheet.csv").read_bytes()
POLISH = "Hand;Łukasz;Małgosia\n1;85;75\n2;20;-15\n".encode("cp1250")


def totals_by_name(game):
    names = [player["name"] for player in game.json["players"]]
    return dict(zip(names, game.totals, strict=True))


def preview(phone, data, path="/import", **fields):
    return phone.form(path).send(file=(io.BytesIO(data), "sheet.csv"), preview="y", **fields)


def form_in(phone, response):
    return Form(phone, response, "form")


def option(response, legend, wording):
    """The field that a tap on this option sends."""
    [group] = [g for g in page(response).select("fieldset") if g.bdi.text == legend]
    [radio] = [label.input for label in group.select("label") if wording in label.text]
    return {radio["name"]: radio["value"]}


def has_tables(phone):
    return "Welcome back" in words(phone.get("/"), "header")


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
    assert "Ann had won before row 4" in words(response, ".error")
    assert "Welcome back" not in words(phone.get("/"), "header")
    form = Form(phone, response, "form")
    assert phone.at(form.send(target="500")).totals == [312, 268, 141, -24]
    kept = phone.at(form.send(keep="y"))
    assert (len(kept.json["hands"]), kept.totals[0]) == (4, 172)


def test_a_file_sent_twice_is_imported_once(phone):
    form = phone.form("/import")
    first, second = (form.send(file=(io.BytesIO(SHEET), "s.csv")).location for _ in range(2))
    assert phone.get(first).location == phone.get(second).location


def test_a_table_moves_to_another_server(make_app, phone, game):
    game.play([("A 2 3, A high", ""), 20]).do("/adjustments", seat=1, points="+5", note="Tea")
    phone.post(game.table + "/house-rules", text="No phones at the table")
    exported = phone.get(game.table + ".json").data
    elsewhere = Phone(make_app())
    moved = elsewhere.at(elsewhere.upload(exported))
    assert moved.json == game.json
    assert elsewhere.get(moved.table + ".json").data == exported
    assert game.table.removeprefix("/t/").encode() not in exported


@pytest.mark.parametrize("case", cases("sheets"), ids=lambda case: case["about"])
def test_a_plain_post_imports_the_right_game_or_asks(phone, case):
    data, fields = case["text"].encode(case.get("encoding", "utf-8")), case.get("form", {})
    response = phone.upload(data, **fields)
    if case.get("may_ask") and response.status_code == 422:
        assert words(response, ".error")
        assert not has_tables(phone)
        if "quote" in case["about"]:
            mended = form_in(phone, response).send(sheet=case["text"].replace('"', ""))
            assert totals_by_name(phone.at(mended)) == case["totals"]
            return
        response = form_in(phone, response).send(save="y")
    game = phone.at(response)
    assert totals_by_name(game) == case["totals"]
    if "winners" in case:
        names = list(case["totals"])
        assert [names[seat - 1] for seat in game.json["winners"]] == case["winners"]


def test_the_preview_shows_the_result_and_stores_nothing_until_it_is_confirmed(phone):
    shown = preview(phone, SHEET, target="300")
    assert shown.status_code == 200
    assert words(shown, "h1") == "Ann would win"
    assert words(shown, ".outcome li") == "Ann Winner 312 Bob 268 Cy 141 Dee −24"
    assert not has_tables(phone)
    game = phone.at(form_in(phone, shown).send(save="y"))
    assert (game.totals, game.json["winners"]) == ([312, 268, 141, -24], [1])
    assert has_tables(phone)


def test_a_change_is_shown_before_it_is_saved(phone):
    shown = preview(phone, SHEET)
    changed = form_in(phone, shown).send(save="y", **option(shown, "Cy", "Leave out"))
    assert "Check it, then save" in words(changed, ".notice")
    assert words(changed, ".outcome li") == "Ann 312 Bob 268 Dee −24"
    assert not has_tables(phone)
    assert phone.at(form_in(phone, changed).send(save="y")).totals == [312, 268, -24]


def test_answers_about_columns_do_not_follow_a_sheet_onto_its_side(phone):
    shown = preview(phone, b",Mon,Tue,Wed\nAnn,60,35,80\nBob,40,-20,55")
    choices = option(shown, "Mon", "Leave out") | option(shown, "The names run", "Down the side")
    turned = form_in(phone, shown).send(preview="y", **choices)
    assert words(turned, ".outcome li") == "Ann 175 Bob 75"


def test_the_encoding_changes_without_the_file_being_chosen_again(phone):
    shown = preview(phone, POLISH)
    assert "£ukasz" in words(shown, ".outcome")
    wrong = form_in(phone, shown).send(preview="y", encoding="utf-8")
    assert "encoding is not Unicode (UTF-8)" in words(wrong, ".error")
    right = form_in(phone, wrong).send(preview="y", encoding="windows-1250")
    game = phone.at(form_in(phone, right).send(save="y"))
    assert totals_by_name(game) == {"Łukasz": 105, "Małgosia": 60}


def test_text_mended_in_the_preview_replaces_the_file(phone):
    shown = preview(phone, SHEET.replace(b"60", b"6O"), holds="points", target="300")
    assert shown.status_code == 422
    assert "Row 3, under Bob" in words(shown, ".error")
    mended = form_in(phone, shown).send(preview="y", sheet=SHEET.decode().replace("Dee", "Di"))
    assert words(mended, "h1") == "Ann would win"
    assert totals_by_name(phone.at(form_in(phone, mended).send(save="y")))["Di"] == -24


def test_a_game_of_so_many_hands_is_proposed_for_a_sheet_that_runs_past_500(phone):
    shown = preview(phone, b"Ann,Bob\n" + b"60,35\n45,70\n" * 6 + b"20,95")
    assert words(shown, "h1") == "Bob would win"
    game = phone.at(form_in(phone, shown).send(save="y"))
    assert (game.json["rules"]["hands"], game.totals) == (13, [650, 725])


def test_a_sheet_that_stops_short_of_the_target_can_be_called_finished(phone):
    shown = preview(phone, SHEET)
    assert words(shown, "h1") == "No winner yet"
    ended = option(shown, "Nobody has won", "a game of 4 hands")
    assert words(form_in(phone, shown).send(preview="y", **ended), "h1") == "Ann would win"


def test_the_preview_has_the_names_that_the_table_knows(phone):
    table = phone.start(["BOB", "Zed"]).table
    assert "Ann 312 BOB 268" in words(preview(phone, SHEET, table + "/import"), ".outcome")


def test_the_same_game_twice_gets_a_question(phone):
    path = phone.at(phone.upload(SHEET)).table + "/import"
    asked = phone.upload(SHEET.replace(b",", b";"), path)
    assert asked.status_code == 422
    assert "Game 1 has the same players and totals" in words(asked, ".error")
    assert phone.at(form_in(phone, asked).send(save="y")).path.endswith("/games/2")


def test_a_preview_is_not_confirmed_past_a_question_that_it_did_not_show(phone, game):
    first, second = (preview(phone, SHEET, game.table + "/import") for _ in range(2))
    form = form_in(phone, first)
    assert form.send(save="y").location == form.send(save="y").location == game.table + "/games/2"
    assert "Game 2 has the same" in words(form_in(phone, second).send(save="y"), ".error")


def test_a_date_in_the_future_gets_a_question(phone):
    asked = phone.upload(SHEET, date="2999-01-02")
    assert asked.status_code == 422
    assert "2 January 2999 is in the future" in words(asked, ".error")
    assert form_in(phone, asked).send(date="2019-01-02").status_code == 303


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"date": "2020-02-30"}, "not a date like"),
        ({"target": "lots"}, "not a whole number"),
        ({"target": "300", "hands": "4"}, "not both"),
        ({"holds": "both"}, "points or running totals"),
        ({"encoding": "rot13"}, "not an encoding on the list"),
    ],
)
def test_a_bad_field_is_named_and_the_sheet_is_kept(phone, fields, sentence):
    response = phone.upload(SHEET, **fields)
    assert response.status_code == 422
    assert sentence in words(response, ".error")
    again = form_in(phone, response).send(**dict.fromkeys(fields, ""))
    assert phone.at(again).totals == [312, 268, 141, -24]


def test_a_table_can_save_while_a_sheet_sent_from_it_is_read(game, monkeypatch):
    other, read = game.on_another_phone(), importing.read_sheet

    def slowly(*arguments):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(other.play, [1, 2]).result()
            pool.submit(other.do, "/rematch").result()
        return read(*arguments)

    monkeypatch.setattr(importing, "read_sheet", slowly)
    past = game.phone.at(game.phone.upload(SHEET, game.table + "/import"))
    assert (past.path, game.totals) == (game.table + "/games/3", [1, 2])


def test_export_sits_beside_import(phone, game):
    link = page(phone.get(game.table + "/import")).select_one("a[download]")
    assert link["href"] == game.table + ".json"
