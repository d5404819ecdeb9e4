"""The calculator and the meld checker, by tapping."""

from playwright.sync_api import expect


def tap_cards(screen, side, faces):
    for face in faces.split():
        screen.tap(screen.page.locator(f"[data-side={side}] .keys [value='{face}']"))


def test_the_calculators_breakdown_follows_every_tap(screen):
    page = screen.page
    page.goto("/score?melded=A 2 3")
    expect(page.get_by_role("button", name="Add it up")).to_be_hidden()
    tap_cards(screen, "melded", "K K K")
    tap_cards(screen, "held", "9")
    expect(page.locator(".outcome")).to_have_text("36 − 9 = +27")
    expect(page.locator("#answer .subtotal")).to_have_text(["6", "30"])
    screen.tap("Undo")
    expect(page.locator(".outcome")).to_have_text("36 − 0 = +36")
    page.route("**/score*", lambda route: route.abort())
    tap_cards(screen, "held", "5")
    expect(page.locator(".outcome")).to_have_text("36 − 5 = +31")


def test_cards_typed_into_the_checker_appear_on_its_pads(screen):
    screen.page.goto("/meld")
    screen.page.get_by_role("textbox", name="The meld").fill("three kings")
    expect(screen.page.locator(".tray .card b")).to_have_text(["K", "K", "K"])


def test_the_checker_answers_as_cards_are_tapped_and_keeps_them_on_back(screen):
    page = screen.page
    page.goto("/meld")
    screen.tap("hearts")
    tap_cards(screen, "cards", "Q♥ K♥ A♥")
    expect(page.locator(".verdict")).to_contain_text("✓ Legal")
    tap_cards(screen, "add", "2♥")
    expect(page.locator(".verdict")).to_contain_text("✗ Not legal")
    screen.tap("See the rule")
    expect(page.locator(".ruling")).to_be_visible()
    page.go_back()
    expect(page.locator(".tray .card b")).to_have_text(["Q", "K", "A", "2"])
    expect(page.locator(".verdict")).to_contain_text("✗ Not legal")
    page.route("**/meld*", lambda route: route.abort())
    tap_cards(screen, "add", "3♠")
    expect(page.locator("#answer")).to_have_text(
        "That needs a connection, and there is none just now."
    )


def test_a_discard_is_checked_by_tapping_and_kept_on_the_way_back_from_the_rule(screen):
    page = screen.page
    page.goto("/meld?discard=1")
    tap_cards(screen, "cards", "5♠ 6♠ 7♠")
    expect(page.locator(".verdict")).to_contain_text("Now enter the card that was discarded.")
    tap_cards(screen, "add", "9♠")
    expect(page.locator(".verdict")).to_contain_text("✗ Rummy cannot be called")
    screen.tap("Undo")
    tap_cards(screen, "add", "8♠")
    expect(page.locator(".verdict")).to_contain_text("✓ Rummy can be called")
    screen.tap("See the rule")
    expect(page.locator(".ruling")).to_contain_text("Calling Rummy")
    screen.tap("Back")
    expect(page.locator(".verdict")).to_contain_text("✓ Rummy can be called")
