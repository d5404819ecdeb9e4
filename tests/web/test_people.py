import pytest

from tests.helpers.past import table_file
from tests.helpers.phones import Form, page, words


def standings(game):
    people = game.phone.get(game.table + "/standings.json").json["people"]
    return [(each["name"], each["wins"], each["games"], each["points"]) for each in people]


def paper(game):
    return game.phone.form(game.table + "/paper")


def test_a_lifetime_is_carried_in_by_its_wins_alone(phone, game):
    form = paper(game.play([100, 500]))
    for _ in range(2):
        assert form.send(**{"1-wins": "1,412", "2-wins": "1387"}).status_code == 303
    assert standings(game) == [("Ann", 1412, 2800, 100), ("Bob", 1388, 2800, 500)]
    all_time = phone.get(game.table + "/history?period=all")
    assert words(all_time, "#who-leads") == "Ann leads, 1,412 games to 1,388"
    assert len(page(all_time).select(".past")) == 1
    year = phone.get(game.table + "/history?period=year")
    assert words(year, "#who-leads") == "Bob leads, 1 game to 0"
    assert paper(game).send(**{"1-wins": "", "1-games": ""}).status_code == 303
    assert standings(game)[1] == ("Ann", 0, 1, 100)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"2-wins": "9", "2-games": "8"}, "the 8 games played"),
        ({"2-wins": "-1"}, "Wins can be from 0"),
        ({"2-games": "lots"}, "not a whole number"),
        ({"2-wins": "1.412"}, "not a whole number"),
        ({"2-wins": "999999"}, "from 0 to 999,999"),
    ],
)
def test_an_error_on_paper_keeps_everything_typed_and_saves_nothing(phone, game, typed, cause):
    typed = {"1-wins": "3"} | typed
    response = paper(game).send(**typed)
    assert response.status_code == 422
    assert cause in words(response, "#person-2 .error")
    returned = Form(phone, response, "form").fields
    assert {name: returned[name][0] for name in typed} == typed
    assert standings(game) == [("Ann", 0, 0, 0), ("Bob", 0, 0, 0)]


def test_a_stale_paper_form_changes_only_what_its_sender_changed(phone, game):
    first, second, third = paper(game), paper(game), paper(game)
    first.send(**{"1-wins": "5", "1-games": "9"})
    assert second.send(**{"2-wins": "4"}).status_code == 303
    assert standings(game) == [("Ann", 5, 9, 0), ("Bob", 4, 9, 0)]
    conflict = third.send(**{"1-wins": "6"})
    assert (conflict.status_code, standings(game)[0]) == (409, ("Ann", 5, 9, 0))
    assert Form(phone, conflict, "form").send().status_code == 303
    assert standings(game) == [("Ann", 6, 9, 0), ("Bob", 4, 9, 0)]


def test_figures_for_somebody_removed_meanwhile_are_not_dropped_in_silence(phone, game):
    phone.post(game.table + "/people", name="Gran")
    form = paper(game)
    phone.form(game.table + "/people/3", ".confirm form").send()
    assert form.send(**{"1-wins": "2", "3-wins": "7"}).status_code == 409


def test_only_somebody_with_no_games_can_be_removed(phone, game):
    assert phone.post(game.table + "/people", name="ANN").status_code == 422
    assert phone.post(game.table + "/people", name="Gran").status_code == 303
    assert not page(phone.get(game.table + "/people/1")).select(".confirm")
    assert phone.post(game.table + "/people/1/remove").status_code == 422
    stale = phone.form(game.table + "/people/3", ".confirm form")
    paper(game).send(**{"3-wins": "7"})
    assert stale.send().status_code == 409
    warned = phone.get(game.table + "/people/3")
    assert "old scores from paper go with them" in words(warned, ".confirm")
    removal = Form(phone, warned, ".confirm form")
    assert [removal.send().status_code for _ in range(2)] == [303, 303]
    assert [name for name, *_ in standings(game)] == ["Ann", "Bob"]
    assert phone.get(game.table + "/people/3").status_code == 404


@pytest.fixture
def two_bobs(phone):
    games = (
        ("2025-01-01 20:00Z", {"Ann": 100, "Bob": 500}, {}),
        ("2025-01-02 20:00Z", {"Ann": 200, "Robert": 510}, {}),
    )
    return phone.at(phone.upload(table_file(*games)))


def test_merging_says_what_it_will_do_and_then_does_it(phone, two_bobs):
    paper(two_bobs).send(**{"3-wins": "10", "3-games": "30"})
    before = standings(two_bobs)
    asked = phone.get(two_bobs.table + "/people/3/merge?keep=2")
    assert "Bob takes Robert’s place in 1 game." in words(asked)
    assert "(10 won of 30) are added to Bob’s." in words(asked)
    assert standings(two_bobs) == before
    form = Form(phone, asked, "form")
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    assert standings(two_bobs) == [("Bob", 12, 32, 1010), ("Ann", 0, 2, 300)]
    assert [player["name"] for player in two_bobs.json["players"]] == ["Ann", "Bob"]


def test_two_people_who_sat_in_one_game_are_not_merged(phone, two_bobs):
    before = standings(two_bobs)
    asked = phone.get(two_bobs.table + "/people/3/merge?keep=1")
    assert "both have a seat in 1 game" in words(asked)
    assert not page(asked).select("form")
    for keep in (1, 3):
        assert phone.post(two_bobs.table + "/people/3/merge", keep=keep).status_code == 422
    assert standings(two_bobs) == before


def test_a_table_with_more_people_than_the_limit_still_has_every_page(phone):
    games = [
        ("2025-01-01 20:00Z", {f"P{game}-{seat}": 500 + seat for seat in range(8)}, {})
        for game in range(30)
    ]
    game = phone.at(phone.upload(table_file(*games)))
    assert len(page(phone.get(game.table + "/statistics")).select(".tally tbody tr")) == 240
    assert words(phone.get(game.table + "/people/240"), ".rivalries .figure") == "1–0 " * 6 + "1–0"
    assert paper(game).send(**{"200-wins": "5"}).status_code == 303
    assert standings(game)[0] == ("P24-7", 6, 6, 507)
