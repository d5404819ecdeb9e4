import re

import pytest
from playwright.sync_api import expect

from tests.browser.offline import add_up, has_sent_all
from tests.helpers.loopback import Client


def test_players_are_added_and_removed_a_row_at_a_time(screen):
    page = screen.page
    page.goto("/new")
    rows = page.locator(".names input:visible")
    expect(rows).to_have_count(2)
    screen.tap(rows.first)
    screen.type("Ann\nZed")
    screen.tap("Add player")
    screen.type("Bob")
    screen.tap("Remove seat 2")
    assert [row.input_value() for row in rows.all()] == ["Ann", "Bob"]
    screen.tap(page.locator("summary"))
    screen.tap(page.get_by_label("Polish Rummy"))
    expect(page.locator("#variant b")).to_have_text("Polish Rummy")
    expect(page.locator("#card-values")).not_to_contain_text("Joker")


def test_card_values_are_chosen_without_a_script_and_back_undoes_a_tap(new_screen):
    screen = new_screen(java_script_enabled=False)
    page = screen.page
    page.goto("/new")
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 2").fill("Bob")
    for button in ("Change", "Special card", "50"):
        screen.tap(button)
    expect(page.locator("#special-0 strong")).to_have_text("50")
    page.go_back()
    expect(page.locator("#special-0 strong")).to_have_text("40")
    for button in ("Use these values", "Start the game"):
        screen.tap(button)
    page.wait_for_url("**/games/1")
    page.goto(page.url + ".json")
    expect(page.locator("body")).to_contain_text('"special":"Q\\u2660 40"')


def test_the_dealer_stays_the_same_person_when_a_row_is_removed_and_after_back(screen):
    page = screen.page
    page.goto("/")
    screen.tap(page.get_by_label("Player 1"))
    screen.type("Ann\nZed\nBob\nCy")
    screen.tap(page.get_by_label("Bob deals first"))
    screen.tap("Remove seat 2")
    screen.tap(page.get_by_label("300"))
    screen.tap("Change")
    expect(page.locator("h1")).to_have_text("Our card values")
    page.go_back()
    screen.tap("Start the game")
    expect(page.locator(".deal")).to_contain_text("Bob deals")
    expect(page.locator(".game-title")).to_contain_text("first to 300")


def test_a_target_that_is_tapped_holds_at_the_table_that_is_offered(screen):
    page = screen.start(2, target=1000).page
    page.goto("/new")
    for at, name in enumerate(("Ann", "Bob"), 1):
        page.get_by_label(f"Player {at}").fill(name)
    screen.tap(page.locator("#targets").get_by_label("500"))
    screen.tap("Start the game")
    screen.tap("Start a new game there")
    expect(page.locator(".game-title")).to_have_text("Game 2 · first to 500")


def seated(screen):
    return screen.page.locator(".standing h2:visible")


def test_touches_from_opening_the_app_to_a_new_game(screen):
    add_up(screen.start(2), 1, "510", "20")
    has_sent_all(screen)
    screen.page.goto("/")
    screen.pause()
    screen.count()
    screen.tap("Play again")
    screen.page.wait_for_url("**/games/2")
    assert screen.count() == 1


def test_the_start_page_sends_unsent_hands_and_shows_their_result(screen):
    page = screen.start(2).page
    page.route("**/t/*/outbox*", lambda route: route.abort())
    add_up(screen, 1, "510", "20")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    expect(page.locator("h1")).to_contain_text("is still in play")
    page.unroute("**/t/*/outbox*")
    expect(page.locator("h1")).to_contain_text("Ann won game 1")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


@pytest.mark.parametrize("offline", [False, True])
def test_people_sit_in_the_order_that_they_are_ticked_and_the_dealer_is_tapped(screen, offline):
    page = screen.start(3).page
    add_up(screen, 1, "510", "20", "30")
    has_sent_all(screen)
    if offline:
        page.context.set_offline(True)
        expect(page.locator("#banner")).to_contain_text("No connection")
    screen.tap("New game")
    for name in ("Ann", "Bob", "Bob", "Ann"):
        screen.tap(page.get_by_role("checkbox", name=name))
    expect(page.locator(".seating bdi")).to_have_text(["Cy", "Bob", "Ann"])
    screen.tap(page.get_by_label("Bob deals first"))
    if not offline:
        screen.tap(page.get_by_label("1,000"))
        screen.tap("Change")
        screen.tap("Use these values")
    screen.tap("Start the game")
    page.context.set_offline(False)
    page.wait_for_url("**/games/2")
    expect(seated(screen)).to_have_text(["Cy", "Bob", "Ann"])
    expect(page.locator(".deal:visible")).to_contain_text("Bob deals")
    expect(page.locator(".game-title")).to_contain_text("500" if offline else "1000")


@pytest.mark.parametrize("answer", ["this server", "another server", "nothing"])
def test_the_computers_own_name_is_offered_only_if_it_leads_to_this_server(screen, server, answer):
    page, asked = screen.start(2).page, []

    def reach(route):
        asked.append(route.request)
        if answer == "nothing":
            return route.abort()
        text = Client(server.port).get("/server-id").text if answer == "this server" else "other"
        return route.fulfill(body=text, headers={"Access-Control-Allow-Origin": "*"})

    page.route(re.compile(r"\.local:"), reach)
    table = screen.game.split("/games")[0]
    page.goto(table + "/home-screen", wait_until="networkidle")
    expect(page.locator("#lasting")).to_be_visible(visible=answer == "this server")
    [request] = asked
    assert table.split("/t/")[1] not in request.url + str(request.headers)
