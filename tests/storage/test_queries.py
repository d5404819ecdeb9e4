import pytest
import sqlalchemy as sa

from scorekeeper.rummy.records.outcome import outcome_of
from scorekeeper.storage import outcomes
from scorekeeper.storage.database import db
from scorekeeper.storage.ledger import storing
from scorekeeper.storage.tables import find_table
from tests.helpers.games import REFERENCE_HAND


@pytest.fixture
def queries(app):
    """Gives the number of statements that a call runs."""
    with app.app_context():
        engine = db.engine
    seen = []

    def note(*arguments):
        seen.append(arguments[2])

    def count(call, *arguments):
        seen.clear()
        assert call(*arguments).status_code == 200
        return len(seen)

    sa.event.listen(engine, "before_cursor_execute", note)
    yield count
    sa.event.remove(engine, "before_cursor_execute", note)


def test_a_poll_is_one_query_and_a_preview_none(phone, game, queries):
    assert queries(phone.get, game.table + "/version") == 1
    assert queries(phone.get, "/score/preview?melded=A 2 3") == 0


def test_queries_grow_with_neither_hands_nor_games(phone, game, queries):
    history = game.table + "/history"
    game.get()  # A browser's first visit is recorded.
    game.play([1, 2]).do("/rematch")
    few = queries(game.get), queries(phone.get, history)
    game.play(*[[1, 2]] * 10)
    for _ in range(5):
        game.do("/rematch")
    assert (queries(game.get), queries(phone.get, history)) == few


def test_no_view_runs_the_audit(phone, monkeypatch):
    game = phone.start(4).play(REFERENCE_HAND)
    monkeypatch.setattr(storing, "audit", None)
    assert {game.get(path).status_code for path in ("", "/hands/1", ".json")} == {200}
    assert game.enter(1, 1, held="2").status_code == 500


def test_a_change_replays_only_its_own_game(app, phone, game, monkeypatch):
    game.play([500, 0])
    second = phone.at(game.post("/rematch"))
    replayed = []
    monkeypatch.setattr(
        outcomes, "outcome_of", lambda game: replayed.append(game.number) or outcome_of(game)
    )

    def wins():
        replayed.clear()
        with app.app_context():
            return outcomes.games_won(find_table(game.table.removeprefix("/t/")))

    assert wins() == {1: 1}
    for seat, points in enumerate([0, 500], 1):
        second.do("/hands/1/edit", seat=seat, net=points)
    assert (wins(), replayed) == ({1: 1, 2: 1}, [2])
    game.do("/hands/1/edit", seat=1, net=5, revision=1)
    assert (wins(), replayed) == ({2: 1}, [1])


def test_a_game_is_loaded_once_for_each_version(game, queries):
    game.shared().play([1, 2])
    first = queries(game.get)
    assert queries(game.on_another_phone().get) == first - 5 - 3, "and games won, house rules"
    game.play([3, 4])
    assert queries(game.get) == first
    assert game.totals == [4, 6]
