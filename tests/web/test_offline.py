"""What the server gives a phone for later, and how it treats a page from an earlier release."""

import json

import pytest

from tests.phones import page

FIRST_RELEASE = {"Accept": "*/*", "User-Agent": "Mozilla/5.0", "Referer": "http://localhost/"}


def snapshot(game, query=""):
    return json.loads(page(game.get(query)).select_one("#snapshot").text)


def test_all_that_the_service_worker_keeps_is_there(game):
    kept = game.get("/kept.json").json
    for address in kept["pages"]:
        response = game.phone.get(address)
        assert response.status_code == 200, address
        needed = page(response).select("script[src], [rel=stylesheet], [rel=modulepreload]")
        assert {tag.get("src") or tag["href"] for tag in needed} <= set(kept["files"]), address


def test_the_snapshot_leaves_out_old_hands_unless_unfinished_or_asked_for(game):
    game.play([1, None], *[[1, 2]] * 12)
    assert [hand["number"] for hand in snapshot(game)["hands"]] == [1, *range(4, 15)]
    asked_for = snapshot(game, "?hand_id=2")
    assert [hand["number"] for hand in asked_for["hands"]] == [1, 2, *range(4, 15)]


def test_the_kept_rulings_are_renewed_for_a_house_rule_but_not_for_a_hand(game):
    before = snapshot(game)["rulebook"]
    assert snapshot(game.play([1, 2]))["rulebook"] == before
    game.phone.post(game.table + "/house-rules", text="Nana always deals.")
    assert snapshot(game)["rulebook"] != before


@pytest.mark.parametrize("path", ["", "?follow", "/hands/1?hand_id=1", "/hands/2/totals?follow="])
def test_the_first_releases_script_is_sent_on_once(game, path):
    game.play([1, 2])
    response = game.phone.get(game.path + path, headers=FIRST_RELEASE, follow_redirects=True)
    assert (response.status_code, len(response.history)) == (200, 1)


@pytest.mark.parametrize(
    "headers", [{"User-Agent": "curl/8"}, {"Accept": "text/html"}, {"Scorekeeper": "any"}]
)
def test_nobody_else_is_sent_on(game, headers):
    assert game.phone.get(game.path, headers=FIRST_RELEASE | headers).status_code == 200


@pytest.mark.parametrize("release", [{}, {"Scorekeeper": "earlier"}])
def test_htmx_on_an_old_page_loads_it_afresh_with_what_was_typed(phone, release):
    headers = {"HX-Current-URL": "http://localhost/score?preset=polish&melded=A", **release}
    response = phone.get("/score/preview?melded=A+2", headers=headers)
    assert (response.status_code, response.text) == (204, "")
    assert response.headers["HX-Redirect"] == "/score?preset=polish&melded=A+2"
