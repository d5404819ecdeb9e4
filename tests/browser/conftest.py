import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.touching import Screen
from tests.helpers.loopback import Server

# Browsers treat loopback as secure, which a home network is not. rummy.test is plain HTTP.
HOSTS = "MAP rummy.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
FLAGS = [f"--host-resolver-rules={HOSTS}", "--no-proxy-server"]
FLAGS += ["--ignore-certificate-errors"]  # Caddy makes its own, and a service worker is strict
FLAGS += ["--disable-gpu"]  # on a machine without one, imitating it takes most of the time
# The headless shell comes first, as it opens each phone several times faster.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
        if not os.access(path, os.X_OK):
            pytest.skip("No Chromium: install one, or run .venv/bin/playwright install chromium")
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser")) as server:
        yield server


@pytest.fixture
def new_screen(browser, server):
    """Gives another phone. Any script error, or anything that the policy blocks, fails the test."""
    contexts, errors = [], []

    def make(width=390, height=664, origin=f"http://rummy.test:{server.port}", **options):
        size = {"width": width, "height": height}
        contexts.append(
            browser.new_context(viewport=size, has_touch=True, base_url=origin, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
        return Screen(page)

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def screen(new_screen):
    return new_screen()
