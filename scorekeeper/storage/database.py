"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy

from .models import Model

TIMEOUT = 5  # This is how many seconds to wait for a lock or a connection.
_SHORT_WAIT = 100  # An optional write waits only this many milliseconds.
FULL_FSYNC = "PRAGMA fullfsync = ON"  # Without this, a power cut on macOS can lose a save.

db = SQLAlchemy(model_class=Model)


class CommandError(Exception):
    """The command cannot go on. Its message is a sentence for whoever runs the server."""


def read_url(text: str) -> sa.URL:
    """Reads a database URL, or the path of an SQLite file."""
    try:
        url = sa.make_url(text) if "://" in text else sa.URL.create("sqlite", database=text)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise CommandError("The database's address is not a URL.") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise CommandError("The database must be an SQLite file or a postgresql:// URL.")
    return url.set(database=str(Path(str(url.database)).expanduser().resolve()))


def connect(app: Flask, url: sa.URL) -> None:
    sqlite = url.get_backend_name() == "sqlite"
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "hide_parameters": True,  # Parameters hold tables' tokens, and errors are logged.
        "pool_pre_ping": not sqlite,
        "connect_args": {"timeout": TIMEOUT, "isolation_level": None}
        if sqlite
        else {"connect_timeout": TIMEOUT},
    }
    try:
        db.init_app(app)
    except ModuleNotFoundError as error:
        raise CommandError("PostgreSQL needs its driver: pip install '.[postgres]'") from error
    if sqlite:
        with app.app_context():
            sa.event.listen(db.engine, "connect", _prepare_sqlite)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(FULL_FSYNC)


def begin(writing: bool) -> None:
    """Starts this request's transaction.

    A writer waits for the lock, and a reader sees one moment.
    """
    db.session.rollback()
    db.session.info["reading"] = not writing
    connection = db.session.connection()
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    elif writing:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{TIMEOUT}s'")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")


def is_reading() -> bool:
    """Whether this request's transaction is a reader's, which sees only what is committed."""
    return bool(db.session.info.get("reading"))


@contextmanager
def side_transaction() -> Iterator[sa.Connection]:
    """Lets a reader write on a second connection. It soon fails if another writer has the lock."""
    with db.engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SHORT_WAIT}")
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {TIMEOUT * 1000}")
        else:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {_SHORT_WAIT}")
        yield connection


def run(statement: sa.Executable, values: Any = None) -> sa.CursorResult[*tuple[Any, ...]]:
    return db.session.connection().execute(statement, values)
