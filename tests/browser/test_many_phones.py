import pytest
from playwright.sync_api import expect

from tests.browser.offline import answer_question, has_sent_all, points_on_server, post
from tests.browser.touching import REFERENCE_RANKS
from tests.helpers.games import NAMES

pytestmark = pytest.mark.slow


def changes(screen):
    screen.page.goto(screen.game.split("/games")[0] + "/changes")
    return screen.page.locator(".changes li")


def hears_of(screen, points):
    """The scoreboard under the entry screen has Ann's score."""
    expect(screen.page.locator(".sheet td b").first).to_have_text(points)


def test_four_phones_enter_the_reference_hand_at_once(new_screen):
    host = new_screen().start()
    phones = [new_screen().join(host, name) for name in NAMES[:4]]
    for phone, entry in zip(phones, REFERENCE_RANKS, strict=True):
        phone.tap("Score hand 1")
        phone.cards(*entry)
    for phone in phones[:3]:
        phone.save()
    expect(host.page.locator("#next")).to_contain_text("Waiting for Dee")
    expect(phones[3].page.locator(".players small")).to_contain_text(["+44", "+31", "+11"])
    phones[3].shows_cards("held", REFERENCE_RANKS[3][1])
    phones[3].save()
    for phone in (host, *phones):
        phone.shows_totals(44, 31, 11, -51)
    expect(host.page.locator("#spoken[role=status]")).to_have_text("Ann 44. Bob 31. Cy 11. Dee −51")
    print([phone.touches for phone in phones])
    assert max(phone.touches for phone in phones) <= 11


@pytest.mark.parametrize(
    ("choice", "points"), [("Use the new one", "+9"), ("Keep the saved one", "+28")]
)
def test_two_edits_of_one_entry(new_screen, choice, points):
    first = new_screen().start(2)
    second = new_screen().join(first, "Ann")
    for phone, entry in ((first, ("K K K", "2")), (second, ("5 6 7", "9"))):
        phone.tap("Score hand 1")
        phone.cards(*entry)
    first.save()
    hears_of(second, "+28")
    second.save()
    expect(answer_question(second).locator(".version")).to_contain_text(["K K K", "5 6 7"])
    second.tap(choice)
    has_sent_all(second)
    hears_of(second, points)
    expect(first.page.locator(".players small").first).to_have_text(points)


def test_a_hand_entered_with_the_wifi_gone_arrives_once(screen):
    page = screen.page
    screen.start()
    page.context.set_offline(True)
    screen.tap("Score hand 1")
    screen.cards("A 2 3 K K K 8")
    screen.save()
    screen.answer("Low")
    screen.enter(*REFERENCE_RANKS[1:])
    screen.shows_totals(44, 31, 11, -51)
    page.evaluate("history.back()")
    expect(page.locator("#banner")).to_contain_text("Waiting to send hand 1")
    page.context.set_offline(False)
    has_sent_all(screen)
    screen.shows_totals(44, 31, 11, -51)
    expect(changes(screen)).to_have_count(2)  # the start, and the whole hand as one


def test_a_slow_save_is_owned_up_to_and_still_arrives(screen):
    screen.start(2).tap("Score hand 1")
    screen.shows_line("Nothing yet –")
    screen.page.route("**/outbox*", lambda _route: None)
    screen.enter(("K K K", ""), ("", "4"))
    expect(screen.page.locator("#banner")).to_contain_text("Slow connection. Waiting to send")
    screen.page.unroute("**/outbox*")  # which lets the held request go on
    has_sent_all(screen)
    screen.shows_totals(30, -4)


def test_a_stray_tap_does_not_withdraw_a_waiting_entry(screen):
    screen.start(2).tap("Score hand 1")
    screen.shows_line("Nothing yet –")
    screen.page.context.set_offline(True)
    screen.enter(("5 5 5", ""), ("", "4"))
    screen.tap("−4")
    screen.cards(held="9")
    screen.page.context.set_offline(False)
    expect(screen.page.locator("[data-banner]")).to_be_empty()
    expect(screen.page.locator(".players small").first).to_have_text("+15")
    screen.tap("Back")
    screen.shows_totals(15, -4)
    expect(screen.page.locator("#banner")).to_contain_text("Not saved: Bob’s hand 1")
    screen.tap("Open")
    screen.shows_cards("held", "4 9")
    screen.save()
    has_sent_all(screen)
    screen.shows_totals(15, -13)


def test_a_conflict_left_unanswered_waits_on_every_phone(new_screen):
    first = new_screen().start(2)
    second = new_screen().join(first, "Ann")
    second.tap("Score hand 1")
    second.cards("5 6 7")
    first.tap("Score hand 1")
    first.enter(("K K K", "2"))
    hears_of(second, "+28")
    second.save()
    expect(answer_question(second).locator(".version")).to_have_count(2)
    second.tap("Decide later")
    second.page.wait_for_url("**/games/1")
    second.page.reload()
    expect(second.page.locator("#next")).to_contain_text("1 hand is not counted yet")
    expect(first.page.locator(".players small").first).to_have_text("+28")
    second.page.close()
    first.tap("Back")
    answer_question(first)
    first.tap("Use the new one")
    hears_of(first, "+18")


def test_an_untouched_pad_follows_melds_from_another_phone_and_stays_in_play(new_screen):
    first = new_screen().start(2, "polish")
    second = new_screen().join(first)
    for phone in (second, first):
        phone.tap("Add melds")
    first.enter(("7 7 7", ""))
    second.shows_cards("melded", "7 7 7")
    second.cards("J J J")
    second.tap("Save melds")
    first.shows_totals(51, 0)
    expect(first.page.locator("[data-change]")).to_have_text(["so far", ""])


def test_a_hand_outlasts_a_dead_server_a_closed_page_and_a_lost_cookie(screen, server):
    screen.start(2).tap("Score hand 1")
    screen.shows_line("Nothing yet –")
    server.kill()
    try:
        screen.cards("A 2 3")
        screen.save()
        screen.answer("Low")
        expect(screen.form).to_have_attribute("data-seat", "2")
        screen.cards(held="K")
        screen.save()
        expect(screen.page.locator("#banner")).to_contain_text("Waiting to send hand 1")
        screen.shows_totals(6, -10)
        screen.page.once("dialog", lambda leaving: leaving.accept())
        screen.page.goto("about:blank")
        screen.page.context.clear_cookies()
    finally:
        server.start()
    screen.page.goto(screen.game)
    screen.shows_totals(6, -10)
    has_sent_all(screen)
    expect(changes(screen)).to_have_count(2)


def test_a_save_whose_answer_was_lost_counts_once(screen, server):
    def lose_answer(route):
        route.fetch(
            url=route.request.url.replace("rummy.test", "127.0.0.1"),
            headers=route.request.all_headers(),
        )
        route.abort()

    screen.start(2).tap("Score hand 1")
    screen.cards("K K K")
    screen.page.route("**/outbox*", lose_answer, times=1)
    screen.save()
    screen.cards(held="5")
    screen.save()
    screen.shows_totals(30, -5)
    has_sent_all(screen)
    expect(changes(screen)).to_have_count(3)


def test_an_entry_for_a_hand_deleted_meanwhile_is_shown_and_not_saved(new_screen):
    first = new_screen().start(2)
    second = new_screen().join(first, "Bob")
    first.tap("Score hand 1")
    first.enter(("K K K", ""))
    second.tap("Score hand 1")
    second.cards(held="9")
    first.page.goto(first.game + "/hands/1")
    first.tap(first.page.get_by_text("Delete this hand"))
    first.tap("Delete hand 1")
    first.shows_totals(0, 0)
    second.save()
    expect(answer_question(second)).to_contain_text("That hand was deleted")
    expect(second.page.locator(".version")).to_contain_text("In hand: 9")
    second.tap("Delete the new scores")
    has_sent_all(second)
    expect(second.page.locator(".sheet")).to_be_hidden()


def test_polish_rummy_turn_by_turn_to_a_rematch_with_a_watcher(new_screen):
    ann = new_screen().start(2, "polish")
    bob, television = new_screen().join(ann, "Bob"), new_screen(1280, 720)
    ann.tap("Invite")
    television.page.goto(ann.page.locator(".copyable").last.text_content().strip())
    ann.tap("Back")
    for phone, melds, so_far in (
        (ann, "K K K", (30, 0)),
        (bob, "4 5 6", (30, 15)),
        (ann, "A 2 3 7", (43, 15)),
    ):
        phone.tap("Add melds")
        phone.cards(melds)
        phone.tap("Save melds")
        for each in (ann, bob, television):
            each.shows_totals(*so_far)
            expect(each.page.locator("[data-change]").first).to_have_text("so far")
    ann.tap("Finish the hand")
    ann.enter(("", ""), ("", "Q 9 9 2"))
    television.shows_totals(43, -15)
    ann.tap("Rematch")
    expect(bob.page.locator("header")).to_contain_text("Game 2")
    television.shows_totals(0, 0)


def test_polling_slows_when_idle_and_pauses_when_hidden(screen):
    page = screen.page
    # Records each wait between polls, and lets the test move the clock and hide the tab.
    page.add_init_script("""
        const later = setTimeout, now = Date.now;
        Object.assign(window, {waits: [], skipped: 0, away: false});
        window.setTimeout = (f, ms) => later(f, f.name === "poll" ? (waits.push(ms), 20) : ms);
        Date.now = () => now() + skipped;
        Object.defineProperty(document, "hidden", {get: () => away});""")
    screen.start(2)
    for minutes, wait in ((0, 1000), (5, 1600), (60, 10_000)):
        page.evaluate(f"skipped = {minutes} * 60000")
        page.wait_for_function(f"() => waits.at(-1) === {wait}")
    page.evaluate("away = true")
    page.wait_for_timeout(300)
    polls = page.evaluate("waits.length")
    page.wait_for_timeout(300)
    assert page.evaluate("waits.length") == polls
    page.evaluate("away = false; document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function(f"() => waits.length > {polls}")


@pytest.mark.parametrize("connection", ["stays", "returns", "returns and goes again"])
def test_a_round_of_pads_stays_one_hand_when_its_first_entry_is_in_doubt(
    screen, server, connection
):
    page = screen.start(3).page
    screen.tap("Score hand 1")
    screen.tap("Add up")
    screen.type("10")
    page.context.set_offline(connection != "stays")
    post(screen, server, "/hands/1/edit", seat=1, net=1)
    if connection == "stays":
        expect(screen.form).to_contain_text("saved as +1")
    screen.type("\n")
    page.context.set_offline(False)
    expect(page.locator(".to-answer")).to_have_count(1)
    page.context.set_offline(connection == "returns and goes again")
    for seat, points in (("2", "20"), ("3", "30")):
        expect(screen.form).to_have_attribute("data-seat", seat)
        screen.type(f"{points}\n")
    expect(screen.form).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("#banner")).to_be_empty()
    answer_question(screen)
    screen.tap("It is another hand")
    has_sent_all(screen)
    assert points_on_server(screen, server) == [[1], [10, 20, 30]]
