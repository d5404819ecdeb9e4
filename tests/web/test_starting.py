import pytest

from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.games import NAMES
from tests.helpers.phones import Form, Phone, words


@pytest.mark.parametrize(
    ("players", "preset", "told"),
    [
        (2, "standard", "Ann deals 13 cards each · 1 deck, 2 jokers"),
        (5, "standard", "Ann deals 7 cards each · 2 decks, 4 jokers"),
        (2, "polish", "Ann deals 7 cards each · 1 deck, no jokers"),
    ],
)
def test_the_game_page_says_what_to_deal(phone, players, preset, told):
    assert words(phone.start(players, preset=preset).get(), ".deal") == told


@pytest.mark.parametrize("preset", VARIANTS)
def test_the_form_as_it_stands_gives_the_variant_unchanged(phone, preset):
    names = {"players-0": "Ann", "players-3": " Bob ", "players-4": "Cy", "players-7": "Dee"}
    sent = phone.form("/").send(**names, preset=preset)
    game = phone.at(sent).json
    assert game["rules"].items() >= {"preset": preset, **VARIANTS[preset].options}.items()
    assert [player["name"] for player in game["players"]] == NAMES[:4]


@pytest.mark.parametrize(("low_ace", "points"), [("", 5), ("1", 1), ("15", 15)])
def test_the_low_ace_beside_five_ten_fifteen(phone, low_ace, points):
    game = phone.start(preset="5-10-15", low_ace=low_ace)
    assert game.json["rules"]["low_ace"] == points
    again = phone.at(phone.form(game.table + "/new").send())
    assert again.json["rules"] == game.json["rules"]


@pytest.mark.parametrize(
    ("names", "options", "sentence"),
    [
        (["Ann"], {}, "takes 2 to 8 players"),
        ([*NAMES, "Ida"], {}, "up to 8 players"),
        (NAMES[:5], {"preset": "polish"}, "Polish Rummy takes 2 to 4 players"),
        (["Ann Lee", " ann  LEE"], {}, "already a player called Ann Lee"),
        (["Ann", "B" * 41], {}, "40 characters"),
        (NAMES[:2], {"target": "20"}, "Target can be from 50 to 10,000"),
        (NAMES[:2], {"target": "300", "hands": "3"}, "not both"),
        (NAMES[:2], {"deal": "27"}, "at most 26 each"),
        (NAMES[:3], {"partners": "y"}, "4, 6 or 8 players"),
        (NAMES[:3], {"preset": "persian"}, "exactly 4 players"),
        (NAMES[:2], {"wild": "7", "special": "7 20"}, "“Special cards” and “Wild rank”"),
        (NAMES[:2], {"special": "AS 40"}, "not a special card"),
        (NAMES[:2], {"high_ace": "lots"}, "not a whole number"),
        (NAMES[:2], {"stake": "a penny"}, "not an amount per point"),
    ],
)
def test_a_faulty_start_keeps_what_was_typed_and_makes_no_table(phone, names, options, sentence):
    response = phone.post("/new", **{f"players-{n}": v for n, v in enumerate(names)}, **options)
    assert response.status_code == 422
    assert sentence in words(response, ".error")
    kept = Form(phone, response, "form").fields
    assert [kept[f"players-{n}"][0] for n in range(8)][: len(names)] == names[:8]
    assert all(kept[name] == [value] for name, value in options.items())
    assert "Welcome back" not in words(phone.get("/"), "header")


def test_a_double_tap_starts_one_table(phone):
    form, names = phone.form("/"), {"players-0": "Ann", "players-1": "Bob"}
    first = form.send(**names).location
    assert form.send(**names).location == first
    assert form.send(**names, **{"players-2": "Cy"}).location != first


def test_home_lists_only_the_tables_this_browser_has_joined(app, game):
    stranger = Phone(app)
    assert game.table not in stranger.get("/").text
    stranger.get(game.path)
    assert game.table in stranger.get("/").text


def test_a_rematch_keeps_players_and_rules_and_passes_the_deal_on(phone):
    game = phone.start(3, target=100).play([10, 0, 0], [100, 0, 0])
    mine, theirs = (g.phone.form(g.path, "#next form") for g in (game, game.on_another_phone()))
    again = phone.at(mine.send())
    assert theirs.send().location == again.path == phone.get(game.table).location
    assert (again.json["rules"], again.json["players"]) == (
        game.json["rules"],
        game.json["players"],
    )
    assert (again.dealer, again.totals) == ("Cy", [0, 0, 0])
    assert words(game.get(), "#next") == "Share Go to the current game"


def test_a_new_game_can_change_the_people_and_the_rules(phone, game):
    form = phone.form(game.table + "/new")
    again = phone.at(form.send(people=["2"], preset="basic", **{"players-0": "Zoë"})).json
    assert [player["name"] for player in again["players"]] == ["Bob", "Zoë"]
    assert again["rules"]["jokers"] == 0


def test_too_many_new_tables_are_refused(make_app):
    phone = Phone(make_app(tables_per_hour="2"))
    names = {"players-0": "Ann", "players-1": "Bob"}
    assert [phone.post("/new", **names).status_code for _ in range(3)] == [303, 303, 429]
    assert phone.upload(b"Ann,Bob\n10,20").status_code == 429


def test_our_card_values_are_chosen_on_the_way_and_the_names_are_kept(phone):
    start = phone.form("/").tap("editing", **{"players-0": "Ann", "players-1": "Bob"})
    values = start.tap("add_special").tap("edit", "wild").tap("pick", "2")
    start = values.tap("edit", "joker_value").tap("done", joker_value="35", target="1000")
    assert "Queen of spades 40" in start.page.select_one("#card-values").text
    game = phone.at(start.send())
    assert game.json["rules"]["target"] == 1000
    assert game.play([("QS QH 2", ""), ("", "2")]).totals == [85, -35]


def test_a_rematch_and_a_new_game_keep_the_rules_and_the_stake(phone):
    game = phone.start(special="QS 40", wild="2", stake="0.01").play([510, 474])
    for again in (
        phone.at(game.post("/rematch")),
        phone.at(phone.form(game.table + "/new").send()),
    ):
        assert again.json["rules"] == game.json["rules"]
        assert again.play([510, 474]).json["payments"] == [{"from": 2, "to": 1, "amount": "0.36"}]


def test_whose_phone_is_asked_only_once_a_second_browser_has_joined(app, game):
    app.test_client().get(game.table + "/manifest.json")  # Browsers fetch it with no cookie.
    for path in ("", "", "/table"):
        assert "Whose phone" not in game.get(path).text
    for each in (game.on_another_phone(), game):
        assert "Whose phone" in words(each.get(), ".dock")


def test_a_tables_only_phone_goes_round_everyone_whatever_it_was_told(phone, game):
    phone.post(game.table + "/phone", person=1)
    assert game.enter(1, 1, net="5").location == game.path + "/hands/1/edit?seat=2"
