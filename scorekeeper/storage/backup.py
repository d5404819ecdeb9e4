"""An SQLite database as one whole file: copying it, closing it, and noticing damage."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from .database import CommandError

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


def close_database(engine: sa.Engine) -> None:
    """Closes the database, with every save moved from SQLite's -wal file into the main one."""
    if engine.dialect.name == "sqlite":
        # Closing the last connection would do this, but a long request may still hold one open.
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint")
    engine.dispose()


def back_up(source: Path, target: Path) -> None:
    """Copies the database to `target`.

    An existing file is replaced only by a sound copy with data.
    """
    companions = [source.with_name(source.name + suffix) for suffix in ("-wal", "-shm")]
    is_source = target.resolve() in companions or (target.exists() and target.samefile(source))
    if is_source or target.is_dir():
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
    with closing(sqlite3.connect(path)) as connection:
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
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            if new.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise CommandError(f"{DAMAGED} Nothing was copied.")
        partial.replace(target)
