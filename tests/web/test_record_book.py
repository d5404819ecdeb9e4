from datetime import datetime
from itertools import pairwise

import pytest

from scorekeeper.web import game_calendar
from tests.helpers.past import table_file
from tests.helpers.phones import Form, Phone, page, words
from tests.helpers.records import lines, standings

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
THAT_DATE = "from=2025-12-31&to=2025-12-31"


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
    assert words(tonight, ".tabs [aria-current]") == "Today"
    assert standings(tonight) == THAT_EVENING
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
    assert standings(year) == [
        "Bob 2 4 1,519 Lost 1",
        "Cy 2 3 590 Won 2",
        "Dee 1 3 965 Won 1",
        "Ann 1 3 690 Lost 1",
    ]
    assert words(year, "#who-leads") == "Bob leads on points"
    assert not page(year).select("#settling")
    next_morning = small_table("?period=year", now="2026-01-01 10:00-08:00")
    assert words(next_morning, ".no-games") == "No game has been finished this year."


def test_all_time_is_the_same_on_the_page_and_in_json(phone, small_table):
    people = [("Bob", 2, 5, 1719), ("Ann", 2, 4, 1200), ("Cy", 2, 3, 590), ("Dee", 1, 3, 965)]
    assert phone.get(small_table.table + "/standings.json").json == {
        "people": [dict(zip(("name", "wins", "games", "points"), p, strict=True)) for p in people]
    }
    for response in (small_table("?period=all"), phone.get(small_table.table + "/statistics")):
        shown = [row.split()[:4] for row in standings(response)]
        assert shown == [[name, str(w), str(g), f"{points:,}"] for name, w, g, points in people]


def test_last_night_can_be_settled_the_morning_after(small_table):
    morning = "2026-01-01 10:00-08:00"
    assert words(small_table(now=morning), ".tabs [aria-current]") == "All time"
    link = page(small_table("?period=tonight", morning)).select_one(".no-games a")
    assert (link.text, link["href"].partition("?")[2]) == ("See Wed 31 Dec 2025", THAT_DATE)
    last = small_table(f"?{THAT_DATE}", morning)
    assert standings(last) == THAT_EVENING
    assert lines(last, "#settling li") == ITS_PAYMENTS


def test_any_evenings_payments_are_a_tap_from_its_games(phone, small_table):
    links = page(small_table("?period=all", "2026-03-01 10:00-08:00")).select("a.payments")
    assert {link.text: lines(phone.get(link["href"]), "#settling li") for link in links} == {
        "Payments for Wed 31 Dec 2025": ITS_PAYMENTS,
        "Payments for Tue 30 Dec 2025": ["Cy pays Bob 56.00", "Ann pays Bob 42.00"],
        "Payments for Sat 1 Jun 2024": ["Bob pays Ann 310.00"],
    }
    assert len(links) == 3
    others = lines(phone.get(links[1]["href"]), "[aria-label='Other days'] a")
    assert others == ["1 Jun 2024", "31 Dec 2025"]


@pytest.mark.parametrize(
    ("query", "games", "wins"),
    [
        ("from=2024-06-01&to=2025-12-30", [2, 1], {"Bob": 1, "Ann": 1}),
        ("from=2024-06-02&to=2025-12-30", [2], {"Bob": 1}),
        ("to=2025-12-29", [1], {"Ann": 1}),
        ("from=2025-12-31&to=", [6, 5, 4, 3], {"Cy": 2, "Bob": 1, "Dee": 1, "Ann": 1}),
        ("from=2026-01-01", [], {}),
    ],
)
def test_a_range_has_whole_evenings_and_no_old_scores(phone, small_table, query, games, wins):
    phone.form(small_table.table + "/paper").send(**{"1-wins": "7"})
    shown = small_table(f"?{query}")
    assert [int(line.split()[1]) for line in lines(shown, ".past small")] == games
    on_page = {row.split()[0]: int(row.split()[1]) for row in standings(shown)}
    people = phone.get(f"{small_table.table}/standings.json?{query}").json["people"]
    assert on_page == {each["name"]: each["wins"] for each in people if each["games"]}
    assert {name: won for name, won in on_page.items() if won} == wins


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("from=03/04/2025", "“03/04/2025” is not a date like 2024-12-25."),
        ("from=2025-01-01&to=2025-02-30", "“2025-02-30” is not a date like 2024-12-25."),
        ("from=0025-01-01", "“0025-01-01” is in the year 25. Use one from 1901 to 9998."),
        (
            "from=2025-09-01&to=2025-05-31",
            "The last date, 31 May 2025, is before the first, 1 Sep 2025.",
        ),
    ],
)
def test_a_range_that_cannot_be_read_shows_no_standings(phone, small_table, query, sentence):
    shown = small_table(f"?{query}")
    assert (shown.status_code, words(shown, ".error"), standings(shown)) == (422, sentence, [])
    assert f"from={Form(phone, shown, '#dates').fields['from'][0]}" in query
    reply = phone.get(f"{small_table.table}/standings.json?{query}")
    assert (reply.status_code, reply.json) == (422, {"error": sentence})


def test_the_standings_as_text(small_table):
    assert page(small_table()).select_one("#as-text").text.splitlines() == [
        "Rummy 500: standings on Wed 31 Dec 2025",
        "1. Cy won 2 of 2 (100%), 630 points, longest streak 2",
        "2. Bob won 1 of 3 (33%), 999 points, longest streak 1",
        "3. Dee won 1 of 3 (33%), 965 points, longest streak 1",
        "4. Ann won 1 of 2 (50%), 590 points, longest streak 1",
        *ITS_PAYMENTS,
    ]


def test_the_longest_streak_outlasts_the_present_one(phone):
    winners = ["Ann", "Ann", "Ann", "Bob", "Ann", "Bob", "Bob"]
    games = [
        (f"2025-03-0{day} 20:00Z", {"Ann": 0, "Bob": 0, winner: 500}, {})
        for day, winner in enumerate(winners, 1)
    ]
    table = phone.at(phone.upload(table_file(*games))).table
    assert lines(phone.get(table + "/statistics"), ".tally tbody tr") == [
        "Ann 4 57% 7 2,000 Lost 2 longest 3",
        "Bob 3 43% 7 1,500 Won 2 longest 2",
    ]
    assert lines(phone.get(table + "/history?from=2025-03-03"), ".tally tbody tr") == [
        "Bob 3 60% 5 1,500 Won 2 longest 2",
        "Ann 2 40% 5 1,000 Lost 2 longest 1",
    ]


def test_in_london_those_games_were_played_in_the_new_year(small_table):
    year = small_table("?period=year", "2026-01-01 20:00Z", "Europe/London")
    assert standings(year) == [
        "Bob 1 2 559 Lost 1",
        "Dee 1 2 525 Won 1",
        "Cy 1 1 90 Won 1",
        "Ann 0 1 50 Lost 1",
    ]


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "America", "../zone.tab"])
def test_without_the_phones_time_zone_the_page_says_whose_clock_it_used(small_table, zone):
    assert "computer’s clock" in words(small_table("?period=tonight", zone=zone), "#clock")
    assert not page(small_table("?period=tonight")).select("#clock")


def test_head_to_head_leaves_out_partners_and_the_game_in_play(phone, small_table):
    bob = phone.get(small_table.table + "/people/2")
    assert words(bob, ".lifetime") == "Wins 2 40% Games 5 Points 1,719 Streak Lost 1 longest 1"
    assert lines(bob, ".rivalries li") == ["Ann 2–2", "Cy 1 tied 1–1", "Dee 1–1"]


def test_a_game_started_long_ago_counts_on_the_evening_that_it_is_finished(phone):
    old = table_file(("2020-02-02 20:00Z", {"Ann": 10, "Bob": 20}, {}))
    game = phone.at(phone.upload(old)).play([500, 0])
    tonight = phone.get(game.table + "/history?period=tonight")
    assert standings(tonight) == ["Ann 1 1 510 Won 1", "Bob 0 1 20 Lost 1"]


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
    record = phone.get(game.table + "/statistics")
    assert words(record, ".tally .first") == "Annie 1 100% 1 510 Won 1 longest 1"
    annie = phone.get(page(record).select_one(".tally .first a")["href"])
    assert page(annie).find("a", string="+500")["href"] == game.path + "/hands/2"
    assert "Biggest comeback 50 behind in game 1, hand 1" in words(annie, ".highlights")


def test_the_whole_record_book_survives_export_and_import(make_app, phone, small_table):
    table = small_table.table
    phone.form(table + "/games/5/note").send(note="Dee’s birthday")
    phone.form(table + "/games/1/date").send(date="2025-12-31")
    phone.form(table + "/games/2/date").send(date="")
    phone.post(table + "/people", name="Gran")
    phone.form(table + "/paper").send(**{"1-wins": "7", "5-wins": "9", "5-points": "-12"})
    elsewhere = Phone(make_app())
    elsewhere.client.set_cookie("zone", "America/Los_Angeles")
    moved = elsewhere.at(elsewhere.upload(phone.get(table + ".json").data)).table
    for query in ("?period=tonight", "?period=year", f"?{THAT_DATE}", "?period=all"):
        here = words(small_table(query), "body")
        assert words(elsewhere.get(f"{moved}/history{query}"), "body") == here
    assert "Dee’s birthday" in here
    assert "Game 1 · 31 Dec 2025" in here
    assert "Game 2 · No date" in here
    assert "Gran 9 56% 16 −12" in here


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


def test_an_earlier_game_is_shared_with_its_payments(phone, small_table):
    board = phone.get(page(small_table()).select(".past > a")[3]["href"])
    sheet = phone.get(page(board).select_one("#next a[href$=sheet]")["href"])
    assert words(sheet, "#heading p") == "Rummy 500 · Game 3 · 31 Dec 2025"
    assert page(sheet).select_one("#result").text.splitlines()[-3:] == [
        "At 0.01 a point:",
        "Bob pays Ann 0.50",
        "Dee pays Cy 0.50",
    ]
    as_csv = phone.get(page(sheet).select_one("a[download]")["href"])
    assert "300,250,240,190" in as_csv.text
    assert "Payment: Bob pays Ann 0.50" in as_csv.text
    assert "Payment: Dee pays Cy 0.50" in as_csv.text


def test_deleting_the_only_game_leaves_the_way_to_the_record_book(phone, game):
    phone.form(game.table + "/paper").send(**{"1-wins": "7"})
    game.do("/delete")
    for link in page(phone.get(game.table, follow_redirects=True)).select(".sections a"):
        reached = phone.get(link["href"], follow_redirects=True)
        record = page(reached).select(".sections a")[1]
        assert words(phone.get(record["href"]), "#who-leads") == "Ann leads, 7 games to 0"
    assert words(reached, ".sections") == "Score Record Rules Table"


@pytest.mark.parametrize("players", [2, 8])
def test_the_chart_has_its_lines_and_labels_that_do_not_touch(phone, players):
    chart = page(phone.start(players).play([-40] * players, [30] * players).get("/sheet")).figure
    heights = sorted(float(label["y"].removesuffix("%")) for label in chart.select("g text"))
    assert len(heights) == len(chart.select("polyline")) == players
    assert min(b - a for a, b in pairwise(heights)) >= 13.9
    lowest = max(float(p.split(",")[1]) for p in chart.polyline["points"].split())
    zero, target = (float(chart.select_one(line)["y1"][:-1]) for line in (".zero", ".target"))
    assert lowest > zero > target
