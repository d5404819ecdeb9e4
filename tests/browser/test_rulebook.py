"""Settling a dispute on a phone, and printing How to play."""

import re

import pytest
from playwright.sync_api import expect

SHUFFLE = "When the deck runs out we shuffle the discards."
WORDINGS = ["do we reshuffle", "nothing left to draw, now what?", "the stock is all gone"]
LONGEST_LESSONS = [
    "",
    "preset=persian&wild=2&joker_scores=as-card&going_out=floating&nobody_out=forgive&held_ace=25"
    "&special=QS 40, JD 30, KH 25, 7 20",
]


@pytest.fixture
def rules(screen):
    """The Rules page of a new game."""
    screen.start(2).page.goto(screen.game + "/rules")
    return screen.page


def ask(page, question):
    page.get_by_label("Your question").fill(question)


def first_answer(page):
    return page.locator("#answers .ruling h2").first


def expect_ours_for_every_wording(page):
    for question in WORDINGS:
        ask(page, "how much is a joker")
        expect(first_answer(page)).to_contain_text("A joker is worth")
        ask(page, question)
        expect(first_answer(page)).to_have_text(SHUFFLE)
        expect(page.locator("#answers")).not_to_contain_text("Do not reshuffle")


def test_we_play_it_differently_answers_in_place_of_the_book(screen, rules):
    ask(rules, WORDINGS[0])
    expect(first_answer(rules)).to_contain_text("Do not reshuffle")
    screen.tap("We play it differently")
    rules.get_by_label("How does your table play it?").fill(SHUFFLE)
    screen.tap("Write it down")
    expect(rules.locator(".ruling h2")).to_have_text(SHUFFLE)
    rules.goto(screen.game + "/rules")
    expect_ours_for_every_wording(rules)


def test_a_freehand_rule_can_take_the_place_that_it_is_offered(screen, rules):
    screen.tap("Our house rules")
    rules.get_by_label("How does your table play it?").fill(SHUFFLE)
    screen.tap("Write it down")
    rules.get_by_label("Do not reshuffle").check()
    screen.tap("Save")
    expect(rules.locator(".ruling h2")).to_have_text(SHUFFLE)
    rules.goto(screen.game + "/rules")
    expect_ours_for_every_wording(rules)


def test_a_decision_is_written_put_in_the_books_place_and_taken_out_again(screen, rules):
    ask(rules, WORDINGS[0])
    expect(first_answer(rules)).to_contain_text("Do not reshuffle")
    screen.tap("Write down our decision")
    expect(rules.get_by_label("How does your table play it?")).to_be_focused()
    rules.keyboard.type("Yes, once.")
    screen.tap("Write it down")
    headlines = rules.locator("#answers .ruling h2")
    both = ["Yes, once.", re.compile("Do not reshuffle")]
    expect(headlines).to_have_text(both)
    screen.tap("Use our rule instead")
    expect(headlines).to_have_text(["Yes, once."])
    screen.tap("Show the book’s ruling too")
    expect(headlines).to_have_text(both)


@pytest.mark.parametrize("way", ["arrow", "browser"])
def test_back_from_a_ruling_keeps_the_question(screen, rules, way):
    ask(rules, "stuck with an ace")
    screen.tap(first_answer(rules).get_by_role("link", name="An ace left in your hand"))
    expect(rules).to_have_url(re.compile("/rules/ace-in-hand"))
    if way == "arrow":
        screen.tap("Back")
    else:
        rules.go_back()
    expect(rules.get_by_label("Your question")).to_have_value("stuck with an ace")
    expect(first_answer(rules)).to_contain_text("An ace left in your hand")


def test_the_last_answer_does_not_stay_under_a_question_that_cannot_be_sent(rules):
    ask(rules, "stuck with an ace")
    expect(first_answer(rules)).to_contain_text("An ace left in your hand")
    rules.route("**/*", lambda route: route.abort())
    ask(rules, "do we reshuffle")
    expect(rules.locator("#answers")).to_contain_text("stock runs out")
    expect(rules.locator("#answers")).not_to_contain_text("An ace left in your hand")


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_how_to_play_prints_on_one_page(screen, paper):
    for query in LONGEST_LESSONS:
        screen.page.goto(f"/how-to-play?{query}")
        expect(screen.page.locator(".lesson")).to_be_visible()
        assert len(re.findall(rb"/Type /Page\b", screen.page.pdf(format=paper))) == 1
