"""An import is stored a few games at a time, and is never seen or left half done."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import TableContents
from scorekeeper.storage.database import begin, db
from scorekeeper.storage.games import game_numbers
from scorekeeper.storage.ledger import tables
from scorekeeper.storage.models import GameRow, TableRow
from scorekeeper.storage.tables import find_table, list_tables
from tests.helpers.games import game_of
from tests.helpers.phones import Phone


@pytest.fixture
def app(make_app, monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_AT_ONCE", 1)
    return make_app()


def import_two_games(app, halfway=lambda creator: None, submission=None):
    """Calls `halfway`, from another thread, once the first game is stored. Gives the token."""

    def meanwhile():
        with app.app_context():
            halfway(creator)

    def games():
        yield game_of([[1, 2]])
        with ThreadPoolExecutor(1) as pool:
            pool.submit(meanwhile).result()
        yield replace(game_of([[3, 4]]), number=2)

    with app.app_context():
        begin(writing=True)
        creator = tables.create_table("a phone", submission)
        return tables.import_table_contents(
            creator, TableContents({1: "Ann", 2: "Bob"}, games(), (), 2)
        )


def stored(app):
    """How many tables and games have rows, seen or not."""
    with app.app_context():
        counts = (sa.select(sa.func.count()).select_from(model) for model in (TableRow, GameRow))
        return tuple(map(db.session.scalar, counts))


def test_halfway_other_tables_save_and_nobody_finds_it(app):
    game = Phone(app).start()

    def halfway(creator):
        assert stored(app) == (2, 2)
        assert find_table(creator.table.token) is None
        assert find_table(creator.table.watch_token, watch=True) is None
        assert len(list_tables()) == 1
        assert game.play([1, 2]).totals == [1, 2]
        tables.clear_abandoned_imports()

    token = import_two_games(app, halfway)
    with app.app_context():
        assert sorted(game_numbers(find_table(token))) == [1, 2]


def test_an_error_in_a_later_game_leaves_nothing(app):
    def halfway(_founder):
        raise InputError("Game 2 is wrong.")

    with pytest.raises(InputError):
        import_two_games(app, halfway)
    assert stored(app) == (0, 0)


@pytest.mark.parametrize("next_event", ["a start", "a new table"])
def test_what_a_killed_server_left_is_cleared(app, make_app, monkeypatch, next_event):
    def halfway(_founder):
        raise SystemExit

    with pytest.raises(SystemExit):
        import_two_games(app, halfway)
    assert stored(app) == (1, 1)
    monkeypatch.setattr(tables, "_ABANDONED_AFTER", timedelta(0))
    if next_event == "a start":
        make_app(database=app.config["SETTINGS"].database.render_as_string(False))
        assert stored(app) == (0, 0)
    else:
        Phone(app).start()
        assert stored(app) == (1, 1), "the new table's own"


def test_a_double_tap_makes_one_table(app):
    tokens = []

    def overtake(_founder):
        tokens.append(import_two_games(app, submission="one form"))

    assert [import_two_games(app, overtake, "one form")] == tokens
    assert stored(app) == (1, 2)
