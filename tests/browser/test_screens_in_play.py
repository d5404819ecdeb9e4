"""The screens that only play leads to, the keyboard, and what a phone keeps."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import LONG_NAMES, misfits, violations
from tests.browser.offline import answer_question
from tests.helpers.loopback import Client

pytestmark = pytest.mark.slow


def check(page, shown):
    expect(shown.locator("visible=true").first).to_be_visible()
    assert misfits(page) + violations(page) == []


def test_the_questions_and_warnings_of_play(new_screen, server):
    screen = new_screen(reduced_motion="reduce").start(LONG_NAMES[:2])
    page, game = screen.page, urlsplit(screen.game).path
    screen.tap("Score hand 1")
    screen.cards("A")
    screen.save()
    check(page, page.locator("dialog.asking"))
    screen.answer("Low")
    screen.enter(("5 6 7", ""))
    check(page, page.get_by_text("only one player can go out"))
    screen.answer("No, save")
    check(page, page.get_by_text("See the rule"))

    screen.tap("Score hand 2")
    screen.cards(held="4")
    Client(server.port).post(game + "/hands/2/edit", seat=1, net=5)
    screen.enter(("", "5"), ("", "6"))
    check(page, page.locator(".to-answer"))
    check(page, answer_question(screen).locator(".version"))
    screen.tap("Keep the saved one")
    screen.shows_totals(6, 12)

    page.context.set_offline(True)
    screen.tap("Score hand 3")
    screen.enter(("K K K", ""), ("", "9"))
    screen.shows_totals(36, 3)
    check(page, page.locator("#banner > *"))
    screen.pause()
    screen.tap("Score hand 4")
    screen.tap("Add up")
    screen.enter("500", "0")
    check(page, page.locator(".winner"))
    screen.tap("New game")
    check(page, page.get_by_label("New players"))


def test_rescoring_and_trying_again(screen, server):
    phone, page = Client(server.port), screen.page
    game = phone.start_game(LONG_NAMES)
    phone.post(game + "/hands/1/edit", seat=1, melded="5 6 7")
    page.goto(game + "/options?edit=low_ace")
    screen.tap(page.locator("[name=pick][value='5']"))
    expect(page.locator("#low_ace strong")).to_have_text("5")
    screen.tap("Change the rules")
    check(page, page.get_by_text("From this hand (hand 1)"))

    page.goto("/import")
    page.get_by_label("File").set_input_files(Path(__file__))
    page.context.clear_cookies()
    screen.tap("Preview")
    check(page, page.get_by_text("Choose the file again"))
    page.get_by_label("Choose the file again").set_input_files(Path(__file__))
    screen.tap("Try again")
    check(page, page.locator(".error"))


def test_a_game_can_be_started_won_and_rematched_by_keyboard_alone(screen):
    page, keyboard = screen.page, screen.page.keyboard

    def press(name):
        page.wait_for_load_state()
        for _ in range(60):
            keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()") == name:
                return keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    page.goto("/")
    expect(page.get_by_label("Player 1")).to_be_focused()
    keyboard.type("Ann\nBob\n\n")
    screen.shows_totals(0, 0)
    press("Score hand 1")
    press("Add up")
    for name, points in (("Ann", "500"), ("Bob", "-5")):
        expect(screen.form.locator("h1")).to_have_text(f"{name}’s points")
        keyboard.type(points + "\n")
    expect(page.locator(".winner")).to_contain_text("Ann wins")
    press("Rematch")
    expect(page.locator(".game-title")).to_contain_text("Game 2")


def test_the_totals_show_before_the_scripts_have_arrived(screen, server):
    game = Client(server.port).start_game(LONG_NAMES[:2])
    needed = re.compile(r"/(first|dom|double_tap|storage)\.js")
    screen.page.route(
        "**/*.js", lambda route: needed.search(route.request.url) and route.fallback()
    )
    screen.page.goto(game, wait_until="commit")
    screen.page.wait_for_function("() => performance.getEntriesByType('paint').length === 2")
    screen.shows_totals(0, 0)


def test_no_static_file_is_fetched_again(screen, server):
    page, urls, sizes = screen.page, {}, []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    devtools.on(
        "Network.loadingFinished",
        lambda e: sizes.append((urls[e["requestId"]], e["encodedDataLength"])),
    )
    page.goto(Client(server.port).start_game(LONG_NAMES[:4]))
    expect(page.locator("html")).to_have_class(re.compile("script"))
    first_load = dict(sizes)
    assert sum("/static/" in url for url in first_load) >= 3

    sizes.clear()
    for link in ("Rules", "Record", "Score"):
        page.get_by_role("navigation", name="Sections").get_by_text(link).tap()
        expect(page.locator(".sections [aria-current]")).to_have_text(link)
    assert [url for url, size in sizes if "/static/" in url and url in first_load and size] == []
