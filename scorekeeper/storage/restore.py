"""Putting a backup in the place of an SQLite database."""

import glob
import shutil
import sqlite3
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from .backup import copy_sqlite, open_sqlite, passes_integrity_check, sidecar_files
from .data_folder import using_folder
from .database import CommandError
from .upgrade import known_formats


def restore_backup(backup: Path, database: Path) -> Path | None:
    """Checks the backup and puts it in place. Returns the folder that now has the old database."""
    if not backup.is_file():
        raise CommandError(f"There is no file at {backup}. Nothing was changed.")
    if database.exists() and backup.samefile(database):
        raise CommandError(f"{backup} is the database itself. Name a backup of it.")
    with using_folder(database, alone=True):
        ready = database.with_name(f"{database.name}.restoring")
        try:
            _prepare(backup, ready)
        except (sqlite3.Error, OSError) as error:
            raise CommandError(f"Cannot copy {backup}: {error}. Nothing was changed.") from error
        old = _set_aside(database)
        ready.replace(database)
    return old


def _prepare(backup: Path, ready: Path) -> None:
    # SQLite writes beside a file that it opens, and the backup may be on a read-only disk.
    with TemporaryDirectory() as folder:
        copy = Path(folder, backup.name)
        for file in (backup, *sidecar_files(backup)):
            if file.exists():
                shutil.copyfile(file, copy.with_name(file.name))
        if not passes_integrity_check(copy):
            raise CommandError(f"{backup} is damaged, or is not a database. Nothing was changed.")
        found = _format_of(copy)
        if found is None:
            raise CommandError(f"{backup} is not a Scorekeeper backup. Nothing was changed.")
        if found not in known_formats():
            raise CommandError(
                f"{backup} was written by a newer Scorekeeper. Upgrade this one to restore it."
            )
        copy_sqlite(copy, ready)


def _format_of(file: Path) -> str | None:
    with open_sqlite(file) as connection:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not names >= {"alembic_version", "tables", "games"}:
            return None
        row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        return str(row[0]) if row else None


def _set_aside(database: Path) -> Path | None:
    """Moves the database with its sidecar files. A leftover -wal would damage the restored file."""
    # Upgrading an old backup would overwrite the copy that an earlier upgrade left.
    upgrade_copies = database.parent.glob(f"{glob.escape(database.name)}.format-*")
    files = [f for f in (database, *sidecar_files(database), *upgrade_copies) if f.exists()]
    if not files:
        return None
    prefix = f"{database.name}.before-restore-{date.today()}-"
    folder = Path(mkdtemp(prefix=prefix, dir=database.parent))
    for file in files:
        file.rename(folder / file.name)
    return folder
