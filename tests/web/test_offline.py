"""What the server gives a phone for later."""

import json

from tests.helpers.phones import page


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
    assert [hand["number"] for hand in snapshot(game)["hands"]] == [1, *range(4, 14)]
    asked_for = snapshot(game, "?hand_id=2")
    assert [hand["number"] for hand in asked_for["hands"]] == [1, 2, *range(4, 14)]


def test_the_kept_rulings_are_renewed_for_a_house_rule_but_not_for_a_hand(game):
    before = snapshot(game)["rulebook"]
    assert snapshot(game.play([1, 2]))["rulebook"] == before
    game.phone.post(game.table + "/house-rules", text="Nana always deals.")
    assert snapshot(game)["rulebook"] != before


def test_the_kept_pages_are_renewed_when_a_hand_with_older_rules_ends(game):
    game.enter(1, 1, melded="K K K")
    game.do("/options", wrap="yes")
    during = snapshot(game)["rulebook"]
    game.enter(1, 2, held="4")
    assert snapshot(game)["rulebook"] != during
