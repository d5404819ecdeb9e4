from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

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
        ["Ann 1 2 950 Lost 1", "Bob 1 2 610 Won 1"]
    )
    expect(page.locator("#settling li")).to_have_text("Bob pays Ann 3.40")
    clock = later.astimezone(ZoneInfo(late))
    expect(page.locator(".past").first).to_contain_text(f"{clock.hour % 12 or 12}:{clock:%M}")

    page = new_screen(timezone_id=zone_where_it_is(hour=7)).page
    open_by_own_clock(page, table + "/history?period=tonight")
    expect(page.locator(".no-games")).to_contain_text("No game has been finished tonight.")

    page = new_screen(timezone_id=late, java_script_enabled=False).page
    page.goto(table + "/history?period=tonight")
    expect(page.locator("#clock")).to_contain_text("By the server’s clock")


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
