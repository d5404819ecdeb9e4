from datetime import datetime
from itertools import pairwise

import pytest

from scorekeeper.web import game_calendar
from tests.helpers.past import table_file
from tests.helpers.phones import Form, Phone, page, words

# In Los Angeles. Games 3 to 5 are one evening, which runs into the new year.
SMALL_TABLE = table_file(
    ("2024-06-01 20:00-07:00", {"Ann": 510, "Bob": 200}, {"stake": "1"}),
    ("2025-12-30 23:00-08:00", {"Ann": 100, "Bob": 520, "Cy": -40}, {"stake": "0.10"}),
    (
        "2025-12-31 19:10-08:00",
        {"Ann": 300, "Bob": 250, "Cy": 240, "Dee": 190},
        {"partners": True, "stake": "0.01"},
    ),
    (
        "2025-12-31 23:30-08:00",
        {"Ann": 50, "Bob": 90, "Cy": 90, "Dee": 20},
        {"hands": 1, "stake": "0.02"},
    ),
    ("2026-01-01 00:45-08:00", {"Dee": 505, "Bob": 469}, {"stake": "0.01"}),
    ("2026-01-01 01:20-08:00", {"Ann": 10, "Dee": 400}, {"stake": "5"}),
)
# Ann & Cy win 540 to 440. Bob and Cy tie on 90. Dee wins 505 to 469. The last is in play.
THAT_EVENING = [
    f"Cy 2 2 {540 + 90} Won 2",
    f"Bob 1 3 {440 + 90 + 469} Lost 1",
    f"Dee 1 3 {440 + 20 + 505} Won 1",
    f"Ann 1 2 {540 + 50} Lost 1",
]
# In cents. Game 3: Bob and Dee pay 50 each. Game 4: Ann pays 80 and Dee 140, shared by Bob and
# Cy. Game 5: Bob pays Dee 36. So Ann is 30 down, Bob 24 up, Cy 160 up and Dee 154 down.
ITS_PAYMENTS = ["Dee pays Cy 1.54", "Ann pays Bob 0.24", "Ann pays Cy 0.06"]


def lines(response, selector):
    return [" ".join(part.text.split()) for part in page(response).select(selector)]


@pytest.fixture
def small_table(phone, monkeypatch):
    """Gives the record book as a phone in some time zone sees it at some time."""
    table = phone.at(phone.upload(SMALL_TABLE)).table

    def look(query="", now="2026-01-01 01:40-08:00", zone="America/Los_Angeles"):
        monkeypatch.setattr(game_calendar, "current_time", lambda: datetime.fromisoformat(now))
        phone.client.set_cookie("zone", zone)
        return phone.get(f"{table}/history{query}")

    look.table = table
    return look


def test_tonight_with_partners_a_tie_and_a_late_night(small_table):
    tonight = small_table()
    assert words(tonight, ".tabs [aria-current]") == "Tonight"
    assert lines(tonight, ".tally tbody tr") == THAT_EVENING
    assert lines(tonight, "#settling li") == ITS_PAYMENTS
    assert words(tonight, "#who-leads") == "Cy leads, 2 games to 1"
    assert lines(tonight, ".past > a > div") == [
        "In play Game 6 · 1:20 am",
        "Dee by 36 Game 5 · 12:45 am",
        "Bob and Cy tie Game 4 · 11:30 pm",
        "Ann & Cy by 100 Game 3 · 7:10 pm",
        "Bob by 420 Game 2 · 30 Dec 2025",
        "Ann by 310 Game 1 · 1 Jun 2024",
    ]


def test_the_year_ends_when_its_last_evening_does(small_table):
    year = small_table("?period=year")
    assert lines(year, ".tally tbody tr") == [
        "Bob 2 4 1,519 Lost 1",
        "Cy 2 3 590 Won 2",
        "Dee 1 3 965 Won 1",
        "Ann 1 3 690 Lost 1",
    ]
    assert words(year, "#who-leads") == "Bob edges it on points"
    assert not page(year).select("#settling")
    next_morning = small_table("?period=year", now="2026-01-01 10:00-08:00")
    assert words(next_morning, ".no-games") == "No game has been finished this year."


def test_all_time_is_the_same_on_the_page_and_in_json(phone, small_table):
    people = [("Bob", 2, 5, 1719), ("Ann", 2, 4, 1200), ("Cy", 2, 3, 590), ("Dee", 1, 3, 965)]
    assert phone.get(small_table.table + "/standings.json").json == {
        "people": [dict(zip(("name", "wins", "games", "points"), p, strict=True)) for p in people]
    }
    for response in (small_table("?period=all"), phone.get(small_table.table + "/statistics")):
        shown = [row.split()[:4] for row in lines(response, ".tally tbody tr")]
        assert shown == [[name, str(w), str(g), f"{points:,}"] for name, w, g, points in people]


def test_last_night_can_be_settled_the_morning_after(small_table):
    morning = "2026-01-01 10:00-08:00"
    assert words(small_table(now=morning), ".tabs [aria-current]") == "All time"
    link = page(small_table("?period=tonight", morning)).select_one(".no-games a")
    assert (link.text, link["href"].partition("?")[2]) == ("See Wed 31 Dec", "period=last")
    last = small_table("?period=last", morning)
    assert lines(last, ".tally tbody tr") == THAT_EVENING
    assert lines(last, "#settling li") == ITS_PAYMENTS


def test_in_london_those_games_were_played_in_the_new_year(small_table):
    year = small_table("?period=year", "2026-01-01 20:00Z", "Europe/London")
    assert lines(year, ".tally tbody tr") == [
        "Bob 1 2 559 Lost 1",
        "Dee 1 2 525 Won 1",
        "Cy 1 1 90 Won 1",
        "Ann 0 1 50 Lost 1",
    ]


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "America", "../zone.tab"])
def test_without_the_phones_time_zone_the_page_says_whose_clock_it_used(small_table, zone):
    assert "server’s clock" in words(small_table("?period=tonight", zone=zone), "#clock")
    assert not page(small_table("?period=tonight")).select("#clock")


def test_head_to_head_leaves_out_partners_and_the_game_in_play(phone, small_table):
    bob = phone.get(small_table.table + "/people/2")
    assert words(bob, ".lifetime") == "Wins 2 Games 5 Points 1,719 Streak Lost 1"
    assert lines(bob, ".rivalries li") == ["Ann 2–2", "Cy 1 level 1–1", "Dee 1–1"]


def test_a_game_started_long_ago_counts_on_the_evening_that_it_is_finished(phone):
    old = table_file(("2020-02-02 20:00Z", {"Ann": 10, "Bob": 20}, {}))
    game = phone.at(phone.upload(old)).play([500, 0])
    tonight = phone.get(game.table + "/history?period=tonight")
    assert lines(tonight, ".tally tbody tr") == ["Ann 1 1 510 Won 1", "Bob 0 1 20 Lost 1"]


def test_a_game_counts_only_while_it_has_a_winner(phone, game):
    def games_played():
        return [p["games"] for p in phone.get(game.table + "/standings.json").json["people"]]

    game.do("/end")
    assert games_played() == [0, 0]
    assert words(phone.get(game.table + "/history"), ".past h3") == "Ended early"
    game.do("/resume")
    game.play([40, 10])
    assert games_played() == [0, 0]
    game.do("/end")
    assert games_played() == [1, 1]


def test_history_is_newest_first_a_page_at_a_time(phone, game):
    game.play([500, -20])
    for number in range(1, 22):
        phone.post(f"{game.table}/games/{number}/rematch")
    first, second = (phone.get(f"{game.table}/history?page={n}") for n in (1, 2))
    assert words(first, ".past small").startswith("Game 22 ")
    assert words(first, ".past h3").startswith("In play Unfinished ")
    assert words(second, ".past h3") == "Unfinished Ann by 520"
    assert words(second, ".past li").endswith("Ann 500 Bob −20")
    assert phone.form(f"{game.table}/history?page=2", ".past form").send().status_code == 303
    assert phone.get(game.table).location == game.table + "/games/2"


def test_a_renamed_person_keeps_their_record_and_it_links_to_the_hand(phone, game):
    game.play([10, 60], [500, 5])
    phone.at(game.post("/rematch")).do("/player", seat=1, name="Annie")
    standings = phone.get(game.table + "/statistics")
    assert words(standings, ".tally .first") == "Annie 1 1 510 Won 1"
    annie = phone.get(page(standings).select_one(".tally .first a")["href"])
    assert page(annie).find("a", string="+500")["href"] == game.path + "/hands/2"
    assert "Biggest comeback 50 behind in game 1, hand 1" in words(annie, ".highlights")


def test_the_whole_record_book_survives_export_and_import(make_app, phone, small_table):
    table = small_table.table
    phone.form(table + "/games/5/note").send(note="Dee’s birthday")
    phone.post(table + "/people", name="Gran")
    phone.form(table + "/paper").send(**{"1-wins": "7", "5-wins": "9", "5-points": "-12"})
    elsewhere = Phone(make_app())
    elsewhere.client.set_cookie("zone", "America/Los_Angeles")
    moved = elsewhere.at(elsewhere.upload(phone.get(table + ".json").data)).table
    for query in ("?period=tonight", "?period=year", "?period=all"):
        here = words(small_table(query), "body")
        assert words(elsewhere.get(f"{moved}/history{query}"), "body") == here
    assert "Dee’s birthday" in here
    assert "Gran 9 16 −12" in here


def test_a_stale_note_form_changes_only_what_its_sender_changed(phone, game):
    first, second, third = (phone.form(game.path + "/note") for _ in range(3))
    assert first.send(stake=".5").status_code == 303
    assert second.send(note="At the lake").status_code == 303
    assert second.send(note="At the lake").status_code == 303
    conflict = third.send(note="In the rain")
    assert conflict.status_code == 409
    assert "“At the lake”" in words(conflict, ".error")
    assert Form(phone, conflict, "form").send().status_code == 303
    assert words(phone.get(game.table + "/history"), ".note") == "In the rain"
    assert game.play([500, 490]).json["payments"] == [{"from": 2, "to": 1, "amount": "5.00"}]


def test_a_typing_fault_does_not_hide_a_conflict(phone, game):
    stale = phone.form(game.path + "/note")
    phone.form(game.path + "/note").send(stake="1")
    mistyped = stale.send(stake="a cent")
    assert mistyped.status_code == 422
    assert Form(phone, mistyped, "form").send(stake="0.01").status_code == 409


def test_a_note_that_is_too_long_is_kept_and_its_stake_not_saved(phone, game):
    response = phone.form(game.path + "/note").send(note="x" * 201, stake="1")
    assert (response.status_code, "200 characters" in words(response, ".error")) == (422, True)
    assert Form(phone, response, "form").fields["note"] == ["x" * 201]
    assert phone.form(game.path + "/note").fields["stake"] == [""]


def test_the_result_for_a_chat_has_no_link(game):
    text = page(game.play([-20, 505]).get("/sheet")).select_one("#result").text
    assert text == "Rummy 500: Bob wins after 1 hand\n1. Bob 505\n2. Ann −20"


@pytest.mark.parametrize("players", [2, 8])
def test_the_chart_has_its_lines_and_labels_that_do_not_touch(phone, players):
    chart = page(phone.start(players).play([-40] * players, [30] * players).get("/sheet")).figure
    heights = sorted(float(label["y"].removesuffix("%")) for label in chart.select("g text"))
    assert len(heights) == len(chart.select("polyline")) == players
    assert min(b - a for a, b in pairwise(heights)) >= 13.9
    lowest = max(float(p.split(",")[1]) for p in chart.polyline["points"].split())
    zero, target = (float(chart.select_one(line)["y1"][:-1]) for line in (".zero", ".target"))
    assert lowest > zero > target
