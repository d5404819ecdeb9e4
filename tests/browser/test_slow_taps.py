"""A slow connection, on which a second tap comes before the first one's page."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.offline import on_server, post, wait_until, wait_until_kept

CHECK = "**/healthz"


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_and_stall(screen, button, address=CHECK):
    """Taps the button, and gives its request, which is held up."""
    held = []
    screen.page.route(address, lambda route: held.append(route), times=1)
    button.scroll_into_view_if_needed()
    screen.page.touchscreen.tap(*middle(button))
    screen.tapped_at = time.monotonic()
    wait_until(screen, lambda: held)
    return held[0]


def tap_meanwhile(screen, request, place):
    screen.page.touchscreen.tap(*place)
    # This gives a tap that was not ignored the time to leave the page.
    screen.page.wait_for_timeout(500)
    request.continue_()


def button(screen, name):
    return screen.page.get_by_role("button", name=name, exact=True)


def open_values(screen, query):
    screen.page.goto(f"/new?preset=standard&players-0=Ann&players-1=Bob&editing=&{query}")


def start(screen, server):
    """Leaves Our card values, and gives the rules of the game that starts."""
    screen.tap("Use these values")
    screen.tap("Start the game")
    screen.page.wait_for_url("**/games/1")
    screen.game = screen.page.url
    return on_server(screen, server)["rules"]


def fill_in_a_penalty(screen):
    page = screen.page
    page.goto(screen.game + "/adjustments")
    screen.tap(page.get_by_label("Bob"))
    screen.tap(page.locator("[name=direction][value=take]"))
    page.locator("[name=points]").fill("50")
    page.get_by_label("What for").fill("Misdeal")


@pytest.mark.parametrize("address", [CHECK, "**/new?*"])
@pytest.mark.parametrize(
    ("query", "name", "option", "value"),
    [
        ("edit=low_ace", "5", "low_ace", 5),
        ("low_ace=5", "Reset values", "low_ace", 1),
        ("wild=2&edit=wild", "Remove", "wild", None),
    ],
)
def test_a_card_value_is_not_lost_to_the_next_tap(
    screen, server, address, query, name, option, value
):
    open_values(screen, query)
    done = middle(button(screen, "Use these values"))
    request = tap_and_stall(screen, button(screen, name), address)
    tap_meanwhile(screen, request, done)
    assert start(screen, server)[option] == value


@pytest.mark.parametrize(
    ("host", "address"),
    [("rummy.test", CHECK), ("rummy.test", "**/adjustments"), ("localhost", CHECK)],
)
def test_a_penalty_is_not_lost_to_a_tap_on_a_link(new_screen, server, host, address):
    screen = new_screen(origin=f"http://{host}:{server.port}").start(2)
    fill_in_a_penalty(wait_until_kept(screen) if host == "localhost" else screen)
    record = middle(screen.page.get_by_role("link", name="Record"))
    request = tap_and_stall(screen, button(screen, "Put it on the sheet"), address)
    tap_meanwhile(screen, request, record)
    screen.shows_totals(0, -50)


def test_a_penalty_is_not_lost_to_a_link_that_was_tapped_before_it(screen):
    page = screen.start(2).page
    fill_in_a_penalty(screen)
    save, checks = middle(button(screen, "Put it on the sheet")), []
    record = page.get_by_role("link", name="Record")
    link = tap_and_stall(screen, record, "**" + record.get_attribute("href"))
    page.route(CHECK, lambda route: checks.append(route))
    page.touchscreen.tap(*save)
    wait_until(screen, lambda: checks)
    link.continue_()
    page.wait_for_timeout(500)
    checks[0].continue_()
    screen.shows_totals(0, -50)


def test_a_page_whose_form_could_not_be_sent_takes_taps_again(screen):
    fill_in_a_penalty(screen.start(2))
    request = tap_and_stall(screen, button(screen, "Put it on the sheet"))
    expect(screen.page.locator(":focus")).to_have_count(0)
    request.abort()
    expect(button(screen, "Put it on the sheet")).to_be_focused()
    screen.tap("Put it on the sheet")
    screen.shows_totals(0, -50)


def test_a_page_whose_loading_was_stopped_takes_taps_again(screen):
    page = screen.start(2).page
    page.clock.install()
    fill_in_a_penalty(screen)
    request = tap_and_stall(screen, button(screen, "Put it on the sheet"), "**/adjustments")
    request.abort("aborted")
    expect(page.locator("body")).to_have_attribute("inert", "")
    page.clock.fast_forward(20_000)
    screen.tap("Put it on the sheet")
    screen.shows_totals(0, -50)


def test_a_page_whose_form_has_gone_meanwhile_takes_taps_again(screen, server):
    page = screen.start(2).page
    for seat in (1, 2):
        post(screen, server, "/hands/1/edit", seat=seat, net=30)
    page.goto(screen.game.split("/games")[0] + "/changes")
    undo = page.get_by_role("button", name="Undo").first
    request = tap_and_stall(screen, undo)
    undo.evaluate("button => button.form.remove()")
    request.continue_()
    screen.tap("Score")
    screen.shows_totals(30, 30)


def test_targets_are_hidden_until_the_variant_arrives(screen):
    page = screen.page
    page.goto("/new?preset=standard&players-0=Ann&players-1=Bob")
    screen.tap(page.locator("summary"))
    request = tap_and_stall(screen, page.get_by_label("Polish Rummy"), "**/new?*")
    thousand = page.locator("#targets label", has_text="1,000")
    expect(thousand).to_be_hidden()
    request.continue_()
    screen.tap(thousand)
    screen.tap("Start the game")
    expect(page.locator(".game-title")).to_contain_text("first to 1000")


def test_a_save_that_is_on_its_way_is_not_said_to_have_failed(screen):
    def abort_polls(route):
        return route.fallback() if route.request.is_navigation_request() else route.abort()

    page = screen.start(2).page
    fill_in_a_penalty(screen)
    page.route("**/t/**", abort_polls)
    expect(page.locator("#banner")).to_contain_text("No connection")
    request = tap_and_stall(screen, button(screen, "Put it on the sheet"))
    assert "needs a connection" not in page.locator("#banner").inner_text()
    request.continue_()
    screen.shows_totals(0, -50)


def test_a_variant_that_is_chosen_in_an_outage_never_shows_the_last_ones_rules(screen):
    page = screen.page
    page.goto("/new")
    screen.tap(page.locator("summary"))
    old_rules = page.locator("#variant small, #card-values, #targets label").locator("visible=true")
    expect(old_rules).to_have_count(5)
    page.context.set_offline(True)
    screen.tap(page.get_by_label("Polish Rummy"))
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    expect(old_rules).to_have_count(0)
    expect(page.locator("#variant b")).to_have_text("Polish Rummy")
    page.context.set_offline(False)
    expect(page.get_by_label("Best after 1 hand")).to_be_checked()


def test_the_page_waits_for_a_variant_in_mid_game_but_not_for_the_same_one_again(screen):
    page = screen.start(2).page
    page.goto(screen.game + "/options")
    screen.tap(page.get_by_text("Variant:"))
    variant = page.get_by_label("Rummy 500 without jokers")
    request = tap_and_stall(screen, variant)
    expect(page.locator("body")).to_have_attribute("inert", "")
    request.continue_()
    for _ in range(2):
        expect(page.get_by_text("Variant: Rummy 500 without jokers")).to_be_visible()
        screen.tap(variant)
        page.wait_for_timeout(300)
    screen.tap("Change the rules")
    expect(page.get_by_text("without jokers (was Rummy 500)")).to_be_visible()
