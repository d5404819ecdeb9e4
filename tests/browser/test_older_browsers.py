"""A browser that is too old for the scripts, or failed to fetch htmx, gets working plain forms."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture(params=["too old", "no htmx"])
def screen(screen, request):
    if request.param == "too old":
        screen.page.add_init_script("delete AbortSignal.timeout")
    else:
        screen.page.route("**/htmx.min.js", lambda route: route.abort())
    return screen


def test_a_hand_is_scored(screen):
    screen.page.goto("/new")
    for at, name in enumerate(("Ann", "Bob"), 1):
        screen.page.get_by_label(f"Player {at}").fill(name)
    screen.tap("Start the game")
    screen.tap("Score hand 1")
    for seat, net in enumerate(("30", "-4"), 1):
        form = screen.page.locator(f"form[data-seat='{seat}']")
        form.locator("[name=net]").fill(net)
        form.locator("[name=net]").press("Enter")
    screen.shows_totals(30, -4)


@pytest.mark.parametrize(
    ("address", "field", "typed", "button", "answer"),
    [
        ("/rules", "q", "can I wrap an ace", "Ask", "turn the corner"),
        ("/score", "melded", "K K K", "Add it up", "+30"),
        ("/meld", "cards", "KH AH 2H", "Check", "Not legal"),
    ],
)
def test_slow_typing_is_kept_and_answered(screen, address, field, typed, button, answer):
    page = screen.page
    page.goto(address)
    page.locator(f"[name={field}]").focus()
    page.keyboard.type(typed, delay=150)
    expect(page.locator(f"[name={field}]")).to_have_value(typed)
    screen.tap(page.get_by_role("button", name=button))
    expect(page.locator("[data-answer]")).to_contain_text(answer)


def test_choosing_a_variant_keeps_the_names(screen):
    page = screen.page
    page.goto("/new")
    page.get_by_label("Player 1").fill("Ann")
    screen.tap(page.locator("summary"))
    screen.tap(page.get_by_label("Polish Rummy"))
    page.get_by_label("Player 2").press_sequentially("Bob", delay=150)
    screen.tap("Start the game")
    expect(page.locator(".game-title")).to_contain_text("Polish Rummy")
    screen.shows_totals(0, 0)
