"""The rulebook under a game's rules, and the reasons and warnings that lead to it."""

import pytest

from scorekeeper.rulebook.book import rulings
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.games import REFERENCE_HAND
from tests.helpers.phones import page, words


@pytest.mark.parametrize("preset", VARIANTS)
def test_every_ruling_renders_under_every_preset(phone, preset):
    for name in rulings(Rules()):
        assert words(phone.get(f"/rules/{name}?preset={preset}"), ".ruling h2")


def test_from_a_game_everything_follows_its_rules(phone):
    game = phone.start(preset="5-10-15", wrap="yes")
    assert "Low ace: 5" in words(game.get("/rules/ace-value"), ".options a")
    assert game.get("/meld.json?cards=KH AH 2H").json["legal"]
    assert game.get("/score.json?melded=7 8 9").json["points"] == 15
    assert "2 to 9 5" in words(game.get("/how-to-play"), "table")


def test_a_reason_links_to_its_ruling_under_that_hands_rules(phone, game):
    game.play([("A 2 3", ""), ("", "joker")]).do("/options", low_ace="5")
    low_ace, joker = (link["href"] for link in page(game.get("/hands/1")).select(".reason a"))
    assert "Low ace: 1" in words(phone.get(low_ace))
    assert "joker" in words(phone.get(joker), ".ruling h2").lower()


def test_a_question_with_no_answer_says_so(phone):
    assert phone.get("/rules.json?q=we both yelled rummy").json["results"][0]["id"] == "call-tie"
    assert phone.get("/rules.json?q=asdfgh").json == {"results": [], "sure": False}
    assert "The rulebook has no answer that fits" in words(phone.get("/rules?q=asdfgh"))
    assert phone.get("/rules.json?q=" + "a" * 1001).status_code == 422


def test_house_rules_stand_beside_the_book_in_later_games_too(phone, game):
    phone.form(game.table + "/house-rules").send(text="We reshuffle when the deck runs out.")
    later = phone.at(game.post("/rematch"))
    found = page(later.get("/rules?q=deck ran out do we reshuffle")).select(".ruling h2")
    assert found[1].text == "We reshuffle when the deck runs out."
    assert found[0].a["href"].split("?")[0].endswith("/rules/empty-stock")


def test_a_warning_names_cards_and_players_and_can_be_dismissed(phone):
    game = phone.start(4).play([*REFERENCE_HAND[:3], ("", "KS 10H 8D 7C 5S 4D 2S")])
    [warning] = game.json["hands"][0]["warnings"]
    assert "K♠" in warning
    assert warning.endswith("Check Ann and Dee.")
    assert game.totals == [44, 31, 11, -46]
    assert [link["href"].split("/games/1")[1] for link in page(game.get()).select(".notice a")] == [
        "/hands/1/edit?hand_id=1&seat_id=1",
        "/hands/1/edit?hand_id=1&seat_id=4",
        "/rules/decks?hand=1",
    ]
    assert words(game.get(), ".notice").startswith("Check hand 1 for Ann and Dee.")
    game.do("/hands/1/dismiss")
    assert game.json["hands"][0]["warnings"] == []
    game.enter(1, 4, held="KH 10H 8D 7C 5S 4D 2S")
    assert "K♥" in game.json["hands"][0]["warnings"][0]
