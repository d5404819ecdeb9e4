"""The backups that a server makes unasked, in a folder beside its SQLite file."""

import re
import shutil
import sqlite3
from datetime import date
from pathlib import Path

from .backup import copy_sqlite, open_sqlite, passes_integrity_check
from .locks import locked

KEPT = 7

# The number gives the order, so that a wrong clock cannot make the newest backup look oldest.
_NAME = re.compile(r"backup-(\d+)-\d{4}-\d\d-\d\d\.db")


def backup_folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def daily_backups(database: Path) -> list[Path]:
    """Lists the backups, newest first."""
    found = backup_folder(database).glob("*.db")
    return sorted((file for file in found if _number(file)), key=_number, reverse=True)


def _number(file: Path) -> int:
    match = _NAME.fullmatch(file.name)
    return int(match[1]) if match else 0


def latest_good_backup(database: Path) -> Path | None:
    return next(filter(_stamps_if_good, daily_backups(database)), None)


def _stamps_if_good(backup: Path) -> set[tuple[object, ...]]:
    try:
        return _stamps(backup) if passes_integrity_check(backup) else set()
    except sqlite3.DatabaseError:
        return set()


def back_up_if_changed(database: Path, today: date) -> None:
    """Adds a checked backup if any table has changed since the last, and deletes the oldest."""
    stamps = _stamps(database)
    # A server whose database was lost starts an empty one, which must not push out a backup.
    if not stamps:
        return
    folder = backup_folder(database)
    folder.mkdir(mode=0o700, exist_ok=True)
    with locked(folder / ".lock", exclusive=True, refusal="Another server is making a backup."):
        for unfinished in folder.glob("tmp*/backup-*.db"):
            shutil.rmtree(unfinished.parent)
        earlier = daily_backups(database)
        if earlier and _stamps_if_good(earlier[0]) == stamps:
            return
        number = _number(earlier[0]) + 1 if earlier else 1
        copy_sqlite(database, folder / f"backup-{number:04}-{today}.db")
        for spare in _most_useful_first(earlier)[KEPT - 1 :]:
            spare.unlink()


def _most_useful_first(newest_first: list[Path]) -> list[Path]:
    """Puts each day's first backup ahead, so that many starts in a day push out no other day."""
    first_of_day = {file.stem[-len("2000-01-01") :]: file for file in newest_first}
    return sorted(newest_first, key=lambda file: file not in first_of_day.values())


def _stamps(file: Path) -> set[tuple[object, ...]]:
    with open_sqlite(file) as connection:
        return set(connection.execute("SELECT id, version, changed FROM tables WHERE version > 0"))
