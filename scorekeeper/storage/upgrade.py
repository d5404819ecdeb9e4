"""Bringing a database up to this version, safely when several processes start at once."""

import time
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from .backup import clear_unfinished_copies, copy_sqlite, explain
from .database import TIMEOUT, CommandError

MIGRATIONS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = 500


def known_formats() -> list[str]:
    """Lists the formats that this version can open, newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def upgrade(engine: sa.Engine) -> None:
    try:
        with engine.connect() as connection:
            if engine.dialect.name == "sqlite":
                _upgrade_sqlite(connection)
            else:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
                _migrate(connection)
    except sa.exc.DBAPIError as error:
        raise CommandError(explain(error.orig)) from error
    finally:
        engine.dispose()  # That connection had foreign keys turned off, so it must not be reused.


def _upgrade_sqlite(connection: sa.Connection) -> None:
    # With foreign keys on, a migration that rebuilds a table would delete its children.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    clear_unfinished_copies(Path(str(connection.engine.url.database)))
    _migrate(connection)
    # SQLite does not wait for this lock by itself.
    give_up = time.monotonic() + TIMEOUT
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError:
            if time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = known_formats()
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in known:
        raise CommandError(
            "This database was written by a newer Scorekeeper. It has not been touched:"
            " upgrade Scorekeeper to open it."
        )
    if found != known[0]:
        if found and connection.dialect.name == "sqlite":
            path = Path(str(connection.engine.url.database))
            copy_sqlite(path, path.with_name(f"{path.name}.format-{found}"))
        command.upgrade(config, "head")
    connection.commit()
