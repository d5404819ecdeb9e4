"""What must hold on every screen, with eight long names and totals like −125 and 1005."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers.loopback import Client
from tests.records import REFERENCE_HAND

LONG_NAMES = ["Maximiliana Wolfeschlegelsteinhausenberg", "Bartholomew", "Great-Aunt Philomena"]
LONG_NAMES += ["Christopher", "Christabella", "Zoë", "عبد الرحمن", "Grandpa Joe"]
GAME_PAGES = [
    *("", "/sheet", "/hands/1", "/hands/1/edit?seat=2", "/hands/2/edit", "/hands/2/totals"),
    *(
        "/table",
        "/players",
        "/player?seat=1",
        "/adjustments",
        "/options",
        "/rules?q=grandma wrap KA2",
    ),
    *("/rules/ace-lay-off", "/how-to-play", "/variants", "/score?melded=A 2 3&held=joker"),
    *("/meld?cards=3H joker 5H", "/score?melded=banana"),
]
TABLE_PAGES = ["/new", "/invite", "/history", "/statistics", "/changes", "/house-rules", "/import"]


def furnish(port):
    """The address of every kind of page, for a table with a won game and one in play."""
    phone = Client(port)
    won = phone.start_game(LONG_NAMES, target=1000)
    table = won.split("/games")[0]
    for hand in range(1, 7):
        nets = [
            165 + hand - (hand == 6) * 6,
            140 - 9 * hand,
            -21 + (hand == 1),
            *range(hand, 99, 19),
        ]
        phone.post(
            f"{won}/hands/{hand}/totals", **{f"seat-{s}-net": n for s, n in enumerate(nets, 1)}
        )
    game = phone.post(won + "/rematch").headers["Location"]
    for seat, (melded, held) in enumerate([*REFERENCE_HAND, *[("", "AS")] * 4], 1):
        phone.post(game + "/hands/1/edit", seat=seat, melded=melded, held=held)
    phone.post(game + "/hands/2/edit", seat=3, net=-125)
    phone.post(game + "/adjustments", seat=2, points=-25, note="Spilled the tea")
    phone.post(table + "/house-rules", text="Grandma may wrap K-A-2.")
    watch = re.findall(r"/w/\w+", phone.get(table + "/invite").text)[0]
    own = [*(game + path for path in GAME_PAGES), *(table + path for path in TABLE_PAGES)]
    return [won, won + "/sheet", *own, watch, "/", "/nowhere"]


@pytest.fixture(scope="module")
def pages(server):
    return furnish(server.port)


def violations(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(page.url, v["id"], v["nodes"][0]["html"][:150]) for v in found]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_screen, pages, scheme):
    screen, found = new_screen(color_scheme=scheme), []
    for path in pages:
        screen.page.goto(path)
        screen.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        found += violations(screen.page)
    assert found == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_screens_that_only_play_leads_to(new_screen, server, scheme):
    screen = new_screen(color_scheme=scheme).start(2)
    page, game = screen.page, urlsplit(screen.game).path

    def check(text):
        expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()
        assert violations(page) == []

    screen.tap("Score hand 1")
    screen.tap("Suits")
    check("No suits")
    screen.tap("No suits")
    screen.cards("A")
    screen.save()
    check("Low, below")
    screen.tap("Low, below")
    screen.enter(("5 6 7", ""))
    check("only one player can go out")
    screen.tap("No, save it")
    screen.tap("Score hand 2")
    screen.cards(held="4")
    Client(server.port).post(game + "/hands/2/edit", seat=1, net=5)
    screen.enter(("", "5"), ("", "6"))
    check("Which is right?")
    screen.tap("Keep the saved one")
    page.context.set_offline(True)
    check("No connection")
    page.context.set_offline(False)
    page.goto(game + "/options")
    screen.tap(page.get_by_label("Apply it to earlier hands"))
    screen.tap("Change the rules")
    check("Would be")
    page.goto("/import")
    page.get_by_label("File").set_input_files(Path(__file__))
    page.context.clear_cookies()
    screen.tap("Import")
    check("Choose the file again")
    page.get_by_label("Choose the file again").set_input_files(Path(__file__))
    screen.tap("Try again")
    check("Or paste the sheet")


@pytest.mark.parametrize(
    ("width", "height", "text"), [(320, 568, 100), (664, 390, 100), (390, 664, 200)]
)
def test_no_page_scrolls_sideways(new_screen, pages, width, height, text):
    page, wide = new_screen(width, height).page, []
    for path in pages:
        page.goto(path)
        page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            wide.append(path)
    assert wide == []


@pytest.mark.parametrize(("width", "least"), [(320, 40), (390, 44)])
def test_keys_are_big_enough_for_a_thumb(new_screen, width, least):
    screen = new_screen(width).start(2)
    screen.tap("Score hand 1")
    smallest = "keys => Math.min(...keys.flatMap(key => [key.offsetWidth, key.offsetHeight]))"
    for switch, count in (("Suits", 53), ("No suits", 28)):
        screen.tap(switch)
        keys = screen.form.locator(".keys button:visible")
        expect(keys).to_have_count(count)
        assert keys.evaluate_all(smallest) >= least


def test_a_hand_can_be_scored_at_twice_the_text_size(screen):
    screen.page.add_init_script("onload = () => document.documentElement.style.fontSize = '200%'")
    screen.start(2).tap("Score hand 1")
    screen.enter(("A 2 3", ""), ("K K K", "4"))
    screen.shows_totals(6, 26)


def test_a_game_can_be_scored_by_keyboard_alone(screen):
    page, keyboard = screen.page, screen.page.keyboard

    def press(name):
        focused = "(document.activeElement.ariaLabel ?? document.activeElement.textContent).trim()"
        page.wait_for_load_state()
        for _ in range(60):
            keyboard.press("Tab")
            if page.evaluate(focused) == name:
                return keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    page.goto("/")
    expect(page.get_by_label("Player 1")).to_be_focused()
    keyboard.type("Ann\nBob\n\n")
    screen.shows_totals(0, 0)
    press("Score hand 1")
    screen.shows_line("No cards yet")
    for name in ("8", "9", "10", "Next: Bob", "Type"):
        press(name)
    for key in (*"kkk", "Tab", "Tab", "5", "Tab", "Enter"):
        keyboard.press(key)
    screen.shows_totals(27, 25)
    press("Type totals")
    expect(page.get_by_label("Ann: net score")).to_be_focused()
    keyboard.type("473\n-5\n")
    expect(page.locator(".winner")).to_contain_text("Ann wins")


def test_the_first_load_fits_in_40_kb_and_no_static_file_is_fetched_again(new_screen):
    host = new_screen().start()
    guest = new_screen()
    devtools = guest.page.context.new_cdp_session(guest.page)
    devtools.send("Network.enable")
    urls, sizes = {}, []
    devtools.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    devtools.on(
        "Network.loadingFinished",
        lambda e: sizes.append((urls[e["requestId"]], e["encodedDataLength"])),
    )
    guest.page.goto(host.game)
    guest.page.wait_for_timeout(700)
    print(sizes, sum(size for _, size in sizes))
    assert sum("/static/" in url for url, _ in sizes) >= 3
    assert sum(size for _, size in sizes) <= 40_000
    sizes.clear()
    for link in ("Score hand 1", "Rules", "History"):
        guest.tap(link)
        guest.page.wait_for_timeout(200)
    assert [url for url, size in sizes if "/static/" in url and size] == []
