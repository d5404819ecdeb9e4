"""What a server does unasked for its SQLite file, on a clock that the tests move."""

import shutil
from datetime import datetime, timedelta
from threading import Event

import pytest

from scorekeeper.host import upkeep
from scorekeeper.storage.daily_backups import backup_folder, daily_backups
from scorekeeper.storage.database import db
from tests.helpers.command import started
from tests.helpers.phones import words
from tests.helpers.sqlite_files import execute, spoil_an_index

EVENING, DAY, HOUR = datetime(2031, 3, 1, 19), timedelta(days=1), timedelta(hours=1)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "scorekeeper.db"


@pytest.fixture
def game(database):
    with started(database.parent, serving=False) as phone:
        yield phone.start()


@pytest.fixture
def at(game, database):
    """Does the server's round as if it were this time."""
    return upkeep.Upkeep(game.phone.app, database).run


def days(database):
    return [int(backup.stem[-2:]) for backup in daily_backups(database)]


def entries_in(file):
    return len(execute(file, "SELECT * FROM entries"))


def test_a_running_server_makes_the_file_whole_by_itself(database, tmp_path, monkeypatch):
    saved, done, one_round = Event(), Event(), upkeep.Upkeep.run

    def watched(self, now):
        after_the_save = saved.is_set()
        one_round(self, now)
        if after_the_save:
            done.set()

    monkeypatch.setattr(upkeep.Upkeep, "run", watched)
    monkeypatch.setattr(upkeep, "SECONDS_BETWEEN_ROUNDS", 0.01)
    with started(database.parent) as phone:
        phone.start().play([10, 20])
        saved.set()
        assert done.wait(60)
        assert entries_in(shutil.copy(database, tmp_path)) == 2


def test_a_crash_after_a_pause_leaves_nothing_to_mix_into_an_older_copy(game, at, database):
    game.play([10, 20])
    for _ in range(2):
        at(EVENING)
    assert database.with_name("scorekeeper.db-wal").read_bytes() == b""


def test_a_long_reader_only_puts_that_off(game, at, database, tmp_path):
    with game.phone.app.app_context(), db.engine.connect() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.exec_driver_sql("SELECT * FROM tables").all()
        game.play([10, 20])
        at(EVENING)
    at(EVENING)
    assert entries_in(shutil.copy(database, tmp_path)) == 2


def test_a_backup_is_made_once_a_day_and_only_after_a_change(game, at, database):
    at(EVENING)
    game.play([10, 20])
    at(EVENING + HOUR)
    assert days(database) == [1]
    for day in (1, 2, 3):
        game.get()
        at(EVENING + day * DAY)
    assert days(database) == [2, 1]
    assert [entries_in(backup) for backup in daily_backups(database)] == [2, 0]


def test_the_last_seven_are_kept_however_old_and_other_files_are_left(game, at, database):
    at(EVENING)
    own = shutil.copy(daily_backups(database)[0], backup_folder(database) / "christmas.db")
    for year in range(1, 10):
        game.play([1, 2])
        at(datetime(2031 + year, 1, year))
    assert days(database) == [9, 8, 7, 6, 5, 4, 3]
    assert own.exists()


def test_a_clock_that_was_set_back_still_keeps_the_newest(game, database):
    for day in range(20, 10, -1):
        game.play([1, 2])
        upkeep.Upkeep(game.phone.app, database).run(EVENING.replace(day=day))
    assert days(database) == [11, 12, 13, 14, 15, 16, 17]


def test_many_starts_in_one_day_do_not_push_out_the_days_before(game, database):
    for day in (1, 2, 3, *[4] * 9):
        game.play([1, 2])
        upkeep.Upkeep(game.phone.app, database).run(EVENING.replace(day=day))
    assert days(database) == [4, 4, 4, 4, 3, 2, 1]
    assert entries_in(daily_backups(database)[0]) == 24


def test_a_start_backs_up_what_has_changed(database):
    with started(database.parent, serving=False) as phone:
        phone.start().play([10, 20])
    assert daily_backups(database) == []
    for _ in range(2):
        with started(database.parent):
            assert [entries_in(backup) for backup in daily_backups(database)] == [2]


def test_a_stop_backs_up_the_evening(database):
    with started(database.parent) as phone:
        phone.start().play([10, 20])
    assert [entries_in(backup) for backup in daily_backups(database)] == [2]


def test_a_damaged_backup_is_followed_by_a_new_one(game, at, database):
    at(EVENING)
    spoil_an_index(daily_backups(database)[0])
    at(EVENING + DAY)
    assert days(database) == [2, 1]


def test_a_failed_backup_is_reported_and_tried_again_while_play_goes_on(game, at, database, caplog):
    game.phone.app.config["HOST_SECRET"] = secret = "5" * 32
    backup_folder(database).write_text("A file is in the folder's place.")
    at(EVENING)
    at(EVENING + HOUR / 2)
    assert caplog.text.count("The daily backup failed") == 1
    assert str(backup_folder(database)) in words(game.phone.get(f"/host/{secret}"), "[role=alert]")
    assert game.play([10, 20]).totals == [10, 20]
    backup_folder(database).unlink()
    at(EVENING + HOUR)
    shown = words(game.phone.get(f"/host/{secret}"))
    assert "backup failed" not in shown
    assert str(daily_backups(database)[0]) in shown


def test_a_backup_that_was_cut_short_is_cleared_away(at, database):
    unfinished = backup_folder(database) / "tmpa1b2c3d4"
    unfinished.mkdir(parents=True)
    (unfinished / "backup-0001-2031-02-28.db").write_text("half")
    at(EVENING)
    assert not unfinished.exists()


def test_a_deleted_table_is_gone_after_seven_more_backups_as_its_page_says(game, at, database):
    # Some builds of SQLite wipe deleted rows, which would hide any that a backup carried along.
    with game.phone.app.app_context(), db.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA secure_delete = OFF")
    doomed = game.phone.start(["Zebedee", "Yolanda"])
    at(EVENING)
    assert "until games have been played on 7 more days" in words(doomed.get("/deleting"))
    game.phone.post(doomed.table + "/delete")
    for day in range(1, 8):
        assert b"Zebedee" in daily_backups(database)[-1].read_bytes()
        at(EVENING + day * DAY)
        game.play([1, 2])
    assert not any(b"Zebedee" in backup.read_bytes() for backup in daily_backups(database))


def test_every_page_that_deletes_for_good_says_what_this_server_keeps(phone):
    game = phone.start(3)
    other = phone.at(phone.post(game.table + "/new", **{"players-0": "Yan", "players-1": "Zed"}))
    pages = [phone.get(game.table + "/people/1/merge?keep=4"), game.get("/player?seat=1")]
    other.do("/delete")
    pages += [phone.get(game.table + "/people/4/edit"), game.get("/deleting")]
    sqlite = phone.app.config["SETTINGS"].sqlite_file is not None
    for response in pages:
        assert ("daily backups" in words(response)) == sqlite
        assert ("makes no backups" in words(response)) != sqlite
        assert "upgrade" not in words(response)
