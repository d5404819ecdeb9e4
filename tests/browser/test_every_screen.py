"""What must hold on every page, with eight long names and totals like −125 and 1005."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import LONG_NAMES, misfits, open_everything, resize, violations
from tests.helpers.games import NAMES, REFERENCE_HAND
from tests.helpers.loopback import Client

pytestmark = pytest.mark.slow

PAGES = {
    "score": [
        *("{game}", "{won}", "{won}/sheet", "{pairs}", "{fresh}", "{watch}"),
        *("{game}/hands/1", "{game}/hands/2/totals"),
    ],
    "record": [
        *("{table}/history?period=all", "{table}/history?period=tonight", "{table}/people"),
        *("{table}/people/1", "{table}/people/1/merge?keep=2", "{table}/paper", "{game}/note"),
        *("{table}/history?from=2020-01-01", "{won}/date"),
    ],
    "rules": [
        *("{game}/rules?q=grandma wrap KA2", "{game}/rules/ace-lay-off", "{game}/how-to-play"),
        *("{game}/variants", "{table}/house-rules?replaces=wrap", "{house_rule}"),
        *("{game}/rulings", "{game}/rulings?q=joker"),
    ],
    "calculator": [
        *("{game}/score?melded=A 2 3&held=joker", "{game}/score?melded=banana"),
        *("{game}/meld?cards=3H joker 5H", "{game}/meld?discard=1&cards=5H 6H 7H&add=8H"),
    ],
    "table": [
        *("{game}/table", "{game}/deleting", "{game}/players", "{game}/player?seat=1"),
        *("{game}/more", "{absent}", "{pairs}/players"),
        *("{game}/adjustments", "{table}/invite", "{table}/changes", "{table}/import"),
    ],
    "returning": ["{table}/welcome", "{table}/name", "{table}/home-screen", "/open"],
    "starting": ["/", "{table}/new", "{game}/options", "{game}/options?edit=wild", "/nowhere"],
    "rescoring": ["{game}/to-check", "{game}/hands/1/rules?wild=7"],
}
REFUSED = {"/nowhere": 404, "{game}/score?melded=banana": 422}


def play(phone, game, *hands):
    for number, nets in enumerate(hands, 1):
        fields = {f"seat-{seat}-net": net for seat, net in enumerate(nets, 1)}
        assert phone.post(f"{game}/hands/{number}/totals", **fields).status == 303
    return game


def furnish(port, names=LONG_NAMES, four=NAMES[:4]):
    """A table with a won game and one in play, a game of partners, and one not yet begun."""
    phone = Client(port)
    hands = [[165 + hand, 140 - 9 * hand, -21, *range(hand, 95, 19)] for hand in range(6)]
    won = play(phone, phone.start_game(names, target=1000, stake="0.25"), *hands)
    table = won.split("/games")[0]
    game = phone.post(won + "/rematch").headers["Location"]
    for seat, (melded, held) in enumerate([*REFERENCE_HAND, *[("", "AS")] * 4], 1):
        phone.post(game + "/hands/1/edit", seat=seat, melded=melded, held=held)
    phone.post(game + "/hands/2/edit", seat=3, net="25-150")
    phone.post(game + "/adjustments", seat=2, points=-25, note="Spilled the tea")
    phone.post(table + "/house-rules", text="Grandma may wrap K-A-2.")
    phone.post(table + "/people", name="Gran")
    pairs = phone.start_game(four, partners="y", target=5000)
    return {
        "won": won,
        "game": game,
        "table": table,
        "house_rule": re.findall(r"/t/\w+/house-rules/\d+", phone.get(table + "/house-rules").text)[
            0
        ],
        "absent": f"{table}/people/{len(names) + 1}/edit",
        "watch": re.findall(r"/w/\w+", phone.get(table + "/invite").text)[0],
        "pairs": play(phone, pairs, ["500+3x50", -120, 355, -5]),
        "fresh": phone.start_game(four),
    }


@pytest.fixture(scope="module")
def addresses(server):
    return furnish(server.port)


@pytest.mark.parametrize("part", PAGES)
def test_everything_fits_and_axe_finds_nothing(new_screen, addresses, part):
    page, found = new_screen(reduced_motion="reduce", timezone_id="UTC").page, []
    # Told the phone's time zone already, the record book does not load itself again.
    page.context.add_cookies(
        [{"name": "zone", "value": "UTC", "domain": "rummy.test", "path": "/"}]
    )
    for address in PAGES[part]:
        status = page.goto(address.format(**addresses)).status
        assert status == REFUSED.get(address, 200), address
        open_everything(page)
        found += [f"{address}, {error}" for error in misfits(page) + violations(page)]
    assert not found, "\n".join(found)


def test_a_cut_figure_is_noticed(screen, addresses):
    screen.page.goto(addresses["pairs"])
    narrow = "total => Object.assign(total.style, {width: '20px', overflow: 'hidden'})"
    screen.page.locator("[data-total]").first.evaluate(narrow)
    assert "320x568 at 100%: 1005 is cut" in misfits(screen.page)[0]


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (["Annabelle", "Bob", "Christopher", "Dee"], 100),
        (["Annabelle", "Bob", "Christopher", "Dee"], 200),
        (NAMES[:4], 100),
        (LONG_NAMES, 100),
    ],
)
def test_the_whole_sheet_is_in_sight_on_the_narrowest_phone(screen, server, names, text):
    phone = Client(server.port)
    screen.page.goto(play(phone, phone.start_game(names), [120] * len(names)))
    resize(screen.page, 320, 568, text)
    assert screen.page.locator(".sheet").evaluate("sheet => sheet.scrollWidth") <= 320


def test_totals_and_cards_grow_with_the_text(screen, addresses):
    size = "shown => parseFloat(getComputedStyle(shown).fontSize)"
    for address, selector in (("{fresh}", "[data-total]"), ("{game}/hands/1", ".card")):
        screen.page.goto(address.format(**addresses))
        shown = screen.page.locator(selector).first
        usual = shown.evaluate(size)
        resize(screen.page, 390, 664, 200)
        assert shown.evaluate(size) >= 1.5 * usual


@pytest.mark.parametrize(
    ("options", "hands", "heading"),
    [
        ({}, [[90, 290, 5, 5], [434, 198, 5, 5]], "Ann wins"),
        ({"partners": "y"}, [[90, 290, 5, 5], [434, 98, 5, 5]], "Ann and Cy win"),
        ({"hands": 2}, [[90, 20, 5, 5], [20, 90, 5, 5]], "Ann and Bob share the win"),
    ],
)
def test_the_win_needs_no_scrolling(new_screen, server, options, hands, heading):
    phone, page = Client(server.port), new_screen(320, 568).page
    page.goto(play(phone, phone.start_game(NAMES[:4], **options), *hands))
    expect(page.locator(".winner h1")).to_have_text(heading)
    dock = page.locator(".dock").bounding_box()["y"]
    for part in (".margin", ".how", ".race"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= dock
    expect(page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)


def test_asking_whose_phone_it_is_leaves_the_game_in_place(screen, addresses):
    screen.page.goto(addresses["pairs"])
    expect(screen.page.get_by_role("button", name="Everyone’s")).to_be_in_viewport(ratio=1)
    parts = [screen.page.locator(part) for part in (".standing", ".sheet", "#next")]
    asked = [part.bounding_box() for part in parts]
    screen.page.get_by_role("button", name="Everyone’s").click()
    expect(screen.page.get_by_text("Whose phone")).to_be_hidden()
    assert [part.bounding_box() for part in parts] == asked
