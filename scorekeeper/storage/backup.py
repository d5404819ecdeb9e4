"""An SQLite database as one whole file: copying it, closing it, and noticing damage."""

import glob
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from .database import FULL_FSYNC, CommandError

DAMAGED = "The database is damaged. Stop Scorekeeper, keep the damaged file, and restore a backup."


def is_damage(error: BaseException | None) -> bool:
    """Whether a driver's error means that the file is damaged, and not only busy."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def explain(error: BaseException | None) -> str:
    """Words a driver's error for whoever runs the command."""
    sentence = f"The database cannot be opened: {error}"
    if is_damage(error):
        return f"{sentence}\n{DAMAGED}"
    return sentence


@contextmanager
def open_sqlite(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(FULL_FSYNC)
        yield connection


def sidecar_files(database: Path) -> list[Path]:
    """Returns the files that SQLite may keep beside a database."""
    return [Path(f"{database}{suffix}") for suffix in ("-wal", "-shm", "-journal")]


def passes_integrity_check(path: Path) -> bool:
    """It only reads, since closing a writer would merge in a -wal file that may not belong."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def checkpoint(engine: sa.Engine) -> None:
    """Moves the saves from SQLite's -wal file into the main one, without making anyone wait."""
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint")


def empty_wal(database: Path) -> None:
    """Empties the -wal file, unless that would mean waiting for a request.

    Whatever a crash left in it would be mixed into any older copy that someone then put back.
    """
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        connection.execute(FULL_FSYNC)
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def close_database(engine: sa.Engine) -> None:
    """Closes the database, with every save moved from SQLite's -wal file into the main one."""
    if engine.dialect.name == "sqlite":
        # Closing the last connection would do this, but a long request may still hold one open.
        checkpoint(engine)
    engine.dispose()


def back_up(source: Path, target: Path) -> None:
    """Copies the database to `target`.

    An existing file is replaced only by a sound copy with data.
    """
    is_source = target.exists() and target.samefile(source)
    if is_source or target.resolve() in sidecar_files(source) or target.is_dir():
        raise CommandError(f"{target} is a folder, or the database itself. Name a new file.")
    if Path(f"{target}-wal").exists():
        raise CommandError(
            f"{target} is in use, or was not closed: it has a -wal. Name a new file."
        )
    try:
        tables = _count_tables(source)
        # A server whose database was lost starts a new one, which must not replace the backup.
        if tables is None or (tables == 0 and target.exists()):
            raise CommandError(f"The database at {source} is empty, so nothing was copied.")
        copy_sqlite(source, target)
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise CommandError(f"{DAMAGED} Nothing was copied.") from error
        raise CommandError(f"Cannot write the copy to {target}: {error}") from error


def _count_tables(path: Path) -> int | None:
    """Counts the tables of players. Returns None if Scorekeeper has never set this file up."""
    with open_sqlite(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchall():
            return None
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def copy_sqlite(source: Path, target: Path) -> None:
    """Copies a database, even while others write to it.

    `target` appears only once it is checked.
    """
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)
        with open_sqlite(source) as old, open_sqlite(partial) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            if not passes_integrity_check(partial):
                raise CommandError(f"{DAMAGED} Nothing was copied.")
            # Unused pages still hold deleted games, which a new copy must not keep.
            new.execute("VACUUM")
        partial.replace(target)


def clear_unfinished_copies(database: Path) -> None:
    """Deletes what a killed upgrade or restore left. The caller must hold the write lock."""
    name = glob.escape(database.name)
    for kind in ("format-*[0-9]", "restoring"):
        for partial in list(database.parent.glob(f"tmp????????/{name}.{kind}")):
            shutil.rmtree(partial.parent)
    Path(f"{database}.restoring").unlink(missing_ok=True)


def has_upgrade_or_restore_copies(database: Path) -> bool:
    """Whether an upgrade or a restore has left a copy, which only a person ever deletes."""
    prefixes = (f"{database.name}.format-", f"{database.name}.before-restore-")
    return any(file.name.startswith(prefixes) for file in database.parent.iterdir())
