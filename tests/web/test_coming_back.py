"""The second day: the start page, the cookie, a table's name, and a lost link."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from scorekeeper import network
from tests.helpers.phones import Form, Game, Phone, page, words


@contextmanager
def moved_clock(now):
    with patch("time.time", now.timestamp), patch("flask.sessions.datetime") as flasks:
        flasks.now.return_value = now
        yield


def names(game):
    return [player["name"] for player in game.json["players"]]


def type_names(phone, *typed, **rules):
    """Presses the start page's own button, and follows it to any offer."""
    players = {f"players-{at}": name for at, name in enumerate(typed)}
    response = phone.form("/").send(check_known_tables="", **players, **rules)
    return response if "/games/" in response.location else phone.get(response.location)


def test_the_start_page_leads_with_the_game_in_play(phone, game):
    home = game.play([275, 255]).phone.get("/")
    assert words(home, "[data-total]") == "275 255"
    button = page(home).select_one(".dock .main")
    assert (button.text, button["href"]) == ("Continue game 1", game.path)


@pytest.mark.parametrize("hand", [[510, 20], [10, 20]], ids=["won", "unfinished"])
def test_a_new_game_with_the_same_people_is_one_button(phone, hand):
    game = phone.start(3, target=300, stake="0.5").play([*hand, 0])
    form = phone.form("/", "form[action$=rematch]")
    again = phone.at(form.send())
    assert form.send().location == again.path == game.table + "/games/2"
    assert (names(again), again.json["rules"]) == (names(game), game.json["rules"])


@pytest.mark.parametrize("hands", [[], [[5, 5], [0, 500]]], ids=["empty", "won"])
def test_play_again_after_a_game_was_left_and_resumed_starts_a_new_one(phone, game, hands):
    phone.at(game.play([10, 20]).post("/rematch")).play(*hands)
    game.do("/resume")
    assert "belong in game" not in game.get().text
    game.play([500, 0])
    assert phone.form("/", "#next form").send().location == game.table + "/games/3"


def test_a_phone_finds_its_own_game_at_a_club_after_a_visit_to_another_table(app, phone, game):
    game.play([300, 20]).get()
    other = Phone(app)
    other.post(game.table + "/new", **{"players-0": "Cy", "players-1": "Dee"})
    phone.start(["Lou", "Max"]).get()
    assert phone.get(game.table).location == game.path
    assert page(type_names(other, "Ann", "Bob")).select_one(".main")["href"] == game.path


def test_the_table_that_was_opened_last_leads_and_the_others_are_listed(phone, game):
    club = phone.start(["Lou", "Max"]).play([500, 0])
    game.get()
    Game(Phone(phone.app), club.path).do("/note", note="Changed later, by someone else")
    home = phone.get("/")
    assert words(home, ".standing h2") == "Ann Bob"
    assert words(home, f"a[href='{club.table}']").startswith("Lou and Max Lou won game 1")


def test_a_table_with_no_game_left_offers_to_start_one(phone, game):
    game.do("/delete")
    assert page(phone.get("/")).select_one(".dock .main")["href"] == game.table + "/new"


@pytest.mark.parametrize("typed", [("bob ", "ANN"), ("Ann", "Guest", "Bob")])
def test_typing_the_names_of_a_known_table_offers_that_table_first(phone, game, typed):
    response = type_names(game.play([500, 0]).phone, *typed)
    again = phone.at(Form(phone, response, "form:has(.main)").send())
    assert again.path == game.table + "/games/2"
    assert names(again) == [name.strip().title() for name in typed]


def test_the_offer_is_to_continue_a_game_in_play_and_can_be_turned_down(phone, game):
    response = type_names(phone, "Ann", "Bob")
    assert page(response).select_one(".main")["href"] == game.path
    assert phone.at(Form(phone, response, "#separate").send()).table != game.table


@pytest.mark.parametrize(("chosen", "target"), [({}, 1000), ({"target": "300"}, 300)])
def test_a_game_at_the_table_that_was_offered_keeps_its_rules_and_stake(phone, chosen, target):
    game = phone.start(preset="5-10-15", jokers=0, target=1000, stake="0.01").play([1000, 0])
    offer = type_names(phone, "Ann", "Bob", **chosen)
    assert f"scored 5-10-15. To {target}, at 0.01 a point." in words(offer)
    again = phone.at(Form(phone, offer, "form").send())
    assert again.json["rules"] == game.json["rules"] | {"target": target}
    assert again.play([1000, 900]).json["payments"] == [{"from": 2, "to": 1, "amount": "1.00"}]


@pytest.mark.parametrize(("fourth", "totals"), [("Dee", [4, 6, 4, 6]), ("Eve", [1, 2, 3, 4])])
def test_only_the_same_people_are_offered_a_game_as_partners(phone, fourth, totals):
    phone.start(4, partners="y").play([500, 0, 0, 0])
    offer = type_names(phone, "Ann", "Bob", "Cy", fourth)
    assert ("as partners" in words(offer)) == (fourth == "Dee")
    assert phone.at(Form(phone, offer, "form").send()).play([1, 2, 3, 4]).totals == totals


def test_someone_who_is_ticked_but_has_gone_is_not_dropped_in_silence(phone, game):
    response = phone.form(game.table + "/new").send(people=["1", "2", "9"])
    assert (response.status_code, "Check who is playing" in words(response)) == (422, True)


def test_a_program_that_sends_only_the_hidden_fields_keeps_the_target(phone):
    new = phone.start(target=1000).table + "/new"
    hidden = {each["name"]: each["value"] for each in page(phone.get(new)).select("[type=hidden]")}
    assert phone.at(phone.post(new, **hidden, people=[1, 2])).json["rules"]["target"] == 1000


def test_no_table_is_offered_for_one_shared_name_or_to_a_stranger(phone, game):
    assert type_names(phone, "Ann", "Zed").status_code == 303
    assert type_names(Phone(phone.app), "Ann", "Bob").status_code == 303


def test_a_double_tap_is_not_offered_the_table_that_it_has_just_made(phone):
    form, typed = (
        phone.form("/"),
        {"check_known_tables": "", "players-0": "Ann", "players-1": "Bob"},
    )
    assert form.send(**typed).location == form.send(**typed).location is not None


def test_a_form_left_open_joins_the_same_game_that_another_phone_has_started(phone, game):
    form = phone.form(game.play([500, 0]).table + "/new")
    values = form.tap("editing")
    started = phone.at(game.on_another_phone().post("/rematch")).play([50, 20])
    assert form.send().location == values.send().location == started.path


def test_play_again_on_a_page_left_open_joins_the_game_that_is_in_play(phone):
    game = phone.start(3).play([500, 0, 0])
    form = phone.form("/", "#next form")
    real = phone.at(phone.post(game.table + "/new", people=[1, 2])).play([100, 20])
    assert form.send().location == phone.get(game.table).location == real.path


def test_an_offer_left_open_joins_the_game_that_another_phone_has_started(phone, game):
    offer = Form(phone, type_names(game.play([500, 0]).phone, "Ann", "Bob"), "form")
    started = game.on_another_phone().post("/rematch").location
    assert offer.send().location == started


def test_a_phone_whose_link_was_replaced_is_told_so_on_the_start_page(phone, game):
    other = game.on_another_phone()
    other.get()
    phone.post(game.table + "/links")
    assert "Paste the new link" in words(other.phone.get("/"))
    assert "Paste the new link" not in words(phone.get("/"))
    phone.post(page(phone.get("/")).body["data-home"] + "/delete")
    assert "Paste the new link" not in words(phone.get("/"))


@pytest.mark.parametrize("chosen", [{"target": "1000"}, {"order": ["2", "1"]}, {"dealer": "1"}])
def test_a_form_left_open_asks_before_it_takes_players_out_of_a_new_game(phone, game, chosen):
    form = phone.form(game.play([500, 0]).table + "/new")
    game.on_another_phone().do("/rematch")
    response = form.send(**chosen)
    assert (response.status_code, "Game 2 has just been started" in words(response)) == (409, True)
    assert phone.at(Form(phone, response, "form").send()).path == game.table + "/games/3"


def test_seats_and_the_dealer_survive_a_visit_to_the_card_values(phone):
    form = phone.form(phone.start(3).table + "/new")
    seats = {"order": ["3", "players-0", "1"], "people": ["1", "3"], "players-0": "Zoë"}
    values = form.tap("editing", **seats, dealer="players-0")
    again = phone.at(values.send())
    assert (names(again), again.dealer) == (["Cy", "Zoë", "Ann"], "Zoë")


@pytest.mark.parametrize(
    ("query", "offered", "chosen"),
    [
        ("preset=standard", "300 500 1,000", "500"),
        ("preset=standard&target=500", "300 500 1,000", "500"),
        ("preset=standard&target=750", "300 500 750 1,000", "750"),
        ("preset=polish", "Best after 1 hand 300 500 1,000", "Best after 1 hand"),
        ("preset=standard&hands=3", "Best after 3 hands", "Best after 3 hands"),
    ],
)
def test_the_target_is_on_the_start_page(phone, query, offered, chosen):
    response = phone.get(f"/new?{query}")
    assert words(response, "#targets label") == offered
    assert words(response, "#targets label:has([checked])") == chosen


def test_a_table_can_have_a_name_which_moves_with_it(phone, game):
    phone.form(game.table + "/name").send(name=" Thursday  club")
    moved = phone.upload(phone.get(game.table + ".json").data).location
    assert words(phone.get(moved + "/table"), "h1") == "Thursday club"
    assert phone.get(moved + "/manifest.json").json["name"] == "Thursday club"
    assert words(phone.get("/"), f"a[href='{game.table}'] b") == "Thursday club"
    assert "can have 40 characters" in words(phone.form(moved + "/name").send(name="x" * 41))
    phone.form(game.table + "/name").send(name="")
    assert words(phone.get(game.table + "/table"), "h1") == "Table"


@pytest.mark.parametrize("visit", ["{game}", "/"])
def test_a_browser_that_keeps_playing_is_never_forgotten(phone, game, visit):
    joined = datetime.now(UTC)
    for days in (300, 600, 900):
        today = joined + timedelta(days=days)
        with moved_clock(today):
            assert phone.client.get_cookie("scorekeeper").expires > today
            assert game.table in phone.get(visit.format(game=game.path)).text


def test_a_table_that_is_still_played_is_not_pushed_out_by_newer_ones(phone, game):
    for _ in range(41):
        phone.start()
        game.get()
    assert game.table in phone.get("/").text


@pytest.mark.parametrize(
    "pasted", ["http://10.0.0.7:8500{table}", "Here it is: {path}.", " {start}\n {end} "]
)
def test_the_page_for_a_dead_link_takes_a_pasted_new_one(app, phone, game, pasted):
    other = Phone(app)
    table = phone.post(game.table + "/links").location.removesuffix("/invite")
    link = pasted.format(table=table, path=table + "/games/1", start=table[:20], end=table[20:])
    assert other.form(game.path).send(link=link).location == table


@pytest.mark.parametrize(
    ("pasted", "sentence"),
    [
        ("http://10.0.0.7:8500/t/abc", "not a whole link"),
        (f"https://elsewhere.test/t/{'0' * 32}", "no table at that link on this Scorekeeper"),
        (f"/t/{'0' * 32} /t/{'1' * 32}", "more than one link"),
    ],
)
def test_a_pasted_link_that_leads_nowhere_is_kept_and_explained(phone, pasted, sentence):
    response = phone.form("/open").send(link=pasted)
    assert (response.status_code, sentence in words(response)) == (422, True)
    assert Form(phone, response, "form").fields["link"] == [pasted]


@pytest.mark.parametrize(
    ("settings", "opened", "offered"),
    [
        ({}, "http://10.0.0.7:8500", ["http://den.local:8500"]),
        ({}, "http://den.local:8500", []),
        ({"public_url": "http://rummy.test"}, "http://10.0.0.7:8500", []),
    ],
)
def test_the_computers_own_name_is_held_back_until_a_script_has_tried_it(
    make_app, monkeypatch, settings, opened, offered
):
    monkeypatch.setattr(network.socket, "gethostname", lambda: "Den.fritz.box")
    phone = Phone(make_app(**settings))
    table = phone.start().table
    links = page(phone.get(table + "/home-screen", opened)).select("#lasting[hidden] a")
    assert [link["href"].split("/t/")[0] for link in links] == offered
