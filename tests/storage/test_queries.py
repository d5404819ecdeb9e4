"""The database's work stays small as a table grows, and no cache shows a stale score."""

import json

import pytest
import sqlalchemy as sa

from scorekeeper.storage.database import db
from tests.helpers.phones import words


@pytest.fixture
def queries(app):
    """Gives the number of statements that a call runs."""
    with app.app_context():
        engine = db.engine
    seen = []

    def note(*arguments):
        seen.append(arguments[2])

    def count(call, *arguments, status=200):
        seen.clear()
        assert call(*arguments).status_code == status
        return len(seen)

    sa.event.listen(engine, "before_cursor_execute", note)
    yield count
    sa.event.remove(engine, "before_cursor_execute", note)


def test_a_poll_is_one_query_and_a_preview_none(phone, game, queries):
    assert queries(phone.get, game.table + "/version") == 1
    stamp = phone.get(game.table + "/version").text
    assert queries(game.get, f"/live?since={stamp}", status=204) == 1
    assert queries(phone.get, "/score/preview?melded=A 2 3") == 0


def test_queries_grow_with_neither_hands_nor_games(phone, game, queries):
    history = game.table + "/history"
    game.get()  # A browser's first visit is recorded.
    game.play([1, 2]).do("/rematch")
    few = queries(game.get), queries(phone.get, history)
    game.play(*[[1, 2]] * 10)
    for number in range(2, 7):
        phone.post(f"{game.table}/games/{number}/rematch")
    assert (queries(game.get), queries(phone.get, history)) == few


def test_a_second_phone_costs_less_than_the_first_and_neither_sees_a_stale_score(game, queries):
    other = game.shared().on_another_phone()
    for hand, totals in (([1, 2], "1 2"), ([3, 4], "4 6")):
        game.play(hand).do("/note", note=totals)
        assert queries(game.get) > queries(other.get)
        assert words(other.get(), ".standing strong") == totals


def test_the_record_book_follows_a_correction_to_an_earlier_game(phone, game):
    def wins():
        people = phone.get(game.table + "/standings.json").json["people"]
        return {person["name"]: person["wins"] for person in people}

    game.play([500, 0])
    second = phone.at(game.post("/rematch"))
    assert wins() == {"Ann": 1, "Bob": 0}
    second.play([0, 500])
    assert wins() == {"Ann": 1, "Bob": 1}
    game.do("/hands/1/edit", seat=1, net=5, revision=1)
    assert wins() == {"Ann": 0, "Bob": 1}


def test_a_save_costs_the_record_book_no_more_after_many_games(phone, game, queries):
    def queries_after_a_save(latest):
        phone.get(game.table + "/history")
        latest.play([1, 2])
        return queries(phone.get, game.table + "/history")

    few = queries_after_a_save(game)
    for _ in range(45):  # This is enough games that loading them all would take more queries.
        latest = phone.at(game.post("/rematch"))
    assert queries_after_a_save(latest) == few


def test_a_hand_is_audited_when_it_is_saved_and_not_each_time_it_is_shown(phone, game):
    """So a hand that was stored without a warning is shown without one."""
    game.play([("K K K", ""), ("", "K K")])
    assert game.json["hands"][0]["warnings"]
    table = phone.get(game.table + ".json").json
    del table["games"][0]["hands"][0]["findings"]
    copy = phone.at(phone.upload(json.dumps(table).encode()))
    assert copy.json["hands"][0]["warnings"] == []
    assert not any("5 kings" in words(copy.get(path)) for path in ("", "/hands/1"))
