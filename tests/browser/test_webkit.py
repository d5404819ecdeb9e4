"""A hand online and a hand offline in WebKit, the engine of every iPhone."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.offline import killed
from tests.browser.touching import DOUBLE_TAP
from tests.helpers.loopback import Client, Server

pytestmark = pytest.mark.webkit

# Without this, the browser's own toolbar keeps its window wider than a phone.
NARROW = "* { min-width: 0; padding: 0; margin: 0; }"


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path, monkeypatch):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (program and driver):
        pytest.skip("webkit2gtk-driver is not installed")
    (tmp_path / "gtk-3.0").mkdir()
    (tmp_path / "gtk-3.0/gtk.css").write_text(NARROW)
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    env = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": str(tmp_path)}
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
        browser.set_window_size(390, 760)
        yield Phone(browser)


class Phone:
    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, 30, poll_frequency=0.1).until

    def shows(self, selector, *texts):
        read = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        self.until(lambda _: self.browser.execute_script(read, selector) == list(texts), selector)

    def tap(self, selector):
        self.until(lambda browser: browser.find_element(By.CSS_SELECTOR, selector)).click()

    def enter(self, seat, melded, held):
        pads = f".entry[open][data-seat='{seat}']"
        for side, cards in (("melded", melded), ("held", held)):
            for card in cards.split():
                self.tap(f"{pads} [data-side={side}] .keys [value='{card}']")
        self.tap(f"{pads} [data-save]")
        time.sleep(DOUBLE_TAP)

    def shows_totals(self, *totals):
        self.shows(".entry[open]")
        self.shows("[data-total]", *map(str, totals))


def test_a_hand_online_and_a_hand_offline(webkit, tmp_path):
    with Server(tmp_path / "data") as server:
        game = Client(server.port).start_game(["Ann", "Bob"])
        webkit.browser.get(f"http://127.0.0.1:{server.port}{game}")
        webkit.shows("body > .entry h1", "")
        webkit.tap("#next .main")
        webkit.enter(1, "A 2 3 K K K", "")
        webkit.enter(2, "5 6 7", "Q 4")
        webkit.shows_totals(36, 4)
        webkit.shows(".unsent")
        with killed(server):
            webkit.tap("#next .main")
            webkit.enter(1, "9 9 9", "2")
            webkit.enter(2, "J Q K", "")
            webkit.shows_totals(61, 34)
            banner = webkit.browser.find_element(By.ID, "banner")
            webkit.until(lambda _: banner.text.startswith("No connection. Waiting to send hand 2."))
        webkit.shows("#banner", "")
        webkit.shows(".unsent")
        assert '"totals":[61,34]' in Client(server.port).get(game + ".json").text
