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


def games_on_paper(game):
    return {name: games for name, _, games, _ in standings(game)}


@pytest.fixture
def blank_games(game):
    paper(game).send(**{"1-wins": "142", "2-wins": "138"})
    return game


def test_a_blank_games_stays_blank_and_follows_a_correction(blank_games):
    assert paper(blank_games).fields["1-games"] == [""]
    paper(blank_games).send(**{"1-wins": "172"})
    assert games_on_paper(blank_games) == {"Ann": 310, "Bob": 310}


def test_a_typed_games_does_not_follow_even_if_it_is_what_the_blank_was(blank_games):
    paper(blank_games).send(**{"2-games": "280"})
    paper(blank_games).send(**{"1-wins": "172"})
    assert games_on_paper(blank_games) == {"Ann": 310, "Bob": 280}
    paper(blank_games).send(**{"2-games": ""})
    assert games_on_paper(blank_games) == {"Ann": 310, "Bob": 310}


def test_someone_who_never_won_on_paper_still_played(game):
    paper(game).send(**{"1-wins": "7", "2-wins": "0"})
    paper(game).send(**{"1-wins": "8"})
    assert games_on_paper(game) == {"Ann": 8, "Bob": 8}


def test_a_blank_games_follows_someone_added_and_removed(phone, blank_games):
    phone.post(blank_games.table + "/people", name="Gran")
    assert games_on_paper(blank_games) == {"Ann": 280, "Bob": 280, "Gran": 0}
    paper(blank_games).send(**{"3-wins": "20"})
    assert games_on_paper(blank_games) == {"Ann": 300, "Bob": 300, "Gran": 300}
    warned = phone.get(blank_games.table + "/people/3/edit")
    assert "will show 20 fewer" in words(warned, ".confirm")
    Form(phone, warned, ".confirm form").send()
    assert games_on_paper(blank_games) == {"Ann": 280, "Bob": 280}


@pytest.mark.parametrize(
    ("bob", "robert", "merged", "later"),
    [
        ("", "", 300, 301),
        ("", "50", 300, 301),
        ("250", "", 300, 301),
        ("200", "50", 250, 250),
        ("", "400", 400, 400),
    ],
)
def test_merging_counts_no_game_on_paper_twice(phone, blank_games, bob, robert, merged, later):
    phone.post(blank_games.table + "/people", name="Robert")
    paper(blank_games).send(**{"2-games": bob, "3-wins": "20", "3-games": robert})
    asked = phone.get(blank_games.table + "/people/3/merge?keep=2")
    assert f"will have won 158 of {merged}" in words(asked)
    Form(phone, asked, "form").send()
    assert standings(blank_games) == [("Bob", 158, merged, 0), ("Ann", 142, 300, 0)]
    paper(blank_games).send(**{"1-wins": "143"})
    assert games_on_paper(blank_games) == {"Ann": 301, "Bob": later}


def test_a_blank_games_survives_export_and_import(phone, blank_games):
    paper(blank_games).send(**{"2-games": "280"})
    exported = phone.get(blank_games.table + ".json")
    assert [person["paper"]["games"] for person in exported.json["people"]] == [None, 280]
    copy = phone.at(phone.upload(exported.data))
    assert standings(copy) == standings(blank_games)
    paper(copy).send(**{"1-wins": "172"})
    assert games_on_paper(copy) == {"Ann": 310, "Bob": 280}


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
    assert standings(game) == [("Ann", 6, 9, 0), ("Bob", 4, 10, 0)]


def test_figures_for_somebody_removed_meanwhile_are_not_dropped_in_silence(phone, game):
    phone.post(game.table + "/people", name="Gran")
    form = paper(game)
    phone.form(game.table + "/people/3/edit", ".confirm form").send()
    assert form.send(**{"1-wins": "2", "3-wins": "7"}).status_code == 409


def test_only_somebody_with_no_games_can_be_removed(phone, game):
    assert phone.post(game.table + "/people", name="ANN").status_code == 422
    assert phone.post(game.table + "/people", name="Gran").status_code == 303
    assert phone.post(game.table + "/people/1/remove").status_code == 422
    stale = phone.form(game.table + "/people/3/edit", ".confirm form")
    paper(game).send(**{"3-wins": "7"})
    assert stale.send().status_code == 409
    warned = phone.get(game.table + "/people/3/edit")
    assert "old scores from paper are deleted too" in words(warned, ".confirm")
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


def test_one_page_lists_everyone_and_renames_someone_in_no_current_game(phone, two_bobs):
    for path in (two_bobs.table + "/people", two_bobs.path + "/players"):
        listed = phone.get(path)
        assert words(listed, "#seated bdi") == "Ann Robert"
        assert words(listed, "#others a") == "Bob 1 game"
    bob = page(listed).select_one("#others a")["href"]
    first, stale = phone.form(bob, "#rename"), phone.form(bob, "#rename")
    assert "already a player called Ann" in words(first.send(name="ann"), ".error")
    assert first.send(name="Bobby").status_code == 303
    assert stale.send(name="Rob").status_code == 409
    earlier = phone.get(two_bobs.table + "/games/1.json").json
    assert [player["name"] for player in earlier["players"]] == ["Ann", "Bobby"]


def test_someone_in_an_earlier_game_is_told_why_they_stay(phone, two_bobs):
    shown = phone.get(two_bobs.table + "/people/2/edit")
    assert "Bob is on the score sheet of game 1" in words(shown, "#stays")
    assert not page(shown).select(".confirm")


def test_someone_who_is_playing_has_one_page_whichever_way_it_is_reached(phone, game):
    assert phone.get(game.table + "/people/2/edit").location == game.path + "/player?seat_id=2"


def test_people_can_be_renamed_at_a_table_with_no_game(phone, game):
    game.do("/delete")
    assert phone.form(game.table + "/people/1/edit", "#rename").send(name="Nan").status_code == 303
    assert words(phone.get(game.table + "/people"), "#others bdi") == "Nan Bob"


def test_merging_says_what_it_will_do_and_then_does_it(phone, two_bobs):
    paper(two_bobs).send(**{"3-wins": "10", "3-games": "30"})
    before = standings(two_bobs)
    asked = phone.get(two_bobs.table + "/people/3/merge?keep=2")
    assert "Bob takes Robert’s place in 1 game." in words(asked)
    assert "(10 won of 30) go to Bob, who will have won 10 of 30" in words(asked)
    assert standings(two_bobs) == before
    form = Form(phone, asked, "form")
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    assert standings(two_bobs) == [("Bob", 12, 32, 1010), ("Ann", 0, 2, 300)]
    assert [player["name"] for player in two_bobs.json["players"]] == ["Ann", "Bob"]


def test_two_people_who_sat_in_one_game_are_not_merged(phone, two_bobs):
    before = standings(two_bobs)
    asked = phone.get(two_bobs.table + "/people/3/merge?keep=1")
    assert "played together in 1 game" in words(asked)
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
