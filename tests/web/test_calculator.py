"""The calculator and the meld checker, without a script."""

import pytest

from tests.helpers.games import cases
from tests.helpers.phones import page, words


def test_the_calculator_gives_every_scoring_case(phone):
    for case in cases("scoring"):
        query = {"melded": case["melded"], "held": case["held"], **case.get("rules", {})}
        response = phone.get("/score.json", query_string=query)
        assert phone.get("/score", query_string=query).status_code == response.status_code
        if "error" in case:
            assert (response.status_code, list(response.json)) == (422, ["error"])
        else:
            expected = case.get("points"), case.get("open_aces", 0)
            assert (response.json["points"], response.json["open_aces"]) == expected


def test_the_calculator_gives_every_family_case(phone):
    for case in cases("family-rules"):
        query = {"melded": case["melded"], "held": case["held"], **case["rules"]}
        assert phone.get("/score.json", query_string=query).json["points"] == case["points"]


def test_the_calculators_json(phone):
    result = phone.get("/score.json?melded=A 2 3&held=9").json
    assert (result["points"], result["melded_points"], result["held_points"]) == (-3, 6, 9)
    ace = {"card": "A", "side": "melded", "points": 1, "reason": "ace, low in A-2-3"}
    assert (result["lines"][0], result["open_jokers"]) == (ace, 0)


def test_an_open_wild_card_has_no_points_yet(phone):
    result = phone.get("/score.json?joker_scores=as-card&melded=7 8 9, joker&held=5").json
    assert (result["open_jokers"], result["open_aces"]) == (1, 0)
    assert (result["points"], result["melded_points"], result["held_points"]) == (None, None, 5)
    assert [line["points"] for line in result["lines"]] == [7, 8, 9, None, 5]


def test_the_calculator_asks_one_question_at_a_time(phone):
    response = phone.get("/score?joker_scores=as-card&melded=K K K A, joker&held=5")
    for question, answer in [("low or high", "Low: 1"), ("stand for", "7: 7")]:
        assert question in words(response, "#answer h2")
        response = phone.get(page(response).find("a", string=answer)["href"])
    assert words(response, ".outcome") == "38 − 5 = +33"


@pytest.mark.parametrize(("path", "field"), [("/score", "held"), ("/meld", "add")])
def test_bad_cards_are_kept_and_named(phone, path, field):
    response = phone.get(path, query_string={field: "K banana"})
    assert (response.status_code, words(response, f"[name={field}]")) == (422, "K banana")
    assert "“banana” is not a card" in words(response, ".error")


def test_the_checker_gives_every_meld_case(phone):
    for case in cases("melds"):
        query = {"cards": case["cards"], "add": case.get("add", ""), **case.get("rules", {})}
        assert phone.get("/meld.json", query_string=query).json["legal"] == case["legal"]
        assert ("✓" in words(phone.get("/meld", query_string=query))) == case["legal"]


def test_a_lay_off_that_depends_on_the_joker_is_not_flatly_refused(phone):
    verdict = words(phone.get("/meld?cards=5H 6H joker&add=7H"), ".verdict")
    assert verdict.startswith("Perhaps. That depends on what was named.")


@pytest.mark.parametrize(
    ("path", "typed"),
    [("/meld?cards=KH AH 2H&wrap=yes", "KH AH 2H"), ("/score?melded=A 2 3&low_ace=5", "A 2 3")],
)
def test_the_way_back_from_a_ruling_keeps_the_cards(phone, path, typed):
    first = phone.get(path)
    ruling = phone.get(page(first).select_one(".reason a")["href"])
    back = phone.get(page(ruling).select_one("a.back")["href"])
    assert (words(back, "textarea").strip(), words(back, "#answer")) == (
        typed,
        words(first, "#answer"),
    )
