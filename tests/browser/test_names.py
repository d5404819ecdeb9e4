"""On every screen, no name is broken in mid-word, and nobody can be taken for someone else."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import LONG_NAMES, open_everything, resize
from tests.browser.test_every_screen import PAGES, REFUSED, furnish, play
from tests.helpers.loopback import Client

pytestmark = pytest.mark.slow

FAMILY = ["Grandma", "Grandpa", "Ann", "Anna", "Christopher", "Christabella", "Margaret", "Mary"]
ABROAD = [
    "Александра",
    "Александр",
    "田中太郎",
    "田中花子",
    "عبد الله",
    "عبد الرحمن",
    "👵🏽",
    "👵🏻 Nan",
]
SHAPES = [(320, 568, 100), (390, 664, 100), (320, 568, 200), (390, 664, 200)]

_FAULTS = r"""async (names) => {
  // The page hears of a new size in one frame, and fits its words during the next.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const found = [], top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.closest(".unseen, .copyable, textarea, option");
  const where = (element) => element.outerHTML.slice(0, 70);

  // How much of a box is in sight, or can be scrolled to, from 0 to 1.
  function inSight(box, element) {
    let { left, right, top, bottom } = box;
    for (let outer = element; outer; outer = outer.parentElement) {
      const { overflowX, clipPath } = getComputedStyle(outer), edge = outer.getBoundingClientRect();
      if (clipPath !== "none") return 0;
      if (["auto", "scroll"].includes(overflowX) && outer.matches(".scrolls")) break;
      if (overflowX === "visible" && outer !== document.body) continue;
      [left, right] = [Math.max(left, edge.left - 1), Math.min(right, edge.right + 1)];
      if (overflowX === "hidden" && (top + bottom) / 2 > edge.bottom) return 0;
      if (outer.matches("dialog")) break;
    }
    return Math.max(0, right - left) / box.width;
  }

  const words = new Set(names.flatMap((name) => name.split(/[ -]/)));
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!isShown(parent)) continue;
    for (const { 0: word, index } of text.data.matchAll(/[^\s\-,.:’]+/g)) {
      if (word.endsWith("…")) {
        const fits = names.filter((name) => name.startsWith(word.slice(0, -1)));
        if (word.length > 1 && fits.length > 1) found.push(`${word} could be ${fits}`);
      }
      if (!words.has(word)) continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      const seen = pieces.length && inSight(range.getBoundingClientRect(), parent);
      if (!seen) continue;
      const isBroken = pieces.at(-1).top > pieces[0].top + 5;
      if (isBroken) found.push(`${word} is broken in ${where(parent)}`);
      else if (seen < 0.999) found.push(`${word} is cut in ${where(parent)}`);
      else if (parseFloat(getComputedStyle(parent).fontSize) < 10 && !parent.closest(".trophy")) {
        found.push(`${word} is too small in ${where(parent)}`);
      }
    }
  }

  const colours = new Map();
  for (const chip of [...top.querySelectorAll(".chip")].filter(isShown)) {
    const label = getComputedStyle(chip, "::before").content;
    const colour = chip.className.match(/hue-\d+/)[0];
    if (label === '""') continue;
    if ((colours.get(label) ?? colour) !== colour) found.push(`two people are ${label}`);
    colours.set(label, colour);
    const seen = inSight(chip.getBoundingClientRect(), chip);
    const spills = chip.scrollWidth > chip.clientWidth + 1;
    if (seen < 0.999 || spills) found.push(`the chip ${label} is cut`);
  }
  for (const heading of [...top.querySelectorAll("th.person")].filter(isShown)) {
    const name = heading.querySelector("bdi") ?? heading, range = new Range();
    range.selectNodeContents(name);
    const isNamed = inSight(range.getBoundingClientRect(), name) > 0.999;
    if (!isNamed && !heading.querySelector(".chip[data-short]:not([data-short=''])")) {
      found.push(`nothing heads the column of ${name.textContent}`);
    }
  }
  return [...new Set(found)];
}"""


def faults(page, names, shapes=SHAPES):
    found, usual = [], page.viewport_size
    for width, height, text in shapes:
        resize(page, width, height, text)
        found += [f"{width} px at {text}%: {fault}" for fault in page.evaluate(_FAULTS, names)]
    resize(page, usual["width"], usual["height"])
    return found


def faults_on_every_page(page, addresses, names, shapes=SHAPES):
    # Told the phone's time zone already, the record book does not load itself again.
    page.context.add_cookies(
        [{"name": "zone", "value": "UTC", "domain": "rummy.test", "path": "/"}]
    )
    found = []
    for address in (address for part in PAGES.values() for address in part):
        assert page.goto(address.format(**addresses)).status == REFUSED.get(address, 200), address
        open_everything(page)
        found += [f"{address}, {fault}" for fault in faults(page, names, shapes)]
    return found


@pytest.mark.parametrize(
    "names",
    [FAMILY[:2], FAMILY[:4], FAMILY, ABROAD, LONG_NAMES],
    ids=["two", "four", "eight", "abroad", "long"],
)
def test_the_servers_pages(new_screen, server, names):
    page = new_screen(reduced_motion="reduce", timezone_id="UTC").page
    found = faults_on_every_page(
        page, furnish(server.port, names, [*names, "Cy", "Dee"][:4]), names
    )
    assert not found, "\n".join(found)


def test_ordinary_names_need_no_script_to_stay_whole(new_screen, server):
    page = new_screen(reduced_motion="reduce", timezone_id="UTC").page
    page.route("**/*.js", lambda route: route.abort())
    found = faults_on_every_page(page, furnish(server.port, FAMILY, FAMILY[:4]), FAMILY, SHAPES[:2])
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "names",
    [FAMILY[:2], FAMILY[:5], FAMILY, ABROAD, LONG_NAMES],
    ids=["two", "five", "eight", "abroad", "long"],
)
def test_what_the_scripts_draw(new_screen, names):
    screen = new_screen(reduced_motion="reduce")
    page, found = screen.page, []

    def look(screen_name, shown):
        expect(page.locator(shown).first).to_be_visible()
        found.extend(f"{screen_name}, {fault}" for fault in faults(page, names))

    page.goto("/new")
    screen.type("\n".join(names))
    look("the start form", ".seating li")
    screen.start(names)
    page.context.set_offline(True)
    screen.tap("Score hand 1")
    look("the pad", ".players .chip")
    screen.tap("Add up")
    screen.enter(*["25"] * len(names))
    look("the offline scoreboard", "#unsent .sheet")
    screen.pause()
    screen.tap("Score hand 2")
    screen.enter("500", *["5"] * (len(names) - 1))
    look("the offline win", ".winner")
    screen.pause()
    screen.tap("New game")
    look("the offline new game", ".new-game")
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        ("name.style.cssText = 'display: block; width: 12px; overflow-wrap: anywhere'", "broken"),
        (
            "name.style.cssText = 'display: flex; width: 9px; overflow: clip; white-space: pre'",
            "cut",
        ),
        ("document.querySelectorAll('.chip').forEach(c => c.dataset.short = 'G')", "two people"),
    ],
)
def test_each_fault_is_noticed(screen, server, spoil, fault):
    screen.page.goto(Client(server.port).start_game(FAMILY[:2]) + "/players")
    assert faults(screen.page, FAMILY) == []
    screen.page.locator(".seats bdi").first.evaluate(f"name => {spoil}")
    assert fault in faults(screen.page, FAMILY)[0]


def test_a_name_shrinks_only_while_it_must(screen, server):
    page, name = screen.page, ["Bartholomew", "Bob"]
    page.goto(Client(server.port).start_game(name) + "/player?seat=1")
    usual = page.locator("h1").evaluate("title => getComputedStyle(title).fontSize")
    assert faults(page, name) == []
    expect(page.locator("h1")).to_have_css("font-size", usual)


def test_a_new_name_reaches_another_phones_chips(screen, new_screen):
    other = new_screen().join(screen.start(["Grandma", "Bob"]))
    other.tap("Score hand 1")
    for link in ("Table", "Players", "Bob"):
        screen.tap(link)
    screen.page.get_by_role("textbox", name="Name").fill("Grandpa")
    screen.page.get_by_role("button", name="Rename").dblclick()
    expect(screen.page.locator("#seated bdi")).to_have_text(["Grandma", "Grandpa"])
    for at, short in enumerate(["Gma", "Gpa"]):
        expect(other.form.locator(".players .chip").nth(at)).to_have_attribute("data-short", short)


def test_a_latecomer_is_not_said_to_sit_out_online_or_off(screen, server):
    phone, page = Client(server.port), screen.page
    game = play(phone, urlsplit(screen.start(4).game).path, [5, 5, 5, 5])
    phone.post(game + "/hands/2/edit", seat=1, net=5)
    phone.post(game + "/player", seat=4, move="sit-out", hand_id=2)
    phone.post(game + "/players", name="Eve")
    marks = ["dealt", "sits out", "joins later"]
    expect(page.locator(".marks span")).to_have_text(marks)
    page.context.set_offline(True)
    screen.tap("Score hand 2")
    screen.tap("Add up")
    screen.enter("10")
    screen.tap("Back")
    expect(page.locator(".unsent .marks span")).to_have_text(marks)
