"""A table's decisions, putting one in the book's place, and house rules in the meld checker."""

import io

import pytest

from tests.helpers.phones import Form, page, words
from tests.web.test_rulebook import BOOK, SHUFFLE, add_house_rule, edit_form, link

ASK = "/rules?q=do+we+reshuffle"
WRAP = "King, ace, two is fine."


def decide(game, address, text):
    offer = link(game.get(address), "Write down our decision")
    return game.phone.form(offer, "#house-rule").send(text=text)


def button(game, address=ASK):
    """The one-tap form under the first house rule."""
    return game.phone.form(game.path + address, ".ours form")


def answers(game, address=ASK):
    return words(game.get(address), ".ruling")


@pytest.mark.parametrize("question", ["can I discard a joker", "who can call rummy", "can I"])
def test_a_decision_keeps_its_question_apart_and_answers_it(phone, game, question):
    shown = phone.get(decide(game, f"/rules?q={question}", "Never.").location)
    assert words(shown, ".ours h2") == "Never."
    assert question in words(shown, ".ours .asked")
    found = game.get(f"/rules.json?q={question}").json
    assert found["sure"]
    assert (found["results"][0]["question"], found["results"][0]["answer"]) == (question, "Never.")
    for address in (
        game.path + "/how-to-play",
        game.path + "/rulings",
        game.table + "/house-rules",
    ):
        assert question in words(phone.get(address), ".asked")


def test_a_question_can_be_changed_and_stays_if_it_is_not_sent(phone, game):
    decide(game, "/rules?q=can I", "Never.")
    form = edit_form(game, "Never.")
    form.send(question="may we")
    phone.post(form.action, text="Always.")
    assert game.get("/rules.json?q=may we").json["results"][0]["answer"] == "Always."
    assert game.get("/rules.json?q=can I").json["results"] == []
    refused = edit_form(game, "Always.").send(question="x" * 1001)
    assert refused.status_code == 422
    assert "1,000" in words(refused, ".error")


def test_a_decision_moves_with_its_table(phone, game):
    decide(game, "/rules?q=can I", "Never.")
    exported = phone.get(game.table + ".json")
    assert exported.json["house_rules"] == [{"text": "Never.", "question": "can I"}]
    moved = phone.post("/import", file=(io.BytesIO(exported.data), "table.json")).location
    table = "/".join(moved.split("/")[:3])
    assert table != game.table
    assert phone.get(table + ".json").json["house_rules"] == exported.json["house_rules"]


@pytest.mark.parametrize("address", [ASK, "/rules/empty-stock", ASK + "&hand=1"])
def test_one_tap_puts_a_rule_in_the_books_place_and_one_takes_it_out(game, address):
    add_house_rule(game, SHUFFLE)
    for is_book_shown in (False, True):
        form = button(game, address)
        for _ in range(2):  # A double tap changes nothing more.
            assert form.send().location == game.path + address
            assert SHUFFLE in answers(game, address)
            assert (BOOK in answers(game, address)) == is_book_shown


def test_a_second_rule_cannot_push_the_first_out_of_the_books_place(phone, game):
    add_house_rule(game, "We reshuffle once.")
    mine = button(game)
    add_house_rule(game.on_another_phone(), SHUFFLE, "empty-stock")
    refused = mine.send()
    assert refused.status_code == 422
    assert "already replaces" in words(refused, ".error")
    assert SHUFFLE in answers(game) and "We reshuffle once." in answers(game)
    assert "Use our rule" not in answers(game)


def test_a_rule_that_changed_meanwhile_is_shown_before_it_hides_the_book(phone, game):
    add_house_rule(game, SHUFFLE)
    mine = button(game)
    edit_form(game.on_another_phone(), SHUFFLE).send(text="We reshuffle once.")
    refused = mine.send()
    assert refused.status_code == 409
    assert BOOK in answers(game)
    assert Form(phone, refused, "#house-rule").send().location == game.path + ASK
    assert "We reshuffle once." in answers(game) and BOOK not in answers(game)


@pytest.mark.parametrize(
    ("text", "replaces", "cards"),
    [
        (WRAP, "wrap", "cards=KH AH 2H"),
        (WRAP, "wrap", "cards=QH KH AH&add=2H"),
        ("A run needs four cards.", "run", "cards=4H 5H 6H"),
    ],
)
def test_the_checker_gives_way_to_a_rule_in_its_rulings_place(game, text, replaces, cards):
    before = game.get(f"/meld.json?{cards}").json
    add_house_rule(game, text, replaces)
    verdict = words(game.get(f"/meld?{cards}"), ".verdict")
    assert text in verdict and "legal" not in verdict.lower()
    assert game.get(f"/meld.json?{cards}").json == before
    assert not page(game.get("/meld?cards=9H 9S 9D")).select(".ours")


@pytest.mark.parametrize(
    ("text", "replaces", "cards"),
    [(WRAP, "", "KH AH 2H"), ("Twos can be anything.", "wild-cards", "5H 2C 7H")],
)
def test_the_checker_shows_a_rule_that_may_change_its_verdict(game, text, replaces, cards):
    add_house_rule(game, text, replaces)
    verdict = words(game.get(f"/meld?cards={cards}"), ".verdict")
    assert text in verdict and "Not legal" in verdict


@pytest.mark.parametrize("replaces", ["", "set"])
def test_the_checker_shows_a_rule_on_sets_when_it_refuses_one_of_wild_cards(phone, replaces):
    game, text = phone.start(wild="2"), "Three twos count as a set here."
    add_house_rule(game, text, replaces)
    assert text in words(game.get("/meld?cards=2H 2S 2D"), ".verdict")


@pytest.mark.parametrize("pile", ["KH AH 2H", "9C KH AH 2H"])
def test_a_pile_of_any_depth_with_no_meld_shows_a_rule_that_may_make_one(game, pile):
    add_house_rule(game, WRAP, "wrap")
    assert WRAP in words(game.get(f"/meld?discard=1&add={pile}"), ".verdict")


def test_the_calculator_says_that_it_does_not_count_a_written_value(game):
    add_house_rule(game, WRAP, "wrap")
    add_house_rule(game, "Aces are 20.", "ace-value")
    shown = game.get("/score?held=A")
    assert words(shown, ".outcome b") == "−15"
    assert ["Aces are 20." in each.text for each in page(shown).select(".written")] == [True]
