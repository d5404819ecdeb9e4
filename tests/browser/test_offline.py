"""Playing on with the server gone."""

import json
import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from tests.browser.offline import (
    add_up,
    answer_question,
    has_sent_all,
    kept,
    killed,
    on_server,
    points_on_server,
    post,
    wait_until,
    wait_until_kept,
)
from tests.browser.touching import DOUBLE_TAP
from tests.helpers.caddy import Caddy
from tests.helpers.checkout import copy_checkout, server_from
from tests.helpers.loopback import Client, Server
from tests.helpers.simulation import play_family_rules

pytestmark = pytest.mark.slow

NEEDS_SERVER = "needs a connection"


def play_to_a_win(screen, halfway):
    """Six hands, by cards and by adding up, with one corrected and a seventh dropped."""
    page = screen.page
    screen.tap("Score hand 1")
    screen.cards("Q K A 7 7 7")
    screen.save()
    screen.answer("High")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.cards("4 5 6", "A 9")
    screen.shows_line("15 − 24 = −9")
    screen.save()
    screen.shows_totals(56, -9)
    expect(page.locator(".deal:visible")).to_have_text("Bob deals")
    add_up(screen, 2, "45+30+15-20", "60+55")
    add_up(screen, 3, "99", "99")
    add_up(screen, 4, "3*10+50", "-14")
    page.get_by_text("Delete an unsent hand").tap()
    screen.tap("Delete hand 3")
    screen.shows_totals(206, 92)
    halfway()
    add_up(screen, 4, "110", "40")
    add_up(screen, 5, "95", "62")
    screen.tap("+62")
    screen.tap("Clear")
    screen.enter("26")
    expect(page.locator("[data-story]")).to_have_text("These totals are not sent yet.")
    add_up(screen, 6, "100", "5")
    screen.shows_totals(511, 163)
    expect(page.locator("[data-story]")).to_be_in_viewport()
    expect(page.locator("[data-story]")).to_have_text("Ann wins")
    expect(page.get_by_role("link", name="Score hand")).to_have_count(0)
    expect(page.locator(".sheet .unsent th")).to_have_text(
        [f"{n}not sent" for n in range(6, 0, -1)]
    )
    expect(page.locator("#banner")).to_contain_text("No connection. Waiting to send 6 hands.")


def play_two_more_games(screen, between=lambda: None):
    """A rematch that Bob wins after a tie, and then a game that a new player wins."""
    page = screen.page
    screen.pause()
    screen.tap("Rematch")
    screen.shows_totals(0, 0)
    add_up(screen, 1, "510", "510")
    expect(page.locator("[data-story]")).to_contain_text("It is a tie for the lead")
    add_up(screen, 2, "5", "20")
    expect(page.locator(".winner")).to_contain_text("Bob wins")
    between()
    screen.pause()
    screen.tap("New game")
    screen.tap(page.get_by_role("checkbox", name="Ann"))
    page.get_by_label("New players").fill("Cy\nbob")
    screen.tap("Start the game")
    expect(page.get_by_role("alert")).to_contain_text("already a player called Bob")
    page.get_by_label("New players").fill("Cy\nDee")
    time.sleep(DOUBLE_TAP)
    screen.tap("Start the game")
    screen.shows_totals(0, 0, 0)
    between()
    time.sleep(DOUBLE_TAP)
    add_up(screen, 1, "40", "505", "-10")
    expect(page.locator(".winner")).to_contain_text("Cy wins")
    expect(page.locator("#banner")).to_contain_text("Waiting to send 9 hands in 3 games")


def server_agrees(screen, server):
    expect(screen.page).to_have_url(re.compile("/games/3$"))
    has_sent_all(screen)
    screen.shows_totals(505, 40, -10)
    expected = [[56, -9], [70, 115], [80, -14], [110, 40], [95, 26], [100, 5]]
    assert points_on_server(screen, server) == expected
    phone, table = Client(server.port), urlsplit(screen.game).path.split("/games")[0]
    games = [json.loads(phone.get(f"{table}/games/{number}.json").text) for number in (1, 2, 3)]
    assert [game["totals"] for game in games] == [[511, 163], [515, 530], [40, 505, -10]]
    people = json.loads(phone.get(table + "/standings.json").text)["people"]
    wins = {person["name"]: (person["wins"], person["games"]) for person in people}
    assert wins == {"Ann": (1, 2), "Bob": (1, 3), "Cy": (1, 1), "Dee": (0, 1)}
    assert screen.page.locator(".sections [href$='/games/3/rules']").count() == 1


def press(screen, button):
    """Presses the real Back or Forward, which skips entries that history.back() visits."""
    devtools = screen.page.context.new_cdp_session(screen.page)
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "button": button, "x": 5, "y": 200, "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", event)
    screen.page.wait_for_timeout(400)


def test_three_games_on_plain_http(screen, new_screen, server):
    page, asked = screen.page, []

    def try_to_leave():
        screen.tap("Rules")
        expect(page.locator("#banner")).to_contain_text(NEEDS_SERVER)
        screen.tap("Everyone")  # a form
        for _ in range(3):
            press(screen, "back")
        screen.shows_totals(206, 92)
        asked.clear()
        page.evaluate("setTimeout(() => location.reload())")
        wait_until(screen, lambda: asked == ["beforeunload"])
        screen.shows_totals(206, 92)

    new_screen().join(screen.start(2))
    page.reload()
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    with killed(server):
        play_to_a_win(screen, try_to_leave)
        play_two_more_games(screen)
    server_agrees(screen, server)


def test_a_phone_says_so_when_a_win_that_it_announced_was_undone_meanwhile(screen, server):
    page = screen.start(2).page
    page.context.set_offline(True)
    post(screen, server, "/adjustments", seat_id=1, points=-50, note="Misdeal")
    add_up(screen, 1, "520", "510")
    expect(page.locator("[data-story]")).to_have_text("Ann wins")
    screen.pause()
    screen.tap("Rematch")
    page.context.set_offline(False)
    expect(page.locator("#banner")).to_contain_text("showed that Ann won game 1")
    expect(page.locator("#banner")).to_contain_text("Bob won it")
    screen.tap("OK")
    has_sent_all(screen)


def test_forward_brings_back_the_latest_scores_with_the_server_gone(screen, server):
    page = screen.start(2).page
    add_up(screen, 1, "100", "50")
    has_sent_all(screen)
    post(screen, server, "/hands/2/totals", **{"seat-1-net": 200, "seat-2-net": 100})
    screen.shows_totals(300, 150)
    page.on("dialog", lambda dialog: dialog.accept())
    with killed(server):
        add_up(screen, 3, "1", "2")
        for _ in range(4):
            if page.url.startswith(screen.game):
                press(screen, "back")
        expect(page.locator(".standing")).to_have_count(0)
        press(screen, "forward")
        screen.shows_totals(301, 152)
        expect(page.locator("#banner")).to_contain_text(re.compile(r"Last updated \d+:\d\d"))
        add_up(screen, 4, "10", "20")
    has_sent_all(screen)
    assert on_server(screen, server)["totals"] == [311, 172]


def test_a_players_own_phone_says_that_it_can_enter_everyone(screen, new_screen):
    bob = new_screen().join(screen.start(2), "Bob")
    bob.page.context.set_offline(True)
    expect(bob.page.locator("#banner")).to_contain_text("can now enter everyone’s cards")
    for entry in (("K K K", ""), ("", "4")):
        bob.pause()
        bob.tap("Score hand 1")
        bob.enter(entry)
        expect(bob.form).to_be_hidden()
    bob.shows_totals(-4, 30)


def test_a_browser_that_refuses_storage_says_so_and_still_sends(screen, server):
    page = screen.page
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); }})""")
    screen.start(2).page.context.set_offline(True)
    screen.tapped_at = 0
    screen.tap("Score hand 1")
    page.get_by_role("button", name="Add up").tap()
    page.keyboard.type("12\n")
    expect(screen.form).to_have_attribute("data-seat", "2")
    page.keyboard.type("34\n")
    expect(page.locator("#banner")).to_contain_text("cannot keep scores")
    page.context.set_offline(False)
    has_sent_all(screen)
    assert points_on_server(screen, server) == [[12, 34]]


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    with Server(folder, "--proxies", "1") as server, Caddy(folder, server.port) as caddy:
        yield server, caddy


def test_three_games_behind_caddy_with_a_reload(new_screen, hosted):
    server, caddy = hosted
    screen = wait_until_kept(new_screen(origin=caddy.origin).start(2))
    page = screen.page

    def reload_and_read_the_rules():
        page.reload()
        screen.shows_totals(206, 92)
        page.goto(screen.game + "/how-to-play")
        expect(page.get_by_role("heading", level=1)).to_have_text("How to play")
        page.goto(screen.game + "/rules/ace-in-hand")
        expect(page.locator("#ace-in-hand")).to_be_in_viewport()
        screen.tap("Record")
        expect(page.get_by_role("heading", level=1)).to_contain_text(NEEDS_SERVER)
        page.goto(screen.game.split("/games")[0])  # as from the home screen
        screen.shows_totals(206, 92)

    with killed(server):
        play_to_a_win(screen, reload_and_read_the_rules)
        play_two_more_games(screen, page.reload)
    server_agrees(screen, server)


@pytest.fixture
def secure_screen(new_screen, server):
    return new_screen(origin=f"http://localhost:{server.port}")


def test_the_kept_game_is_the_latest_and_a_replaced_link_is_forgotten(secure_screen, server):
    screen, page = wait_until_kept(secure_screen.start(2)), secure_screen.page
    add_up(screen, 1, "12", "34")
    has_sent_all(screen)
    with killed(server):
        page.reload()
        screen.shows_totals(12, 34)
        expect(page.locator("#banner")).to_contain_text("Last updated")
    table = screen.game.split("/games")[0]
    token = page.locator("body").get_attribute("data-token")
    page.request.post(table + "/links", form={"csrf_token": token})
    expect(page.locator("#banner")).to_contain_text("This link no longer works")
    wait_until(screen, lambda: kept(screen) == [])
    assert "Ann" not in page.evaluate("JSON.stringify(localStorage)")


def test_persistent_storage_is_asked_for(secure_screen):
    page = secure_screen.page
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    secure_screen.start(2)
    page.wait_for_function("() => window.asked")


def page_release_after(screen, earlier):
    """Waits until the page is from a release other than `earlier`, and returns that."""
    named = screen.page.locator("meta[name=release]")
    expect(named).not_to_have_attribute("content", earlier)
    return named.get_attribute("content")


def test_a_new_release_is_taken_up_with_entries_waiting(new_screen, tmp_path):
    copy = copy_checkout(tmp_path / "copy")
    with server_from(copy, tmp_path / "data") as server:
        screen = wait_until_kept(new_screen(origin=f"http://localhost:{server.port}").start(2))
        earlier = page_release_after(screen, "")
        with killed(server):
            add_up(screen, 1, "12", "34")
            screen.tap("Score hand 2")
            screen.type("56")
            (copy / "static/new.txt").touch()
        later = page_release_after(screen, earlier)
        screen.shows_line("12 becomes 68 +56")
        assert points_on_server(screen, server) == [[12, 34]]
        releases = "caches.keys()"
        wait_until(screen, lambda: sorted(screen.page.evaluate(releases)) == [later, "pages"])
        server.kill()
        screen.page.reload()
        screen.shows_line("12 becomes 68 +56")


def test_a_changed_ruling_reaches_the_copy_that_a_phone_keeps(new_screen, tmp_path):
    copy = copy_checkout(tmp_path / "copy")
    aces = copy / "scorekeeper/rulebook/topics/4-aces.toml"
    with server_from(copy, tmp_path / "data") as server:
        screen = wait_until_kept(new_screen(origin=f"http://localhost:{server.port}").start(2))
        before, earlier = kept(screen), page_release_after(screen, "")
        with killed(server):
            text = aces.read_text("utf-8")
            aces.write_text(text.replace("A set of aces", "Aces together"), "utf-8")
        page_release_after(screen, earlier)
        wait_until(screen, lambda: len(kept(screen)) == len(before) and kept(screen) != before)
        server.kill()
        screen.page.goto(screen.game + "/rulings")
        expect(screen.page.locator("#ace-set")).to_contain_text("Aces together")


def cut_off_pair(new_screen):
    first = new_screen().start(2)
    phones = first, new_screen().join(first)
    for phone in phones:
        phone.page.context.set_offline(True)
    return phones


def test_two_cut_off_phones_lose_and_double_nothing(new_screen, server):
    first, second = cut_off_pair(new_screen)
    for number, sums in enumerate([("10", "11"), ("20", "21"), ("30", "31")], 1):
        add_up(first, number, *sums)
    for number, sums in enumerate([("5+5", "11"), ("22", "23"), ("40", "41"), ("50", "51")], 1):
        add_up(second, number, *sums)
    first.page.context.set_offline(False)
    has_sent_all(first)
    second.page.context.set_offline(False)
    question = answer_question(second)
    expect(question).to_contain_text("Two phones entered hand 2")
    second.tap(question.get_by_label(re.compile(r"Saved\s+\+20")))
    second.tap(question.get_by_label(re.compile(r"New\s+\+23")))
    second.tap("Save these choices")
    expect(question).to_contain_text("Two phones entered hand 3")
    second.tap("It is another hand")
    expect(question).to_contain_text("Where does hand 4 go?")
    time.sleep(DOUBLE_TAP)
    second.tap("It is another hand")
    has_sent_all(second)
    assert points_on_server(first, server) == [[10, 11], [20, 23], [30, 31], [40, 41], [50, 51]]
    for phone in (first, second):
        phone.shows_totals(150, 157)


@pytest.mark.parametrize("status", [200, 502], ids=["sign-in page", "proxy error"])
def test_a_reply_that_is_not_ours_is_just_away(screen, server, status):
    page = screen.start(2).page

    def impostor(route):
        route.fulfill(status=status, content_type="text/html", body="<h1 id=next>Gateway</h1>")

    page.route("**/*", impostor)
    screen.tap("Score hand 1")
    screen.enter(("5 5 5", ""), ("", "4"))
    screen.shows_totals(15, -4)
    screen.tap("Record")
    expect(page.locator("#banner")).to_contain_text(NEEDS_SERVER)
    expect(page.get_by_text("Gateway")).to_have_count(0)
    page.unroute("**/*")
    has_sent_all(screen)
    assert points_on_server(screen, server) == [[15, -4]]

    with page.expect_request_finished(lambda request: "/rulings" in request.url):
        page.goto(screen.game + "/rules?q=ace")
    page.route("**/*", impostor)
    page.locator("[name=q]").fill("can a joker be swapped")
    expect(page.locator("[data-answer]")).to_contain_text("this phone searched for your words")
    expect(page.locator("[data-answer] h2")).to_have_text("A melded joker stays where it is")
    assert urlsplit(page.url).path.endswith("/rules")


ADD_ON_PHONE = """async (cases) => {
    const module = document.querySelector("link[href$='game/game.js']").href;
    const { Game } = await import(module);
    return cases.map(([snapshot, outbox]) => {
        const { result, current } = new Game(snapshot, outbox);
        return [result.totals, current.dealer.id];
    });
}"""


def snapshot_of(game):
    return game.get("/live").json["live"]["snapshot"]


def test_the_phones_totals_are_the_servers_under_random_options(screen, phone):
    cases, expected = [], []
    for seed in range(30):
        played = play_family_rules(seed)
        options = played.rules.changed_options() | {"hands": "9", "target": "", "lead_bonus": "0"}
        options |= {"preset": played.rules.preset, "finish": "highest"}
        game = phone.start(played.players, **options)
        before = snapshot_of(game)
        for seat, entry in played.entered().entries.items():
            typed = write_entry(entry) | {"melded": write_as_read(entry), "confirm": "yes"}
            game.do("/hands/1/edit", seat=seat, **typed)
        after = snapshot_of(game)
        label = {"kind": "entry", "game": 1, "hand": {"id": "dealt", "after": 0}}
        outbox = [
            label | {"player": {"id": int(seat)}, "fields": entry["fields"], "shown": entry}
            for seat, entry in after["hands"][0]["entries"].items()
        ]
        cases.append([before, outbox])
        expected.append([after["totals"], after["next"]["dealer"]])
    assert screen.start(2).page.evaluate(ADD_ON_PHONE, cases) == expected
