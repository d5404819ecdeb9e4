"""A ruling's page says what happens when it is broken, and leads to the tool that settles it."""

import pytest

from scorekeeper.rulebook.book import rulings
from scorekeeper.rummy.rules import choose_rules
from tests.helpers.phones import page, words


def tools_on(response):
    return [link["href"] for link in page(response).select(".ruling-tool")]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/rules/call-rummy", ["/meld?discard=1"]),
        ("/rules/call-stop?preset=polish", ["/meld?discard=1&preset=polish"]),
        ("/rules/call-rummy?call=none", []),
        ("/rules/set?wild=2", ["/meld?wild=2"]),
        ("/rules?q=he says 85, I count 70&low_ace=5", ["/score?low_ace=5"]),
    ],
)
def test_a_tool_opens_under_the_same_rules(phone, address, expected):
    assert tools_on(phone.get(address)) == expected


def test_in_a_game_every_tool_that_a_ruling_names_is_linked_and_opens(game):
    links = tools_on(game.get("/rulings"))
    assert len(links) == sum(len(ruling.tools) for ruling in rulings(choose_rules({})).values())
    for link in set(links):
        assert link.startswith(game.path)
        assert game.phone.get(link).status_code == 200


@pytest.mark.parametrize(
    "address", ["/rules/buried-must-play", "/rulings", "/rules?q=must I play the deepest card"]
)
def test_what_happens_then_is_said_in_place(phone, address):
    assert "If the card was not played: we suggest playing it now." in words(phone.get(address))


def test_a_program_is_told_what_happens_then(phone):
    [first, *_] = phone.get("/rules.json?q=must I play the deepest card").json["results"]
    assert "If the card was not played: we suggest playing it now." in first["answer"]
