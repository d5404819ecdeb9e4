"""The rulings and the calculator, away from the server."""

import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorekeeper.rummy.entry.fields import read_final_entry
from scorekeeper.rummy.scoring import score_alone
from scorekeeper.sync.card_values import card_values
from tests.browser.offline import killed, post, wait_until_kept
from tests.browser.test_card_tools import tap_cards
from tests.browser.test_phone_sums import random_meld
from tests.helpers.games import cases
from tests.helpers.loopback import Client
from tests.helpers.random_rules import random_rules


@pytest.fixture(params=["localhost", "rummy.test"])
def any_screen(request, new_screen, server):
    """A phone with a service worker, and one on plain HTTP."""
    screen = new_screen(origin=f"http://{request.param}:{server.port}").start(2, out_bonus=25)
    return wait_until_kept(screen) if request.param == "localhost" else screen


@pytest.fixture
def kept_screen(new_screen, server):
    return wait_until_kept(new_screen(origin=f"http://localhost:{server.port}").start(2))


def add_house_rule(screen, server, text):
    table = urlsplit(screen.game).path.split("/games")[0]
    assert Client(server.port).post(table + "/house-rules", text=text).status == 303


def test_the_rulings_are_short_until_words_are_typed(screen, server):
    page = screen.start(2).page
    add_house_rule(screen, server, "The youngest player always goes first.")
    page.goto(screen.game + "/rulings")
    assert page.evaluate("document.documentElement.scrollHeight") < 1000
    found, box = page.locator("#found .ruling"), page.get_by_label("Your question")
    box.fill("who goes first")
    expect(found.first).to_contain_text("youngest")
    expect(found.nth(1)).to_contain_text("Who deals and who starts")
    box.fill("can I lay off on a joker")
    expect(found.first).to_contain_text(re.compile("lay.* off|joker", re.IGNORECASE))
    box.fill("floa")
    expect(found.first).to_contain_text("floating", ignore_case=True)
    box.fill("zebra")
    expect(page.locator("#found-count")).to_contain_text("No ruling has those words")
    expect(page.get_by_role("navigation", name="Topics")).to_be_visible()


def test_without_scripts_a_topic_opens_and_everything_prints(new_screen):
    page = new_screen(java_script_enabled=False).page
    page.goto("/rulings")
    shown = page.locator(".ruling:visible")
    expect(shown).to_have_count(0)
    page.get_by_role("navigation", name="Topics").get_by_role("link").first.click()
    expect(page.locator("#objective")).to_be_in_viewport()
    page.goto("/rulings#wrap")
    expect(page.locator("#wrap")).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(shown).to_have_count(page.locator("[data-ruling]").count())


FIND = """async questions => {
    const script = document.querySelector("script[src$='/rulings.js']").src;
    const {WordFilter} = await import(new URL("word_filter.js", script));
    const filter = new WordFilter(document.getElementById("book"));
    return questions.map(question => filter.find(question).map(ruling => ruling.id));
}"""


def test_most_whole_questions_bring_their_ruling_near_the_top(screen):
    covered = [case for case in cases("questions") if case["ids"]]
    screen.page.goto("/rulings")
    found = screen.page.evaluate(FIND, [case["q"] for case in covered])
    near_top = [bool({*case["ids"]} & {*ids[:3]}) for case, ids in zip(covered, found, strict=True)]
    assert sum(near_top) >= 0.8 * len(covered)


def test_an_open_ask_page_goes_on_finding_rulings(any_screen, server):
    page = any_screen.page
    with page.expect_request_finished(lambda request: request.url.endswith("/rulings")):
        any_screen.tap("Rules")
    box, answers = page.get_by_label("Your question"), page.locator("#answers")
    with killed(server):
        box.fill("can I swap a joker")
        expect(answers.locator(".ruling").first).to_contain_text("Swapping a joker out")
        expect(answers).to_contain_text("this phone searched for your words")
        expect(box).to_be_focused()
    box.fill("how many cards do we deal")
    expect(answers).not_to_contain_text("this phone searched for your words")
    expect(answers.locator(".ruling").first).to_contain_text("How many cards to deal")


def test_rules_opens_the_kept_rulings_with_the_question(kept_screen, server):
    page = kept_screen.page
    with killed(server):
        page.goto(kept_screen.game + "/rules?q=can I swap a joker")
        expect(page.get_by_label("Your question")).to_have_value("can I swap a joker")
        expect(page.locator("#found .ruling").first).to_contain_text("Swapping a joker out")
        kept_screen.tap(page.locator("#found h2 a").first)
        expect(page.locator("#joker-swap")).to_be_in_viewport()


def test_an_open_calculator_goes_on_adding_up(any_screen, server):
    screen, page = any_screen, any_screen.page
    page.goto(screen.game + "/score")
    outcome, answer = page.locator(".outcome"), page.locator("#answer")
    post(screen, server, "/options", low_ace=5, out_bonus=25)
    tap_cards(screen, "melded", "K K K")
    expect(outcome).to_have_text("30 − 0 + 25 = +55")
    with killed(server):
        tap_cards(screen, "melded", "A 2 3")
        expect(answer).to_contain_text("Is the ace low or high?")
        expect(outcome).to_have_count(0)
        screen.tap(answer.get_by_role("button", name="Low: 5"))
        expect(outcome).to_have_text("40 − 0 + 25 = +65")
        tap_cards(screen, "held", "9")
        expect(outcome).to_have_text("40 − 9 = +31")
        page.locator("[name=held]").fill("two queens")
        expect(answer).to_contain_text("cannot read those cards")
        expect(outcome).to_have_count(0)
    page.locator("[name=held]").fill("three queens")
    expect(outcome).to_have_text("40 − 30 = +10")
    expect(answer).not_to_contain_text("this phone")


def test_the_kept_calculator_has_only_the_cards_in_its_address(kept_screen, server):
    screen, page = kept_screen, kept_screen.page
    page.goto(screen.game + "/score?melded=7 7 7")
    page.goto(screen.game)
    with killed(server):
        screen.tap("Rules")
        screen.tap("Calculator")
        tap_cards(screen, "melded", "K K K")
        expect(page.locator(".outcome")).to_have_text("30 − 0 = +30")
        page.wait_for_url("**/score?melded=K+K+K")
        page.reload()
        expect(page.locator(".outcome")).to_have_text("30 − 0 = +30")
        page.goto(screen.game + "/score?hand=2&melded=K K K")
        expect(page.get_by_role("heading", level=1)).to_contain_text("needs a connection")


# Answers every question by the case's own dice, and returns the fields as they then stand.
SCORE = """async cases => {
    const script = document.querySelector("script[src$='/card_tool.js']").src;
    const {scoreOnPhone} = await import(new URL("phone_score.js", script));
    const {addUp} = await import(new URL("../game/card_values.js", script));
    return cases.map(({fields, values, dice}) => {
        for (;;) {
            const reading = addUp({...fields, saved: {}, values});
            const {question, score} = scoreOnPhone(fields, reading, values);
            if (!question) return {fields, score};
            fields.melded = question.choices[dice.pop() % question.choices.length].melded;
        }
    });
}"""
TOTALS = ["0", "-0", "30", "-9", "45+5", "5-20", "20-5", "-5-5", "3x10", "lots", "9999+1", " "]
TYPED = ["", " ", "none", "-", "a k", "3 K", "k low", "5 as 7", "9 doubled", "45", "kings", "Q♠"]
TYPED += ["A low A high A high", "A high 2 3", "2 10", "3 3", "10 10,", "a 2", "7 " * 109, "joker"]
TYPED += ["9 9 9 9 doubled", "9 9 9 9 9 single", "Q plain", "K high doubled", "joker as joker"]


def random_fields(random, values):
    """Returns the calculator's fields, and whether they were only tapped."""
    melds = [random_meld(random, values) for _ in range(random.randrange(1, 4))]
    held = random.choices(list(values["cards"]), k=random.randrange(3))
    fields = {"melded": " ".join(face for meld in melds for face in meld), "held": " ".join(held)}
    if random.random() < 0.3:
        return fields, True
    for side in ("melded", "held"):
        fields[side] = random.choice([fields[side], "", random.choice(TYPED)])
        fields[f"{side}_total"] = random.choice(["", random.choice(TOTALS)])
    return fields, False


def test_any_total_that_the_phone_shows_is_the_servers(screen):
    random, all_rules, tried = Random(23), [], []
    for _ in range(150):
        rules = random_rules(random).for_players(4)
        values = card_values(rules)
        for _ in range(10):
            fields, tapped = random_fields(random, values)
            all_rules.append((rules, tapped))
            dice = random.choices(range(60), k=30)
            tried.append({"fields": fields, "values": values, "dice": dice})

    screen.page.goto("/score")
    seen = Counter()
    for (rules, tapped), phone in zip(all_rules, screen.page.evaluate(SCORE, tried), strict=True):
        if not phone.get("score"):
            assert not tapped, phone
            continue
        server = score_alone(read_final_entry(phone["fields"], rules), rules)
        assert phone["score"] == {
            "melded": server.melded_points,
            "held": server.held_points,
            "bonus": server.bonus,
            "points": server.points,
        }, (phone["fields"], rules.as_text())
        seen.update(tapped=tapped, typed=not tapped, bonus=server.bonus > 0)
    assert min(seen.values()) >= 30
