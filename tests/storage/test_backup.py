"""A good backup is only ever replaced by another."""

import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from scorekeeper.host.cli import main
from scorekeeper.storage.backup import back_up, close_database
from scorekeeper.storage.database import CommandError
from tests.helpers.sqlite_files import PAGE, execute, spoil_an_index, wipe_page_of

PLAYED = Path(__file__).parents[1] / "formats/1/scorekeeper.db"


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(PLAYED, tmp_path))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("a shopping list, not a database"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]), "damaged"),
        (lambda path: wipe_page_of(path, "entries"), "damaged"),
        (spoil_an_index, "damaged"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: execute(path, "DROP TABLE tables"), "empty"),
        (lambda path: execute(path, "DELETE FROM tables"), "empty"),
    ],
)
def test_a_bad_database_leaves_the_backup_alone(database, tmp_path, spoil, cause):
    backup = tmp_path / "backups" / "rummy.db"
    backup.parent.mkdir()
    back_up(database, backup)
    good = backup.read_bytes()
    spoil(database)
    with pytest.raises(CommandError, match=f"is {cause}"):
        back_up(database, backup)
    assert backup.read_bytes() == good
    assert list(backup.parent.iterdir()) == [backup]


def test_a_sound_database_replaces_the_backup_privately(database, tmp_path):
    backup = tmp_path / "rummy.db"
    backup.write_text("last week's")
    back_up(database, backup)
    assert execute(backup, "SELECT * FROM entries") == execute(database, "SELECT * FROM entries")
    assert backup.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("scorekeeper.db-wal", "the database itself"),
        (".", "a folder"),
        ("served.db", "in use"),
        ("nowhere/rummy.db", "Cannot write the copy"),
    ],
)
def test_a_wrong_place_for_the_copy_is_refused(database, tmp_path, name, cause):
    (tmp_path / "served.db-wal").touch()
    with pytest.raises(CommandError, match=cause):
        back_up(database, tmp_path / name)


def test_damage_met_while_listing_tables_is_named(database, tmp_path):
    command = ["tables", "--data-dir", str(tmp_path)]
    with pytest.raises(SystemExit, match=r"^0$"):
        main(command)
    wipe_page_of(database, "tables")
    with pytest.raises(SystemExit, match="is damaged"):
        main(command)


def test_closing_leaves_the_file_whole_though_a_request_is_still_running(database, tmp_path):
    engine = sa.create_engine(f"sqlite:///{database}")
    with engine.connect() as running:
        running.exec_driver_sql("PRAGMA journal_mode = WAL")
        running.exec_driver_sql("UPDATE tables SET version = 500")
        running.commit()
        close_database(engine)
        copy = shutil.copy(database, tmp_path / "copy.db")
    assert execute(copy, "SELECT DISTINCT version FROM tables") == [(500,)]
