"""Sizes and places on the entry screen, measured as it is drawn."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

LONG_NAMES = [f"{title} Featherstonehaugh" for title in ("Grandma", "Grandpa", "Aunt", "Uncle")]
LONG_NAMES += ["Annabelle", "Christopher", "Maximilian", "Wilhelmina"]
BIG_HAND = "A 2 3 K K K 4 5 6 7 8 9 9 9 10 joker Q 6 6 6"

BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
UNCOVERED = """all => all.every(each => {
    const {left, right, top, bottom} = each.getBoundingClientRect();
    const x = (left + right) / 2;
    return [top + 3, bottom - 3].every(y => each.contains(document.elementFromPoint(x, y)));
})"""
CUT = """all => all.filter(each => {
    const {left, right} = each.getBoundingClientRect();
    return each.scrollWidth > each.clientWidth + 1 || left < 0 || right > innerWidth + 1;
}).map(each => each.textContent)"""


def test_nothing_moves_under_the_thumb(screen):
    screen.start(2).tap("Score hand 1")
    screen.shows_line("Nothing yet –")
    fixed = screen.form.locator(".ranks button, [data-save]")
    before = fixed.evaluate_all(BOXES)
    screen.save()
    expect(screen.form.locator(".error")).to_contain_text("Nothing is entered for Ann")
    screen.pause()  # a button dips while it is pressed
    assert fixed.evaluate_all(BOXES) == before
    screen.cards("A A A 2 3 4 5 6 7 8 9 10 J Q K 7 7 7 joker A", "K")
    screen.shows_line("Ace: 1 or 15 ?")
    screen.tap("Change 2")
    assert fixed.evaluate_all(BOXES) == before
    assert screen.form.locator(".tray").evaluate_all(CUT) == []


@pytest.mark.parametrize(
    ("width", "height", "least"), [(390, 664, 44), (320, 568, 40), (664, 390, 44)]
)
def test_eight_long_names_leave_every_key_whole_and_in_view(new_screen, width, height, least):
    screen = new_screen(width, height).start(LONG_NAMES)
    screen.tap("Score hand 1")
    screen.cards(BIG_HAND)
    # In one step, as the tray is drawn again when the server's reading arrives.
    cards = screen.form.evaluate(
        """layer => [...layer.querySelectorAll(".tray .card")].map(card =>
            [card.getBoundingClientRect().width, parseFloat(getComputedStyle(card).fontSize)])"""
    )
    assert min(width for width, _ in cards) >= 24
    assert min(type_size for _, type_size in cards) >= 15
    for way, keys in (("Cards", ".ranks button"), ("Add up", ".machine-keys button")):
        screen.tap(way)
        keys = screen.form.locator(f"{keys}, h1, [data-save]")
        assert keys.evaluate_all(UNCOVERED)
        assert keys.evaluate_all(CUT) == []
        sizes = keys.and_(screen.page.locator("button")).evaluate_all(BOXES)
        assert min(min(box["width"], box["height"]) for box in sizes) >= least
    expect(screen.form.locator("h1")).to_have_text("Grandma Featherstonehaugh’s points")


def test_large_text_grows_cards_keys_and_totals_and_cuts_no_figure(new_screen):
    screen = new_screen(320, 568).start(["Annabelle", "Bob", "Christopher", "Dee"])
    screen.tap("Score hand 1")
    screen.enter(("K K K Q Q Q J J J 10 10 10", ""))
    screen.cards("A A A", "K")
    screen.shows_line("45 − 10 = +35")
    parts = screen.form.locator(".tray .card b, .keys b, .line b")
    before = parts.evaluate_all(BOXES)
    screen.page.evaluate("document.documentElement.style.fontSize = '200%'")
    for small, large in zip(before, parts.evaluate_all(BOXES), strict=True):
        assert large["height"] > 1.3 * small["height"]
    expect(screen.form.locator(".players small").first).to_have_text("+120")
    figures = ".players button, .line, .line *, .points, .keys button, .tray, h1, [data-save]"
    assert screen.form.locator(figures).evaluate_all(CUT) == []
    screen.form.locator(".ranks button").last.scroll_into_view_if_needed()
    assert screen.form.locator("h1").evaluate_all(UNCOVERED)


@pytest.mark.parametrize("names", [["Margaret", "Harold"], LONG_NAMES])
def test_at_twice_the_text_size_every_key_and_the_total_are_in_view(screen, names):
    screen.start(names).tap("Score hand 1")
    screen.cards("K K K", "4")
    screen.tap("Add up")
    screen.page.evaluate("document.documentElement.style.fontSize = '200%'")
    screen.add_up("45+30")
    parts = screen.form.locator(".machine-keys button, .sum b, .line b, .undo, [data-save]")
    assert screen.form.locator(".workings").evaluate("e => e.scrollHeight <= e.clientHeight")
    assert parts.evaluate_all(UNCOVERED)
    keys = screen.form.locator(".machine-keys button").evaluate_all(BOXES)
    assert min(min(key["width"], key["height"]) for key in keys) >= 44


@pytest.mark.parametrize("size", [(1024, 768), (820, 1180)])
def test_a_tablet_has_bigger_totals_cards_and_keys_across_its_screen(new_screen, size):
    def measure(screen):
        screen.start(2)
        heights = [screen.page.locator("[data-total]").first.bounding_box()["height"]]
        screen.tap("Score hand 1")
        screen.cards("K")
        keys = screen.form.locator(".ranks button")
        assert keys.evaluate_all(UNCOVERED)
        boxes = keys.evaluate_all(BOXES)
        card = screen.form.evaluate("e => e.querySelector('.tray .card').offsetHeight")
        span = max(box["right"] for box in boxes) - min(box["left"] for box in boxes)
        return [*heights, card, boxes[0]["height"]], span

    (on_phone, _), (on_tablet, span) = measure(new_screen()), measure(new_screen(*size))
    assert all(big > 1.4 * small for small, big in zip(on_phone, on_tablet, strict=True))
    assert span > 0.9 * size[0]


def test_a_warning_leaves_the_latest_hand_in_sight(screen):
    screen.start(["Margaret", "Harold"]).tap("Score hand 1")
    screen.cards("K K K A Q Q Q")
    screen.tap("Ace high")
    screen.enter(("", ""), ("", "5"))
    screen.shows_totals(75, -5)
    warning = "Check hand 1 for Margaret. The high ace fits no meld."
    expect(screen.page.locator(".warning")).to_contain_text(warning)
    assert screen.page.locator(".sheet td a").evaluate_all(UNCOVERED)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_any_way_of_entering(new_screen, scheme):
    screen = new_screen(color_scheme=scheme).start(2, special="QS 40")

    def check():
        found = Axe().run(screen.page, options={"resultTypes": ["violations"]}).response
        assert [(v["id"], v["nodes"][0]["html"]) for v in found["violations"]] == []

    screen.tap("Score hand 1")
    screen.cards("K K K A")
    screen.shows_line("Ace: 1 or 15 ?")
    check()
    screen.save()
    expect(screen.page.locator(".asking[open]")).to_be_visible()
    check()
    screen.answer("Not yet")
    screen.tap("Type")
    check()
    screen.tap("Add up")
    screen.add_up("45-20")
    check()
