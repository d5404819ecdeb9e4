"""Open pages follow the table, also across an upgrade."""

import json
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.offline import (
    add_up,
    answer_question,
    has_sent_all,
    killed,
    points_on_server,
    post,
)
from tests.helpers.checkout import CHECKOUT
from tests.helpers.command import run
from tests.helpers.loopback import Client, Server

pytestmark = pytest.mark.slow


def test_a_change_costs_one_request_and_so_does_a_save(screen, server):
    page = screen.start(2).page
    asked = []
    page.on(
        "response", lambda reply: reply.status != 204 and asked.append(urlsplit(reply.url).path)
    )
    post(screen, server, "/hands/1/edit", seat=1, net=12)
    screen.tap(page.get_by_role("link", name="+12"))
    screen.tap("Clear")
    screen.enter("13")
    expect(page.locator(".sheet td b").first).to_have_text("+13")
    game = urlsplit(screen.game).path
    outbox = game.split("/games")[0] + "/outbox"
    assert [path for path in asked if path.startswith("/t/")] == [game + "/live", outbox]


def test_an_open_pad_follows_new_rules(screen, server):
    screen.start(2).tap("Score hand 1")
    screen.cards("7 8 9", "2")
    screen.shows_line("24 − 2 = +22")
    post(screen, server, "/options", values="5-10-15")
    screen.shows_line("15 − 5 = +10")
    screen.save()
    screen.tap("Back")
    has_sent_all(screen)
    assert points_on_server(screen, server) == [[10]]


def test_an_idle_pad_closes_for_a_new_game_and_cards_on_one_stay_in_their_game(new_screen, server):
    idle = new_screen().start(2)
    busy = new_screen().join(idle, "Bob")
    for phone in (idle, busy):
        phone.tap("Score hand 1")
    busy.cards(held="9")
    table = urlsplit(idle.game).path.split("/games")[0]
    Client(server.port).post(table + "/new", **{"players-0": "Ann", "players-1": "Bob"})
    expect(idle.page).to_have_url(re.compile("/games/2$"))
    expect(busy.page.locator("[data-banner]")).to_contain_text("moved on to another game")
    busy.save()
    expect(busy.page).to_have_url(re.compile("/games/2$"))
    has_sent_all(busy)
    assert points_on_server(idle, server) == [[-9]]
    expect(busy.page.locator(".sheet")).to_have_count(0)


def test_a_hand_too_old_for_the_snapshot_is_fetched_to_be_corrected(screen, server):
    screen.start(2)
    for number in range(1, 13):
        post(screen, server, f"/hands/{number}/totals", **{"seat-1-net": number, "seat-2-net": 0})
    screen.shows_totals(78, 0)
    screen.tap(screen.page.locator(".sheet [data-hand='1'] td a").first)
    screen.tap("Clear")
    screen.enter("5")
    has_sent_all(screen)
    screen.shows_totals(82, 0)


def test_a_restored_backup_shows_though_the_version_numbers_coincide(new_screen, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with Server(data) as server:
        screen = new_screen(origin=f"http://rummy.test:{server.port}").start(2)
        assert run("backup", backup, "--data-dir", data) == 0
        post(screen, server, "/hands/1/totals", **{"seat-1-net": 80, "seat-2-net": 5})
        screen.shows_totals(80, 5)
        screen.page.context.set_offline(True)
        add_up(screen, 2, "7", "8")
        with killed(server):
            assert run("restore", backup, "--data-dir", data) == 0
        post(screen, server, "/hands/1/totals", **{"seat-1-net": 1, "seat-2-net": 2})
        screen.page.context.set_offline(False)
        expect(answer_question(screen)).to_contain_text("restored from a backup")
        screen.tap("Save it as hand 2")
        has_sent_all(screen)
        screen.shows_totals(8, 10)


@pytest.fixture
def upgraded(new_screen, tmp_path):
    """A phone at a table made by the first release. Ann has melded Q K A in a Polish game."""
    shutil.copy(CHECKOUT / "tests/formats/1/scorekeeper.db", tmp_path)
    with Server(tmp_path) as server:
        screen = new_screen(origin=f"http://rummy.test:{server.port}")
        screen.game = "/t/5dba48b3c0367a3944e19b2c591fed8e/games/3"
        yield screen, server


@pytest.mark.parametrize(("name", "points"), [("pads", [35, 6]), ("totals", [31, -12])])
def test_what_the_first_release_left_in_storage_is_sent(upgraded, name, points):
    screen, server = upgraded
    stored = json.loads((CHECKOUT / "tests/formats/1/phone-storage.json").read_text())[name]
    screen.page.goto("/healthz")
    screen.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    screen.page.goto(screen.game)
    expect(screen.page.locator(".sheet tr:not(.unsent) td b")).to_have_count(2)
    assert points_on_server(screen, server) == [points]
    if name == "pads":
        screen.tap("Open")
        screen.shows_cards("melded", "Q K A Q Q Q")
