"""A slow connection, on which a second tap comes before the first one's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline import has_sent_all, is_kept, on_server, wait_until


def stall_next_tap(page):
    """Gives the list that the held request will be put in."""
    held = []
    page.route("**/healthz", lambda route: held.append(route), times=1)
    return held


def open_values(screen, query):
    screen.page.goto(f"/new?preset=standard&players-0=Ann&players-1=Bob&editing=&{query}")


def start(screen, server):
    """Leaves Our card values, and gives the rules of the game that starts."""
    screen.tap("Use these values")
    screen.tap("Start the game")
    screen.page.wait_for_url("**/games/1")
    screen.game = screen.page.url
    return on_server(screen, server)["rules"]


@pytest.mark.parametrize(
    ("query", "button", "option", "value"),
    [
        ("edit=low_ace", "5", "low_ace", 5),
        ("low_ace=5", "Reset values", "low_ace", 1),
        ("wild=2&edit=wild", "Remove", "wild", None),
        ("special=7+20&edit=special-0", "50", "special", "7 50"),
    ],
)
def test_a_tap_counts_though_the_next_one_overtakes_it(
    screen, server, query, button, option, value
):
    open_values(screen, query)
    stall_next_tap(screen.page)
    screen.tap(screen.page.get_by_role("button", name=button, exact=True))
    assert start(screen, server)[option] == value


def test_a_value_that_is_overtaken_in_mid_game_is_still_changed(screen):
    screen.start(2).tap("Score hand 1")
    screen.enter(("K K K", ""), ("", "4"))
    has_sent_all(screen)
    screen.page.goto(screen.game + "/options?edit=low_ace")
    stall_next_tap(screen.page)
    screen.tap(screen.page.locator("[name=pick][value='5']"))
    screen.tap("Change the rules")
    screen.tap("From hand 2")
    screen.tap("Score hand 2")
    screen.enter(("A 2 3", ""), ("", "9"))
    screen.shows_totals(40, -13)


def test_a_value_that_is_typed_replaces_the_tap_before_it(screen, server):
    open_values(screen, "special=7+20&edit=special-0")
    stall_next_tap(screen.page)
    screen.tap(screen.page.get_by_role("button", name="50", exact=True))
    screen.page.get_by_label("Points", exact=True).fill("35")
    assert start(screen, server)["special"] == "7 35"


def test_a_tap_that_was_refused_for_want_of_a_connection_does_not_count_later(screen, server):
    open_values(screen, "low_ace=5")
    screen.page.context.set_offline(True)
    screen.tap("Reset values")
    expect(screen.page.locator("#banner")).to_contain_text("needs a connection")
    screen.page.context.set_offline(False)
    assert start(screen, server)["low_ace"] == 5


@pytest.mark.parametrize("host", ["rummy.test", "localhost"])
def test_a_penalty_is_saved_though_a_link_is_tapped_before_it_has_gone(new_screen, server, host):
    screen = new_screen(origin=f"http://{host}:{server.port}").start(2)
    page = (is_kept(screen) if host == "localhost" else screen).page
    page.goto(screen.game + "/adjustments")
    screen.tap(page.get_by_label("Bob"))
    screen.tap(page.locator("[name=direction][value=take]"))
    page.locator("[name=points]").fill("50")
    page.get_by_label("What for").fill("Misdeal")
    held = stall_next_tap(page)
    screen.tap("Put it on the sheet")
    wait_until(screen, lambda: held)
    screen.tap("Record")
    page.wait_for_timeout(300)
    held[0].continue_()
    screen.shows_totals(0, -50)
