from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import LONG_NAMES, resize
from tests.helpers.loopback import Client
from tests.helpers.past import table_file


def zone_where_it_is(hour):
    """The sign in these names is the opposite of the offset's."""
    ahead = (hour - datetime.now(UTC).hour + 12) % 24 - 12
    return f"Etc/GMT{-ahead:+d}"


def import_table(server, *games):
    return Client(server.port).upload(table_file(*games)).headers["Location"].split("/games")[0]


def open_by_own_clock(page, address):
    """A phone that comes straight here loads the page twice, the second time with its zone."""
    page.goto(address, wait_until="commit")
    page.locator("#tally:not(:has(#clock))").wait_for(timeout=30_000)
    page.wait_for_load_state()


def test_tonight_is_by_each_phones_own_clock(server, new_screen):
    earlier, later = (datetime.now(UTC) - timedelta(hours=hours) for hours in (5, 4))
    table = import_table(
        server,
        (earlier.isoformat(), {"Ann": 500, "Bob": 100}, {"stake": "0.01"}),
        (later.isoformat(), {"Ann": 450, "Bob": 510}, {"stake": "0.01"}),
    )

    late = zone_where_it_is(hour=4)
    page = new_screen(timezone_id=late).page
    open_by_own_clock(page, table + "/history?period=tonight")
    expect(page.locator(".tally tbody tr")).to_have_text(
        ["Ann 1 50% 2 950 Lost 1 longest 1", "Bob 1 50% 2 610 Won 1 longest 1"]
    )
    expect(page.locator("#settling li")).to_have_text("Bob pays Ann 3.40")
    clock = later.astimezone(ZoneInfo(late))
    expect(page.locator(".past").first).to_contain_text(f"{clock.hour % 12 or 12}:{clock:%M}")

    page = new_screen(timezone_id=zone_where_it_is(hour=7)).page
    open_by_own_clock(page, table + "/history?period=tonight")
    expect(page.locator(".no-games")).to_contain_text("No game has been finished today.")

    page = new_screen(timezone_id=late, java_script_enabled=False).page
    page.goto(table + "/history?period=tonight")
    expect(page.locator("#clock")).to_contain_text("by the computer’s clock")


def test_old_scores_typed_on_one_phone_reach_anothers_record_book(server, new_screen):
    table = import_table(server, ("2020-02-02 20:00Z", {"Ann": 500, "Bob": 100}, {}))
    typing, watching = new_screen(), new_screen()
    for screen in (watching, typing):
        open_by_own_clock(screen.page, table + "/history?period=year")
    watching.tap("All time")
    expect(watching.page.locator("#who-leads")).to_have_text("Ann leads, 1 game to 0")
    typing.tap("Add old scores")
    for name, wins in (("Ann", "1411"), ("Bob", "1388")):
        typing.page.get_by_role("group", name=name).get_by_label("Wins").fill(wins)
    typing.tap("Save the old scores")
    for screen in (typing, watching):
        expect(screen.page.locator("#who-leads")).to_have_text("Ann leads, 1,412 games to 1,388")


def test_a_season_is_chosen_and_copied_over_plain_http(server, screen):
    table = import_table(
        server,
        ("2020-02-02 20:00Z", {"Ann": 500, "Bob": 100}, {}),
        ("2020-10-02 20:00Z", {"Ann": 400, "Bob": 500}, {"stake": "0.01"}),
    )
    page = screen.page
    open_by_own_clock(page, table + "/history?period=year")
    screen.tap("Dates")
    page.get_by_label("From").fill("2020-09-01")
    # Another phone's change arrives while the dates are half chosen.
    Client(server.port).post(table + "/games/2/note", note="At the lake")
    expect(page.locator(".past .note")).to_have_text("At the lake")
    page.get_by_label("To", exact=True).fill("2021-05-31")
    screen.tap("Show")
    page.wait_for_url("**/history?from=2020-09-01&to=2021-05-31")
    screen.tap("Copy as text")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.evaluate("document.querySelector('main').append(document.createElement('textarea'))")
    page.locator("textarea").press("Control+V")
    assert page.locator("textarea").input_value().splitlines() == [
        "Rummy 500: standings from 1 Sep 2020 to 31 May 2021",
        "1. Bob won 1 of 1 (100%), 500 points, longest streak 1",
        "2. Ann won 0 of 1 (0%), 400 points",
        "Ann pays Bob 1.00",
    ]


TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
BROKEN_WORDS = """names => names.flatMap(name => [...name.textContent.matchAll(/[^ -]+/g)]
  .filter(word => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return new Set([...range.getClientRects()].map(piece => piece.top)).size > 1;
  })
  .map(word => word[0]))"""


@pytest.mark.parametrize(
    "names", [["Ann", "Bob"], ["Grandma", "Grandpa"], ["Christopher", "Mamma"], LONG_NAMES]
)
@pytest.mark.parametrize("paper", [{}, {"1-wins": 1412, "2-wins": 1388, "1-points": 1234567}])
def test_the_standings_fit_with_no_name_broken(server, screen, names, paper):
    scores = dict.fromkeys(names, 120) | {names[0]: 505}
    table = import_table(server, ("2020-02-02 20:00Z", scores, {}))
    assert Client(server.port).post(table + "/paper", **paper).status == 303
    open_by_own_clock(screen.page, table + "/history?period=year")
    screen.page.goto(table + "/statistics")
    tally = screen.page.locator(".tally")
    expect(tally.locator("bdi")).to_have_count(len(names))
    for shape in [(width, 664, text) for width in (320, 360, 375, 390) for text in (100, 200)]:
        resize(screen.page, *shape)
        screen.page.evaluate(TWO_FRAMES)  # A word that is too long is fitted before the next paint.
        assert tally.locator("bdi").evaluate_all(BROKEN_WORDS) == [], shape
        assert tally.evaluate("tally => tally.scrollWidth - tally.clientWidth") == 0, shape
