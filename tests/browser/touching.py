"""A phone's screen, counting every tap and keystroke made on it."""

import re

from playwright.sync_api import expect

from tests.records import NAMES, REFERENCE_HAND

expect.set_options(timeout=10_000)

REFERENCE_RANKS = [[re.sub("[SHCD,]", "", side) for side in entry] for entry in REFERENCE_HAND]


class Screen:
    def __init__(self, page):
        self.page = page
        self.touches = 0
        self.form = page.locator("form:is([data-pads], [data-draft]):not([hidden])")

    def tap(self, target):
        if isinstance(target, str):
            name = re.compile(rf"^{re.escape(target)}")
            link, button = (self.page.get_by_role(role, name=name) for role in ("link", "button"))
            target = link.or_(button).first
        target.tap()
        self.touches += 1

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.touches += len(keys)

    def count(self):
        """The touches since the last count."""
        touches, self.touches = self.touches, 0
        return touches

    def start(self, players=4, preset=None):
        self.page.goto("/new")
        self.tap(self.page.get_by_label("Player 1"))
        self.type("\n".join(NAMES[:players]))
        if preset:
            self.tap(self.page.locator(f"[name=preset][value='{preset}']"))
        self.tap("Start the game")
        self.shows_totals(*[0] * players)
        self.game = self.page.url
        return self

    def join(self, host, name="Everyone"):
        self.game = host.game
        self.page.goto(host.game.split("/games")[0])
        self.tap(name)
        expect(self.page.get_by_text("Whose phone")).to_be_hidden()
        return self

    def cards(self, melded="", held=""):
        for side, cards in (("melded", melded), ("held", held)):
            for card in cards.split():
                self.tap(self.form.locator(f"[data-side={side}] .ranks [value='{card}']"))

    def save(self):
        self.tap(self.form.locator("[data-save]"))

    def enter(self, *entries):
        for melded, held in entries:
            seat = self.form.get_attribute("data-seat")
            self.cards(melded, held)
            self.save()
            if (melded, held) != tuple(entries[-1]):
                expect(self.form).not_to_have_attribute("data-seat", seat)

    def shows_totals(self, *totals):
        figures = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator(".standing strong")).to_have_text(figures)

    def shows_cards(self, side, cards):
        expect(self.form.locator(f"[data-side={side}] .tray .card")).to_have_text(cards.split())

    def shows_line(self, line):
        expect(self.form.locator(".line")).to_have_text(line)
