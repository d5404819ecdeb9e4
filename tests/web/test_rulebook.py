"""The rulebook's pages, and a table's house rules in them."""

import pytest

from tests.helpers.phones import Form, page, words

SHUFFLE = "When the deck runs out we shuffle the discards."
BOOK = "Do not reshuffle"


def link(response, text):
    return next(a["href"] for a in page(response).select("a") if text in a.text)


def back(response):
    return page(response).select_one("a.back")["href"]


def add_house_rule(game, text, replaces=""):
    response = game.phone.post(game.table + "/house-rules", text=text, replaces=replaces)
    assert response.status_code == 303, words(response)
    return response.location


def edit_form(game, text):
    address = link(game.phone.get(game.table + "/house-rules"), text)
    return game.phone.form(address, "#house-rule")


def first_result(game, question):
    return game.get(f"/rules.json?q={question}").json["results"][0]


def test_a_ruling_is_the_answer_only_when_the_search_is_sure(game):
    assert game.get("/rules.json?q=stuck with an ace").json["sure"]
    assert "An ace left in your hand" in words(game.get("/rules?q=stuck with an ace"), ".ruling")
    unsure = game.get("/rules.json?q=can I go out on a wild").json
    assert unsure["results"] and not unsure["sure"]
    shown = game.get("/rules?q=can I go out on a wild")
    assert not page(shown).select(".ruling")
    assert "The rulebook has no answer that fits exactly" in words(shown, "#answers")
    assert unsure["results"][0]["headline"] in words(shown, "#answers .menu")


def test_every_ruling_can_be_played_differently(game):
    for ruling in page(game.get("/rulings")).select("[data-ruling][id]"):
        assert ruling.select_one(".differently")["href"].endswith(f"?replaces={ruling['id']}")
    assert len(page(game.get("/rulings")).select(".differently")) == 79


@pytest.mark.parametrize(
    "path",
    [
        "/rules?q=do we reshuffle",
        "/rules.json?q=no cards left to draw",
        "/rules/empty-stock",
        "/rules/nobody-out",
        "/rules",
        "/rulings",
        "/how-to-play",
    ],
)
def test_a_house_rule_stands_in_its_rulings_place_everywhere(phone, game, path):
    assert BOOK in game.get(path).text
    form = phone.form(link(game.get("/rules/empty-stock"), "We play it differently"), "#house-rule")
    assert form.send(text=SHUFFLE).location == game.path + "/rules/empty-stock"
    assert SHUFFLE in game.get(path).text
    assert BOOK not in game.get(path).text
    assert BOOK in phone.start().get(path).text


def test_how_to_play_has_the_house_rules_that_it_has_no_ruling_for(game):
    add_house_rule(game, "Swap a joker if you like.", "joker-swap")
    add_house_rule(game, "The loser does the dishes.")
    assert words(game.get("/how-to-play"), ".ours") == (
        "Swap a joker if you like. The loser does the dishes."
    )


def test_a_freehand_rule_offers_the_rulings_that_it_may_replace(phone, game):
    offered = phone.get(add_house_rule(game, SHUFFLE))
    assert page(offered).select_one("[name=replaces]")["value"] == "empty-stock"
    assert "Could replace" in words(phone.get(game.table + "/house-rules"))
    edit_form(game, SHUFFLE).send(replaces="empty-stock")
    assert BOOK not in game.get("/rules/empty-stock").text


@pytest.mark.parametrize("replaces", ["", "queen-of-spades"])
def test_a_rule_that_changes_a_score_leads_to_its_option(game, replaces):
    add_house_rule(game, "The queen of spades is 40.", replaces)
    ours = page(game.get("/rules?q=what is the queen of spades worth")).select_one(".ours")
    assert ours.select_one(".options a")["href"] == game.path + "/options?edit=special#special"


def test_every_option_that_a_ruling_leads_to_has_its_field(phone, game):
    for address in {a["href"] for a in page(game.get("/rulings")).select(".options a")}:
        path, name = address.split("#")
        assert f'id="{name}"' in phone.get(path).text, name


def test_an_unrelated_rule_does_not_come_first(game):
    add_house_rule(game, "Jokers are worth 25.")
    add_house_rule(game, SHUFFLE, "empty-stock")
    assert first_result(game, "can I swap a joker for the real card")["id"] == "joker-swap"
    assert first_result(game, "can I look through the discards")["id"] == "view-discards"


def test_a_removed_rule_gives_way_to_the_book_and_can_be_brought_back(phone, game):
    add_house_rule(game, SHUFFLE, "empty-stock")
    listing = phone.form(edit_form(game, SHUFFLE).action, "[action$=delete]").send().location
    assert first_result(game, "do we reshuffle")["id"] == "empty-stock"
    phone.form(listing, "[action$=restore]").send()
    assert first_result(game, "do we reshuffle")["answer"] == SHUFFLE


def test_a_stale_edit_shows_the_other_change_and_keeps_its_own(phone, game):
    add_house_rule(game, SHUFFLE, "empty-stock")
    mine, theirs = edit_form(game, SHUFFLE), edit_form(game.on_another_phone(), SHUFFLE)
    assert theirs.send(text="We shuffle once.").status_code == 303
    assert theirs.send(text="We shuffle once.").status_code == 303  # a double tap is no conflict
    refused = mine.send(text="We shuffle twice.")
    assert refused.status_code == 409
    assert "We shuffle once." in words(refused, ".error")
    assert first_result(game, "do we reshuffle")["answer"] == "We shuffle once."
    assert Form(phone, refused, "#house-rule").send().status_code == 303
    assert first_result(game, "do we reshuffle")["answer"] == "We shuffle twice."


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"text": "x" * 601}, "600"),
        ({"text": "Ours.", "replaces": "nothing"}, "has no ruling"),
        ({"text": "Ours.", "replaces": "empty-stock"}, "already replaces"),
    ],
)
def test_a_refused_rule_keeps_its_words(phone, game, typed, cause):
    add_house_rule(game, SHUFFLE, "empty-stock")
    refused = phone.post(game.table + "/house-rules", **typed)
    assert refused.status_code == 422
    assert cause in words(refused, ".error")
    assert words(refused, "textarea") == typed["text"]


def test_back_from_a_ruling_returns_to_what_was_typed(phone, game):
    ruling = phone.get(link(game.get("/rules?q=stuck with an ace"), "An ace left in your hand"))
    assert back(ruling) == game.path + "/rules?q=stuck+with+an+ace"
    assert back(phone.get("/rules/wrap?cards=KH+AH&add=2H")) == "/meld?cards=KH+AH&add=2H"
    assert back(phone.get("/rules/wrap?melded=A&wrap=yes")) == "/score?melded=A&wrap=yes"


def test_after_a_change_in_mid_hand_each_answer_names_its_hand(phone, game):
    assert not page(game.get("/rules/ace-value")).select(".other-hand")
    game.play([("K K K", ""), None]).do("/options", low_ace="5")
    now = game.get("/rules/ace-value")
    assert "or 1 when" in words(now, ".ruling h2")
    assert "for hand 1" in words(now, ".other-hand")
    later = phone.get(link(now, "Hand 2 has other rules"))
    assert "or 5 when" in words(later, ".ruling h2")
    assert "for hand 2" in words(later, ".other-hand")


def test_the_variants_do_not_claim_to_be_the_tables_own(phone):
    shown = phone.start(target=750).get("/variants")
    assert "this table" not in words(shown, "#heading")
    assert "Persian Rummy" in words(shown)
