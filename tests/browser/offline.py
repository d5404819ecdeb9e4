"""What the tests of a phone without its server share."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers.loopback import Client


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


def add_up(screen, number, *sums):
    """A whole hand on the adding machine, from the scoreboard and back."""
    screen.pause()
    screen.tap(f"Score hand {number}")
    for seat, keys in enumerate(sums, 1):
        expect(screen.form).to_have_attribute("data-seat", str(seat))
        screen.tap("Add up")
        screen.type(f"{keys}\n")
    expect(screen.form).to_be_hidden()


def has_sent_all(screen):
    expect(screen.form).to_be_hidden()
    expect(screen.page.locator(".unsent")).to_have_count(0)
    expect(screen.page.locator("#banner")).to_be_empty()
    expect(screen.page.locator("#question")).to_have_count(0)


def answer_question(screen):
    """Goes from the scoreboard to the question about a waiting hand, and returns its form."""
    screen.pause()
    screen.tap(screen.page.locator(".to-answer"))
    return screen.page.locator("#question")


def on_server(screen, server):
    """The game's JSON."""
    return json.loads(Client(server.port).get(urlsplit(screen.game).path + ".json").text)


def points_on_server(screen, server):
    hands = on_server(screen, server)["hands"]
    return [[entry["points"] for entry in hand["entries"]] for hand in hands]


def post(screen, server, path, **fields):
    """As another phone would."""
    response = Client(server.port).post(urlsplit(screen.game).path + path, **fields)
    assert response.status == 303, response.text


def kept(screen):
    """The addresses of the pages that the service worker keeps."""
    return screen.page.evaluate("""async () => {
        const requests = await (await caches.open("pages")).keys();
        return requests.map((request) => request.url);
    }""")


def wait_until(screen, is_so):
    for _ in range(600):
        if is_so():
            return
        screen.page.wait_for_timeout(50)
    pytest.fail("It never happened.")


def wait_until_kept(screen):
    """Gives the screen back when the service worker has its game."""
    wait_until(screen, lambda: screen.game + "/away" in kept(screen))
    return screen
