"""Undated games, and changing a game's date."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.web import game_calendar
from tests.helpers.past import table_file
from tests.helpers.phones import Form, words
from tests.helpers.records import lines, standings

ANN_WINS, BOB_WINS = {"Ann": 500, "Bob": 100}, {"Ann": 100, "Bob": 600}


@pytest.fixture
def table(phone, monkeypatch):
    """It is late on 9 March in Auckland. Game 3's sheet had no date, and has just been imported."""
    now = datetime.fromisoformat("2025-03-09 22:00+13:00")
    monkeypatch.setattr(game_calendar, "current_time", lambda: now)
    phone.client.set_cookie("zone", "Pacific/Auckland")
    file = table_file(
        ("2025-03-02 20:00+13:00", BOB_WINS, {}),
        ("2025-03-09 20:00+13:00", ANN_WINS, {}),
        ("2025-03-09 21:55+13:00", BOB_WINS, {"undated": True, "stake": "1"}),
    )
    return phone.at(phone.upload(file)).table


def games_listed(phone, table):
    return lines(phone.get(table + "/history"), ".past small")


def test_an_undated_game_counts_towards_all_time_only(phone, table):
    tonight = phone.get(table + "/history")
    assert standings(tonight) == ["Ann 1 1 500 Won 1", "Bob 0 1 100 Lost 1"]
    assert not lines(tonight, "#settling, .payments")
    for query in ("period=year", "from=1901-01-01", "to=2999-01-01"):
        shown = standings(phone.get(f"{table}/history?{query}"))
        assert shown == ["Bob 1 2 700 Lost 1", "Ann 1 2 600 Won 1"]
    games = [
        phone.get(f"{table}/standings.json{query}").json["people"][0]["games"]
        for query in ("", "?from=1901-01-01")
    ]
    assert games == [3, 2]


def test_an_undated_game_is_in_no_streak(phone, table):
    all_time = phone.get(table + "/statistics")
    assert lines(all_time, ".tally tbody tr") == [
        "Bob 2 67% 3 1,300 Lost 1 longest 1",
        "Ann 1 33% 3 700 Won 1 longest 1",
    ]
    assert words(all_time, "#with-undated a") == "1 undated game"
    assert words(phone.get(table + "/people/2"), ".lifetime").endswith("Lost 1 longest 1")


def test_no_page_gives_an_undated_game_the_date_of_its_import(phone, table):
    assert games_listed(phone, table) == [
        "Game 2 · 8:00 pm",
        "Game 1 · 2 Mar 2025",
        "Game 3 · No date",
    ]
    assert words(phone.get(table + "/games/3/sheet"), "#heading p").endswith("Game 3 · No date")
    assert "Last played" not in words(phone.get(table + "/welcome"))
    assert phone.get(table + "/games/3.json").json["played"] is None
    assert phone.get(table + "/games/2.json").json["played"] == "2025-03-09T07:00:00+00:00"
    phone.start(["Cy", "Dee"])
    assert "Bob won game 3 · No date" in words(phone.get("/"))


def test_a_date_puts_a_game_in_its_place(phone, table):
    assert phone.form(table + "/games/3/date").send(date="2025-03-05").status_code == 303
    assert games_listed(phone, table) == [
        "Game 2 · 8:00 pm",
        "Game 3 · 5 Mar 2025",
        "Game 1 · 2 Mar 2025",
    ]
    year = phone.get(table + "/history?period=year")
    assert lines(year, ".tally tbody tr")[0] == "Bob 2 67% 3 1,300 Lost 1 longest 2"
    assert phone.get(table + "/games/3.json").json["played"] == "2025-03-05"
    assert words(phone.get(table + "/games/3/sheet"), "#heading p").endswith("5 Mar 2025")
    assert "Last played on 5 Mar 2025" in words(phone.get(table + "/welcome"))


def test_games_on_one_date_keep_the_order_in_which_they_were_entered(phone, table):
    for number in (3, 1):
        phone.form(f"{table}/games/{number}/date").send(date="2025-03-09")
    assert [line[:6] for line in games_listed(phone, table)] == ["Game 3", "Game 2", "Game 1"]
    tonight = phone.get(table + "/history")
    assert standings(tonight) == ["Bob 2 3 1,300 Won 1", "Ann 1 3 700 Lost 1"]
    assert lines(tonight, "#settling li") == ["Ann pays Bob 500.00"]


def test_a_date_can_be_removed_and_the_changes_say_what_it_was(phone, table):
    phone.form(table + "/games/1/date").send(date="")
    assert phone.get(table + "/games/1.json").json["played"] is None
    assert "Date deleted (was 2 Mar 2025)" in words(phone.get(table + "/changes"))


def test_saving_the_same_date_keeps_the_time(phone, table):
    form = phone.form(table + "/games/2/date")
    assert (form.fields["date"], form.send().status_code) == (["2025-03-09"], 303)
    assert games_listed(phone, table)[0] == "Game 2 · 8:00 pm"


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [("2025-03-10", "10 Mar 2025 is in the future."), ("3/4/24", "“3/4/24” is not a date")],
)
def test_a_wrong_date_is_kept_and_not_saved(phone, table, typed, sentence):
    response = phone.form(table + "/games/3/date").send(date=typed)
    assert (response.status_code, sentence in words(response, ".error")) == (422, True)
    assert Form(phone, response, "form").fields["date"] == [typed]
    assert phone.get(table + "/games/3.json").json["played"] is None


def test_two_phones_that_give_different_dates_are_asked(phone, table):
    first, second, untouched = (phone.form(table + "/games/3/date") for _ in range(3))
    assert [first.send(date="2019-12-25").status_code for _ in range(2)] == [303, 303]
    assert untouched.send().status_code == 303
    conflict = second.send(date="2019-12-26")
    assert (conflict.status_code, "2019-12-25" in words(conflict, ".error")) == (409, True)
    assert Form(phone, conflict, "form").send().status_code == 303
    assert phone.get(table + "/games/3.json").json["played"] == "2019-12-26"


def test_a_game_in_play_keeps_its_given_date_and_its_own_times(phone, game):
    def times():
        [exported] = phone.get(game.table + ".json").json["games"]
        return exported["started"], exported["played"]

    game.play([10, 20])
    before, last_week = times(), str(datetime.now(UTC).date() - timedelta(days=7))
    game.do("/date", date=last_week)
    assert times() == before
    game.play([500, 0])
    assert (game.totals, game.json["played"]) == ([510, 20], last_week)


@pytest.mark.parametrize("wrong", [{"given_date": "0001-01-01"}, {"undated": True}])
def test_a_file_with_an_impossible_date_is_refused(phone, game, wrong):
    game.do("/date", date="2019-12-25")
    exported = phone.get(game.table + ".json").json
    exported["games"][0] |= wrong
    response = phone.upload(json.dumps(exported).encode())
    assert (response.status_code, "date" in words(response, ".error")) == (422, True)
