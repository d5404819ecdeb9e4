"""An SQLite database as one whole file: copying it, closing it, and noticing damage."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from .database import CommandError

DAMAGED = "The database is damaged. Stop Scorekeeper, keep the damaged file, and restore a backup."


def is_damage(error: BaseException | None) -> bool:
    """Whether this error of the driver's means a broken file, which no waiting will mend."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def explain(error: BaseException | None) -> str:
    """An error of the driver's, for whoever runs the command."""
    sentence = f"The database cannot be opened: {error}"
    if is_damage(error):
        return f"{sentence}\n{DAMAGED}"
    return sentence


def close_database(engine: sa.Engine) -> None:
    """SQLite's last connection moves the saves out of the -wal file as it closes."""
    if engine.dialect.name == "sqlite":
        # A long request may still hold one open.
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint")
    engine.dispose()


def back_up(source: Path, target: Path) -> None:
    """Replace `target` only with a sound copy that has something in it."""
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
    """Tables of players, that is. None if Scorekeeper has never set this file up."""
    with closing(sqlite3.connect(path)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchall():
            return None
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy in one file, also while others write. It appears sound or not at all."""
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            if new.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise CommandError(f"{DAMAGED} Nothing was copied.")
        partial.replace(target)
