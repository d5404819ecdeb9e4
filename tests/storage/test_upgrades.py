"""Every released format must open for good. Add to tests/formats; never change what is there."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext

from scorekeeper.exchange.archive.schema import FORMAT
from scorekeeper.storage import upgrade
from scorekeeper.storage.database import CommandError, db, read_url
from scorekeeper.storage.games import iterate_games
from scorekeeper.storage.models import Model
from scorekeeper.storage.tables import list_tables, people_of
from tests.helpers.phones import Phone, words

FORMATS = Path(__file__).parent.parent / "formats"
LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"

def upgrade():
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("weather", sa.Text))
    {then}
"""


def holds(now, then):
    """Whether `now` has all that `then` had. Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_whole(phone, table, folder):
    for number, results in json.loads((folder / "results.json").read_bytes()).items():
        now = phone.get(f"{table}/games/{number}.json").json
        assert holds(now, {key: value for key, value in results.items() if key != "format"})
    assert "Grandma deals first" in words(phone.get(table + "/house-rules"))


def open_copy(make_app, folder, tmp_path):
    app = make_app(database=shutil.copy(folder / "scorekeeper.db", tmp_path))
    with app.app_context():
        [table] = list_tables()
    return Phone(app), f"/t/{table.token}"


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request):
    return FORMATS / str(request.param)


def test_a_released_database_opens_whole(make_app, folder, tmp_path):
    check_whole(*open_copy(make_app, folder, tmp_path), folder)


def test_a_hand_that_waits_in_a_released_database_can_be_answered(make_app, tmp_path):
    phone, table = open_copy(make_app, FORMATS / "3", tmp_path)
    assert "“banana” is not a card" in words(phone.get(table + "/waiting"))


def test_a_released_export_imports_whole(phone, folder):
    check_whole(phone, phone.upload((folder / "table.json").read_bytes()).location, folder)


@pytest.fixture
def released(new_database):
    """The URL of a database with the rows of tests/formats/1, on SQLite or PostgreSQL."""
    url = new_database()
    file = (FORMATS / "1" / "scorekeeper.db").as_uri()
    source = sa.create_engine(f"sqlite:///{file}?immutable=1&uri=true", poolclass=sa.NullPool)
    target = sa.create_engine(read_url(url), poolclass=sa.NullPool)
    rows = sa.MetaData()
    rows.reflect(source)
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(upgrade.MIGRATIONS))
        command.upgrade(config, "1")
        for table in rows.sorted_tables:
            if table.name != "alembic_version":
                new.execute(table.insert(), old.execute(table.select()).mappings().all())
        new.execute(sa.text("UPDATE seats SET sits_out = 99 WHERE id = 2"))
    return url


def test_format_1_rows_migrate_on_either_database(make_app, released):
    phone = Phone(make_app(database=released))
    with phone.app.app_context():
        [table] = list_tables()
        games = list(iterate_games(table))
        assert table.people_added == max(people_of(table))
    check_whole(phone, f"/t/{table.token}", FORMATS / "1")
    assert all(game.seat[2].sits_out == (99,) for game in games)
    assert all(game.played > game.started for game in games if game.hands)
    changes = words(phone.get(f"/t/{table.token}/changes"))
    assert re.search(r"Hand \d: \w+ [+−]", changes)
    assert not re.search(r"Hand \d+: (Hand|Undo)", changes)


def test_the_migrations_build_the_schema(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


@pytest.fixture
def add_migration(monkeypatch, tmp_path):
    migrations = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(upgrade, "MIGRATIONS", migrations)
    script = migrations / "versions" / "later.py"
    return lambda then: script.write_text(LATER_MIGRATION.format(head=FORMAT, then=then))


def dump(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        return list(connection.iterdump())


def test_an_upgrade_copies_the_file_first_and_keeps_every_row(
    make_app, add_migration, folder, tmp_path
):
    add_migration("")
    check_whole(*open_copy(make_app, folder, tmp_path), folder)
    assert dump(tmp_path / f"scorekeeper.db.format-{folder.name}") == dump(
        folder / "scorekeeper.db"
    )


def test_a_failed_upgrade_changes_nothing(make_app, add_migration, folder, tmp_path):
    add_migration("op.execute('nonsense')")
    with pytest.raises(CommandError):
        open_copy(make_app, folder, tmp_path)
    assert dump(tmp_path / "scorekeeper.db") == dump(folder / "scorekeeper.db")


def test_a_newer_database_is_refused_untouched(make_app, new_database):
    url = new_database()
    engine = sa.create_engine(read_url(url), poolclass=sa.NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE alembic_version AS SELECT 'future' AS version_num")
    file = Path(engine.url.database)
    before = file.is_file() and file.read_bytes()
    with pytest.raises(CommandError, match="newer Scorekeeper"):
        make_app(database=url)
    assert sa.inspect(engine).get_table_names() == ["alembic_version"]
    assert (file.is_file() and file.read_bytes()) == before
