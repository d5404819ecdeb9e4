"""Restoring a backup, and what a start does about a data folder in trouble."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from flask import Flask

from scorekeeper.storage import locks
from scorekeeper.storage.daily_backups import daily_backups
from tests.helpers.checkout import CHECKOUT
from tests.helpers.command import run, started
from tests.helpers.loopback import SCOREKEEPER, Client, Server, free_port
from tests.helpers.phones import Game, words
from tests.helpers.sqlite_files import execute, spoil_an_index, wipe_page_of

FORMATS = sorted((CHECKOUT / "tests" / "formats").iterdir())


@pytest.fixture
def data(tmp_path):
    return tmp_path / "my data"


@pytest.fixture
def backup(data, tmp_path):
    """A backup of a table with one hand. The database has had a second hand since."""
    with started(data) as phone:
        game = phone.start().play([10, 20])
        assert run("backup", tmp_path / "rummy.db", "--data-dir", data) == 0
        game.play([1, 2])
    return tmp_path / "rummy.db"


def only_table(data):
    ((token,),) = execute(data / "scorekeeper.db", "SELECT token FROM tables")
    return f"/t/{token}"


def totals(data):
    with started(data) as phone:
        return Game(phone, only_table(data) + "/games/1").totals


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_restore_waits_for_the_server_and_keeps_what_a_kill_left(data, backup, monkeypatch):
    monkeypatch.setattr(locks, "TIMEOUT", 0)
    game = only_table(data) + "/games/1"
    with Server(data) as server:
        assert "is running" in run("restore", backup, "--data-dir", data)
        Client(server.port).post(game + "/hands/3/totals", **{"seat-1-net": 5, "seat-2-net": 5})
    assert (data / "scorekeeper.db-wal").exists()
    assert run("restore", backup, "--data-dir", data) == 0
    assert totals(data) == [10, 20]
    (set_aside,) = data.glob("scorekeeper.db.before-restore-*/scorekeeper.db")
    assert run("restore", set_aside, "--data-dir", data) == 0
    assert totals(data) == [16, 27]


def test_on_another_computer_a_browser_still_lists_its_tables(data, tmp_path):
    with started(data) as phone:
        table = phone.start().table
        phone.get(table)
        cookie = phone.client.get_cookie("scorekeeper").value
    assert run("backup", tmp_path / "rummy.db", "--data-dir", data) == 0
    elsewhere = tmp_path / "elsewhere"
    with started(elsewhere, cookie) as phone:
        assert table not in phone.get("/").text
        cookie = phone.client.get_cookie("scorekeeper").value  # It looked too early.
    assert run("restore", tmp_path / "rummy.db", "--data-dir", elsewhere) == 0
    with started(elsewhere, cookie) as phone:
        assert table in phone.get("/").text


@pytest.mark.parametrize("release", FORMATS, ids=lambda folder: folder.name)
def test_a_backup_from_any_release_restores_into_a_new_folder(release, data):
    before = contents(release)
    assert run("restore", release / "scorekeeper.db", "--data-dir", data) == 0
    with started(data) as phone:
        for number, results in json.loads((release / "results.json").read_bytes()).items():
            assert Game(phone, f"{only_table(data)}/games/{number}").totals == results["totals"]
    assert contents(release) == before


def test_an_earlier_releases_cookie_outlives_the_upgrade_and_its_key_file(data):
    data.mkdir()
    shutil.copy(FORMATS[1] / "scorekeeper.db", data)
    (data / "secret-key").write_text("the first key\nthe key of a process that lost the race\n")
    earlier, table = Flask("earlier"), only_table(data)
    earlier.secret_key = "the first key"
    signer = earlier.session_interface.get_signing_serializer(earlier)
    cookie = signer.dumps({"tables": [[table.removeprefix("/t/"), None]]})
    for _ in range(2):
        with started(data, cookie) as phone:
            assert table in phone.get("/").text
            assert "before an upgrade" in words(phone.get(table + "/deleting"))
        (data / "secret-key").unlink(missing_ok=True)


@pytest.mark.parametrize("kept", [[], {"tables": "all"}, {"tables": [["\0", 1]]}, {"tag": 1}])
def test_a_cookie_that_is_not_ours_gives_nothing(data, kept):
    other = Flask("other")
    other.secret_key = "another key"
    with started(data, other.session_interface.get_signing_serializer(other).dumps(kept)) as phone:
        assert words(phone.get("/"), "h1") == "Rummy 500"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_text("a shopping list, not a database"), "is not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (spoil_an_index, "is damaged"),
        (lambda file: file.write_bytes(b""), "not a Scorekeeper backup"),
        (lambda file: execute(file, "DROP TABLE tables"), "not a Scorekeeper backup"),
        (lambda file: execute(file, "UPDATE alembic_version SET version_num = '99'"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(data, backup, spoil, cause):
    before = contents(data)
    spoil(backup)
    assert cause in run("restore", backup, "--data-dir", data)
    assert contents(data) == before


def test_the_database_is_not_restored_over_itself(data, backup):
    assert "the database itself" in run("restore", data / "scorekeeper.db", "--data-dir", data)


@pytest.mark.parametrize(
    "spoil",
    [spoil_an_index, lambda file: wipe_page_of(file, "entries"), lambda f: f.write_text("junk")],
)
def test_a_damaged_database_stops_the_start_with_a_command_that_mends_it(data, backup, spoil):
    with started(data) as phone:
        Game(phone, only_table(data) + "/games/1").play([100, 100])
    totals(data)
    newest, good = daily_backups(data / "scorekeeper.db")
    newest.write_bytes(b"")
    spoil(data / "scorekeeper.db")
    told = run("--host", "127.0.0.1", "--port", free_port(), "--data-dir", data)
    assert "is damaged" in told
    assert f"The latest good backup is {good}\n" in told
    assert run(*shlex.split(told.splitlines()[-1])[1:], "--data-dir", data) == 0
    assert totals(data) == [11, 22]


def test_a_lost_database_points_to_its_backup_and_does_not_replace_it(data, backup):
    totals(data)
    (daily,) = daily_backups(data / "scorekeeper.db")
    (data / "scorekeeper.db").unlink()
    with Server(data) as server:
        assert f'scorekeeper restore "{daily}"' in server.output
    assert daily_backups(data / "scorekeeper.db") == [daily]


def test_a_backup_copied_in_beside_a_leftover_wal_is_refused_unharmed(data, backup, tmp_path):
    with Server(data) as server:
        Client(server.port).start_game(["Cy", "Dee"])
    shutil.copy(backup, data / "scorekeeper.db")
    assert "scorekeeper restore" in run("tables", "--data-dir", data)
    moved = shutil.move(data / "scorekeeper.db", tmp_path / "moved.db")
    assert run("restore", moved, "--data-dir", data) == 0
    assert totals(data) == [10, 20]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize(("locked", "folder"), [(".", "."), ("scorekeeper.db", "."), (".", "new")])
def test_a_read_only_place_is_named_as_the_cause(data, backup, locked, folder):
    # Root may write anywhere until it gives that power up.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    flags = ["--host", "127.0.0.1", "--port", str(free_port()), "--data-dir", data / folder]
    (data / locked).chmod(0o500)
    ended = subprocess.run([*plain, *SCOREKEEPER, *flags], capture_output=True, timeout=60)
    (data / locked).chmod(0o700)
    assert ended.returncode == 1
    assert ended.stderr.decode().startswith(f"{data / locked} is read-only")


def test_the_copy_that_a_killed_upgrade_left_is_cleared_away(data):
    (data / "tmp_mine123").mkdir(parents=True)
    shutil.copy(FORMATS[0] / "scorekeeper.db", data)
    shutil.copy(FORMATS[0] / "scorekeeper.db", data / "tmp_mine123")
    dying = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9); " + SCOREKEEPER[2]
    subprocess.run([sys.executable, "-c", dying, "tables", "--data-dir", data], timeout=60)
    assert len(list(data.glob("tmp*/*"))) == 2
    assert run("tables", "--data-dir", data) == 0
    assert list(data.glob("tmp*")) == [data / "tmp_mine123"]
    assert (data / "tmp_mine123" / "scorekeeper.db").exists()


def test_a_plain_copy_put_back_beside_a_leftover_wal_is_not_harmed_by_the_check(data, tmp_path):
    database, wal = data / "scorekeeper.db", data / "scorekeeper.db-wal"
    with started(data) as phone:
        phone.start().play([10, 20])
    copy = database.read_bytes()
    with started(data, serving=False) as phone:
        phone.start().play(*[[1, 2]] * 60)
    with started(data, serving=False) as phone:
        phone.start().play([1, 2])
        leftover = wal.read_bytes()
    database.write_bytes(copy)
    wal.write_bytes(leftover)
    assert "If you copied that file here" in run("tables", "--data-dir", data)
    assert database.read_bytes() == copy


def test_restoring_an_old_backup_keeps_the_copy_that_an_earlier_upgrade_made(data):
    for _ in range(2):
        assert run("restore", FORMATS[1] / "scorekeeper.db", "--data-dir", data) == 0
        assert run("tables", "--data-dir", data) == 0
    assert len(list(data.rglob("scorekeeper.db.format-2"))) == 2
