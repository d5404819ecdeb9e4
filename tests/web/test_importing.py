import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.web.pages import importing
from tests.helpers.games import CASES, cases
from tests.helpers.phones import Form, Phone, page, words

SHEET = (CASES / "sheet.csv").read_bytes()
GAMES = b"Game,Ann,Bob,Cy\n1,510,340,\n2,380,520,200\n3,535,470,"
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


def offered(response):
    """The field that each answer to the page's question sends, by its wording and its result."""
    labels = page(response).select(".question label")
    return {" ".join(at.text.split()): {at.input["name"]: at.input["value"]} for at in labels}


def answer(phone, response, wording, button="save"):
    [field] = [field for said, field in offered(response).items() if said.startswith(wording)]
    return form_in(phone, response).send(**field, **{button: "y"})


def saved_games(phone, response):
    """The game that each way of answering the questions saves."""
    if response.status_code == 303:
        yield phone.at(response)
        return
    for said in offered(response):
        yield from saved_games(phone, answer(phone, response, said))


def exported(game):
    return game.phone.get(game.table + ".json").json["games"][-1]


def standings_of(phone, table):
    people = phone.get(table + "/standings.json").json["people"]
    return {each["name"]: (each["wins"], each["games"], each["points"]) for each in people}


def has_tables(phone):
    return "Welcome back" in words(phone.get("/"), "header")


def test_a_sheet_imports_and_exports_as_it_was(phone):
    game = phone.at(phone.upload(SHEET))
    assert game.totals == [312, 268, 141, -24]
    rows = game.get(".csv").data.decode("utf-8-sig").replace('"', "").splitlines()
    assert rows == [*SHEET.decode().splitlines(), "Target: 500,,,,", "Finish: highest,,,,"]


def test_our_own_sheet_comes_back_with_its_winner_and_its_date(phone):
    game = phone.start(target=300).play([160, 40], [145, -20])
    again = phone.at(phone.upload(game.get(".csv").data))
    assert (again.totals, again.json["winners"]) == ([305, 20], [1])
    assert again.get(".csv").data == game.get(".csv").data


def test_a_sheet_with_no_date_is_undated_until_it_is_given_one(phone):
    shown = preview(phone, SHEET)
    assert "No date" in words(shown, "#heading")
    assert exported(phone.at(form_in(phone, shown).send(save="y")))["undated"]
    shown = preview(phone, b"Rummy 4 March 2019\n" + SHEET)
    assert "4 Mar 2019" in words(shown, "#heading")
    dated = exported(phone.at(form_in(phone, shown).send(save="y", date="2020-12-25")))
    assert (dated.get("undated", False), dated["started"][:10]) == (False, "2020-12-25")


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


@pytest.mark.parametrize("way", ["a plain post", "Preview, then Save"])
@pytest.mark.parametrize("case", cases("sheets"), ids=lambda case: case["about"])
def test_a_sheet_is_saved_right_or_asked_about(phone, case, way):
    data, fields = case["text"].encode(case.get("encoding", "utf-8")), case.get("form", {})
    if way == "a plain post":
        response = phone.upload(data, **fields)
    else:
        response = form_in(phone, preview(phone, data, **fields)).send(save="y")
    if case.get("must_ask") or (case.get("may_ask") and response.status_code == 422):
        assert words(response, ".error")
        assert not page(response).select("[checked]") or not offered(response)
        assert form_in(phone, response).send().status_code == 422
        assert not has_tables(phone)
        if "quote" in case["about"]:
            response = form_in(phone, response).send(sheet=case["text"].replace('"', ""))
        if "totals" in case:
            assert case["totals"] in map(totals_by_name, saved_games(phone, response))
        return
    game = phone.at(response)
    assert totals_by_name(game) == case["totals"]
    if "winners" in case:
        names = list(case["totals"])
        assert [names[seat - 1] for seat in game.json["winners"]] == case["winners"]
    if "date" in case:
        assert exported(game)["started"].startswith(case["date"])


def test_each_answer_shows_its_totals_and_saves_them(phone):
    asked = preview(phone, b"Ann,Bob\n30,60\n65,70\n95,85")
    assert asked.status_code == 200
    assert list(offered(asked)) == [
        "That hand’s points Ann 190, Bob 215. No winner yet.",
        "The totals so far Ann 95, Bob 85. No winner yet.",
    ]
    assert [game.totals for game in saved_games(phone, asked)] == [[190, 215], [95, 85]]


def test_questions_come_one_at_a_time_and_keep_what_was_sent(phone):
    first = phone.upload(b"Id,Ann,Bob,Cy\n201,60,40,5\n202,95,20,", holds="running")
    assert "Another question follows" in words(first, ".question")
    second = answer(phone, first, "Leave it out")
    assert "Row 3 has no score for Cy" in words(second, ".error")
    assert not has_tables(phone)
    assert phone.at(answer(phone, second, "Sat out")).totals == [95, 20, 5]


def test_an_answer_is_not_saved_past_a_change_that_alters_its_result(phone):
    asked = preview(phone, b"Ann,Bob\n30,60\n65,70\n95,85")
    changed = form_in(phone, asked).send(save="y", holds="points", target="200")
    assert words(changed, "h1") == "Bob would win"
    assert not has_tables(phone)


def test_names_are_corrected_in_the_preview(phone):
    table = phone.start(["Robert", "Zed"]).table
    shown = preview(phone, SHEET, table + "/import")
    field = page(shown).select_one("input[value=Bob]")["name"]
    twice = form_in(phone, shown).send(save="y", **{field: "ann"})
    assert "already a player called Ann" in words(twice, ".error")
    game = phone.at(form_in(phone, shown).send(save="y", **{field: "robert"}))
    assert totals_by_name(game) == {"Ann": 312, "Robert": 268, "Cy": 141, "Dee": -24}


def test_whole_games_are_carried_in_as_old_scores_once(phone):
    table = phone.start(["ANN", "Zed"]).play([500, 10]).table
    asked = preview(phone, GAMES, table + "/import")
    assert "Ann 2 wins, Bob 1 win, Cy 0 wins." in words(asked, ".question")
    for _tap in range(2):
        assert answer(phone, asked, "A whole game").status_code == 303
    carried = {"ANN": (3, 4, 1925), "Bob": (1, 3, 1330), "Cy": (0, 1, 200), "Zed": (0, 1, 10)}
    assert standings_of(phone, table) == carried
    again = phone.upload(GAMES, table + "/import", holds="games")
    assert "old scores for ANN, Bob and Cy already" in words(again, ".error")
    assert standings_of(phone, table) == carried
    answer(phone, again, "Add these")
    assert standings_of(phone, table)["Bob"] == (2, 6, 2660)


def test_whole_games_can_begin_a_table(phone):
    shown = answer(phone, preview(phone, GAMES), "A whole game", "preview")
    assert "Ann 3 games, 1,425 points 2 wins" in words(shown, ".outcome li")
    saved = form_in(phone, shown).send(save="y")
    assert standings_of(phone, saved.location.removesuffix("/history"))["Ann"] == (2, 3, 1425)


def test_the_preview_of_a_table_stores_nothing_until_it_is_saved(make_app, game):
    table = game.play([500, 20]).phone.get(game.table + ".json").data
    elsewhere = Phone(make_app())
    shown = preview(elsewhere, table)
    assert (shown.status_code, words(shown, "h2")) == (200, "1 game")
    assert not has_tables(elsewhere)
    moved = elsewhere.at(form_in(elsewhere, shown).send(save="y"))
    assert elsewhere.get(moved.table + ".json").data == table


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
    changed = form_in(phone, shown).send(save="y", **option(shown, "Cy", "Leave it out"))
    assert "Check this result, then save" in words(changed, ".notice")
    assert words(changed, ".outcome li") == "Ann 312 Bob 268 Dee −24"
    assert not has_tables(phone)
    assert phone.at(form_in(phone, changed).send(save="y")).totals == [312, 268, -24]


def test_an_answer_never_saves_another_answers_result(phone):
    asked = preview(phone, b"Ann,Bob\n85,75\n120,60\n-20,110\n150,45\n175,90\n60,270")
    [keep] = [field for said, field in offered(asked).items() if "Ann would win" in said]
    again = form_in(phone, asked).send(save="y", target="600", **keep)
    assert (words(again, "h1"), has_tables(phone)) == ("Bob would win", False)


def test_old_scores_that_would_fill_in_a_blank_games_say_so_first(phone, game):
    phone.form(game.table + "/paper").send(**{"1-wins": "172", "2-wins": "138"})
    text = b"Cy,Dee\n510,420\n300,500"
    asked = preview(phone, text, game.table + "/import", holds="games")
    assert "You left Games blank for Ann and Bob" in words(asked, ".question")
    assert answer(phone, asked, "Fill in their Games").status_code == 303


def test_answers_about_columns_do_not_follow_a_sheet_onto_its_side(phone):
    shown = preview(phone, b",Mon,Tue,Wed\nAnn,60,35,80\nBob,40,-20,55", names="top")
    choices = option(shown, "Mon", "Leave it out") | option(shown, "The names run", "Down the side")
    turned = form_in(phone, shown).send(preview="y", **choices)
    assert words(turned, ".outcome li") == "Ann 175 Bob 75"


@pytest.mark.parametrize(
    ("names", "encoding"), [(("Łukasz", "Małgosia"), "cp1250"), (("Иван", "Маша"), "cp1251")]
)
def test_a_guess_at_the_encoding_is_a_question_that_shows_the_names(phone, names, encoding):
    asked = phone.upload("Hand;{};{}\r\n1;85;75\r\n2;20;-15".format(*names).encode(encoding))
    assert next(iter(offered(asked))).startswith(", ".join(names))
    assert form_in(phone, asked).send().status_code == 422
    assert tuple(totals_by_name(phone.at(answer(phone, asked, ", ".join(names))))) == names


def test_turkish_names_are_not_taken_for_western_ones(phone):
    asked = phone.upload("Hand;Ayşe;Ali\r\n1;85;75\r\n2;20;-15".encode("cp1254"))
    assert words(answer(phone, asked, "Ayşe", "preview"), ".outcome li") == "Ayşe 105 Ali 60"


def test_the_encoding_changes_without_the_file_being_chosen_again(phone):
    shown = preview(phone, POLISH, encoding="cp1252")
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


def test_a_game_of_so_many_hands_is_offered_for_a_sheet_that_runs_past_500(phone):
    shown = preview(phone, b"Ann,Bob\n" + b"60,35\n45,70\n" * 6 + b"20,95")
    game = phone.at(answer(phone, shown, "It was a game of 13 hands Ann 650, Bob 725. Bob would"))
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
    assert form_in(phone, asked).send(save="y").status_code == 422
    assert phone.at(answer(phone, asked, "Save it again")).path.endswith("/games/2")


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
        ({"holds": "both"}, "points, running totals or whole games"),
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


def test_our_own_sheet_has_the_payments_and_comes_back_with_its_stake_and_given_date(phone):
    game = phone.start(2, stake="0.01").play([500, 160])
    phone.form(game.path + "/date", "#date").send(date="2019-12-25")
    sheet = game.get(".csv").data
    assert b"Payment: Bob pays Ann 3.40" in sheet
    copy = phone.at(phone.post("/import", file=(io.BytesIO(sheet), "game.csv")))
    assert (copy.json["payments"], copy.json["played"]) == (game.json["payments"], "2019-12-25")


def test_an_imported_game_is_not_followed_even_once_the_current_game_is_deleted(phone, game):
    second = phone.at(game.play([500, 0]).post("/rematch"))
    moved = phone.at(phone.post("/import", sheet=second.phone.get(game.table + ".json").text))
    phone.at(phone.post(moved.table + "/import", sheet="Cy,Dee\n510,20\n", date="2026-12-31")).get()
    assert phone.get(moved.table).location == moved.path
    moved.do("/delete")
    assert phone.get(moved.table).location == moved.table + "/games/1"


def test_an_answer_does_not_carry_over_to_another_file(phone):
    answered = answer(
        phone, preview(phone, b"Ann,Bob\n30,60\n65,70\n95,85\n"), "The totals", "preview"
    )
    another = io.BytesIO(b"Ann,Bob\n85,75\n120,-15\n160,95\n150,110\n"), "another.csv"
    shown = form_in(phone, answered).send(file=another, preview="y")
    assert phone.at(form_in(phone, shown).send(save="y")).totals == [515, 265]


def test_a_rename_during_the_preview_is_shown_before_it_makes_a_new_person(phone, game):
    shown = preview(phone, b"Ann,Bob\n85,75\n20,-15\n", game.table + "/import")
    game.do("/player", seat=1, name="Annie")
    again = form_in(phone, shown).send(save="y")
    assert (again.status_code, "Player 1, new here" in again.text) == (422, True)


def test_corrected_names_outlast_a_change_to_the_sheet(phone):
    text = "Mum,Dad\n250,85\n95,140\n200,45"
    shown = preview(phone, text.encode())
    field = page(shown).select_one("input[value=Mum]")["name"]
    updated = form_in(phone, shown).send(preview="y", **{field: "Ann"})
    saved = form_in(phone, updated).send(save="y", sheet=f"5 May 2021\n{text}")
    assert totals_by_name(phone.at(saved)) == {"Ann": 545, "Dad": 270}
