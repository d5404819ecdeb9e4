"""A phone's screen, counting every tap and keystroke made on it."""

import re
import time
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.helpers.games import NAMES, REFERENCE_HAND

expect.set_options(timeout=10_000)

REFERENCE_RANKS = [[re.sub("[SHCD,]", "", side) for side in entry] for entry in REFERENCE_HAND]
DOUBLE_TAP = 0.5  # seconds, within which a second tap in one place is taken for a slip

# False while a tap on the element would be taken for the second half of the last one.
IS_A_NEW_TAP = """(element, seconds) => {
    const last = JSON.parse(localStorage.tap ?? "{}"), box = element.getBoundingClientRect();
    const near = Math.hypot(box.x + box.width / 2 - last.x, box.y + box.height / 2 - last.y) < 30;
    return !(near && performance.timeOrigin + performance.now() < last.at + seconds * 1000);
}"""


class Screen:
    def __init__(self, page):
        self.page = page
        self.touches = 0
        self.saved_at = 0
        self.tapped_at = 0
        # The entry layer, or without a script the plain form that is showing.
        self.form = page.locator("dialog.entry[open], form[data-seat]:not([hidden])")

    def tap(self, target):
        """A name is looked for in the topmost dialog, if one is open."""
        if isinstance(target, str):
            name = re.compile(rf"^{re.escape(target)}")
            top = self.page.locator("body, dialog[open]").last
            link, button = (top.get_by_role(role, name=name) for role in ("link", "button"))
            target = link.or_(button).first
        self._avoid_double_tap(target)
        target.tap()
        self.tapped_at = time.monotonic()
        self.touches += 1

    def _avoid_double_tap(self, target):
        if time.monotonic() < self.tapped_at + DOUBLE_TAP:
            # The last tap may be loading a page, which a wait outlives and `evaluate` does not.
            target.wait_for_function(IS_A_NEW_TAP, arg=DOUBLE_TAP)

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.touches += len(keys)

    def count(self):
        """The touches since the last count."""
        touches, self.touches = self.touches, 0
        return touches

    def start(self, players=4, preset=None, **options):
        """`players` is a number, or their names."""
        names = NAMES[:players] if isinstance(players, int) else players
        rules = {"preset": preset or "standard", **options} if preset or options else {}
        self.page.goto(f"/new?{urlencode(rules)}")
        first = self.page.get_by_label("Player 1")
        if not first.evaluate("field => field === document.activeElement"):
            self.tap(first)
        self.type("\n".join(names))
        self.tap("Start the game")
        expect(self.page.locator(".standing strong").first).to_have_text("0")
        self.game = self.page.url
        self.saved_at = time.monotonic()
        self.pause()
        return self

    def join(self, host, name="Everyone"):
        self.game = host.game
        self.page.goto(host.game.split("/games")[0])
        self.tap(self.page.locator("button[name=person]", has_text=name))
        expect(self.page.get_by_text("Whose phone")).to_be_hidden()
        return self

    def cards(self, melded="", held=""):
        for side, cards in (("melded", melded), ("held", held)):
            for card in cards.split():
                self.tap(self.form.locator(f"[data-side={side}] .keys [value='{card}']"))

    def add_up(self, keys):
        for key in keys.replace("-", "−"):
            self.tap(self.form.locator(f".machine-keys [value='{key}']"))

    def pause(self):
        """Long enough after a save for a tap in the same place not to be a double tap."""
        time.sleep(max(0, self.saved_at + DOUBLE_TAP - time.monotonic()))

    def save(self):
        self.pause()
        self.tap(self.page.locator("[data-save]:visible"))
        self.saved_at = time.monotonic()

    def answer(self, label):
        expect(self.page.locator("dialog.asking[open]")).to_be_visible()
        self.pause()
        self.tap(label)
        self.saved_at = time.monotonic()

    def enter(self, *entries):
        """Each is a pair of melded and held cards, or a sum for the adding machine."""
        for number, entry in enumerate(entries, 1):
            expect(self.form).to_have_attribute("data-seat", re.compile("."))
            seat = self.form.get_attribute("data-seat")
            if isinstance(entry, str):
                self.add_up(entry)
            else:
                self.cards(*entry)
            self.save()
            if number < len(entries):
                expect(self.form).not_to_have_attribute("data-seat", seat)

    def shows_totals(self, *totals):
        figures = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("dialog.entry[open]")).to_have_count(0)
        expect(self.page.locator(".standing strong:visible")).to_have_text(figures)

    def shows_cards(self, side, cards):
        faces = self.form.locator(f"[data-side={side}] .tray .card b")
        expect(faces).to_have_text(cards.split())

    def shows_line(self, line):
        expect(self.form.locator(".line")).to_have_text(line)

    def shows_tape(self, tape):
        expect(self.form.locator(".sum")).to_have_text(tape)
