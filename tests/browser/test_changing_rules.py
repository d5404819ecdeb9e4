"""A rule changed in the middle of a hand, on a real phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline import has_sent_all, points_on_server, post


def change(screen, card, value):
    screen.page.goto(f"{screen.game}/options?edit={card}")
    screen.tap(screen.page.locator(f"[name=pick][value='{value}']"))
    expect(screen.page.locator(f"[name=pick][value='{value}'].chosen")).to_be_visible()
    screen.tap("Change the rules")


def play(screen, number, *entries):
    screen.pause()
    screen.tap(f"Score hand {number}")
    screen.enter(*entries)


@pytest.mark.parametrize("size", [(390, 664), (320, 568)])
def test_every_answer_is_in_sight_and_a_double_tap_chooses_once(new_screen, server, size):
    screen = new_screen(*size).start(["Margaret", "Harold"])
    play(screen, 1, ("A 2 3", ""), ("", "9"))
    play(screen, 2, ("A 2 3", ""))
    expect(screen.page.locator(".unsent")).to_have_count(0)
    change(screen, "low_ace", 5)
    answers = screen.page.locator("[name=reach]")
    expect(answers).to_have_count(3)
    for answer in answers.all():
        expect(answer).to_be_in_viewport(ratio=1)
    screen.page.reload()
    screen.page.wait_for_timeout(500)
    answers.first.dblclick()
    screen.shows_totals(6, -9)
    screen.page.go_back()
    expect(screen.page.locator("#low_ace strong")).to_have_text("5")
    assert points_on_server(screen, server)[1][0] == 10


@pytest.mark.parametrize(("answer", "points"), [("From hand 1", 10), ("From hand 2", 6)])
def test_cards_on_an_open_pad_follow_their_hands_rules(screen, server, answer, points):
    screen.start(2).tap("Score hand 1")
    screen.cards("A 2 3")
    change(screen, "low_ace", 5)
    screen.tap(answer)
    screen.page.wait_for_url(screen.game + "*")
    screen.tap("Score hand 1")
    screen.shows_cards("melded", "A 2 3")
    screen.enter(("", ""), ("", "9"))
    play(screen, 2, ("A 2 3", ""), ("", "8"))
    screen.shows_totals(points + 10, -17)
    has_sent_all(screen)
    assert points_on_server(screen, server) == [[points, -9], [10, -8]]


def test_the_other_queens_are_still_listed_after_the_first_is_mended(new_screen):
    screen = new_screen(320, 568).start(["Margaret", "Harold"], wild="2")
    play(screen, 1, ("Q Q Q", ""), ("", "9"))
    play(screen, 2, ("7 8 9", ""), ("", "Q 2"))
    has_sent_all(screen)
    screen.page.goto(screen.game + "/options")
    screen.tap("Special card")
    expect(screen.page.locator("#special-0")).to_be_visible()
    screen.tap("Change the rules")
    screen.tap("For every hand")
    screen.tap("Margaret’s hand 1")
    screen.tap(screen.form.locator("[data-side=melded] .tray .card").first)
    screen.cards("Q♠")
    screen.save()
    screen.shows_totals(84, -34)
    screen.pause()
    screen.tap("Check 1 hand")
    expect(screen.page.locator(".to-check p")).to_have_text(
        "Harold’s hand 2 has a queen with no suit, which stayed at 10."
    )

    screen.page.goto(screen.game + "/hands/2")
    screen.tap(screen.page.get_by_text("Twos were wild"))
    screen.tap(screen.page.locator("[name=wild][value='3']"))
    screen.tap("Score hand 2 again")
    expect(screen.page.locator(".after .figure")).to_have_text(["84", "−21"])


@pytest.mark.parametrize(
    ("path", "field"), [("/score", "melded"), ("/meld", "cards"), ("/rules", "q")]
)
def test_an_open_tool_says_which_hand_its_answer_is_for_as_play_moves_on(
    screen, server, path, field
):
    page = screen.start(2).page
    change(screen, "low_ace", 5)
    screen.tap("From hand 2")
    page.wait_for_url(screen.game + "*")
    page.goto(screen.game + path)
    expect(page.locator(".other-hand")).to_contain_text("These answers are for hand 1")
    for seat in (1, 2):
        post(screen, server, "/hands/1/edit", seat=seat, net=30)
    page.locator(f"[name={field}]").fill("A 2 3")
    expect(page.locator(".other-hand")).to_contain_text("These answers are for hand 2")
    expect(page.locator("header")).not_to_contain_text("Hand 1")
