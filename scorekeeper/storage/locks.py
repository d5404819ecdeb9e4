"""Locks between processes.

Each is a transaction on an empty SQLite file. That gives shared locks on every system, Windows
included, and a killed process leaves none behind.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .database import TIMEOUT, CommandError


@contextmanager
def locked(file: Path, exclusive: bool, refusal: str) -> Iterator[None]:
    """Holds the lock, or raises `refusal` if another process does not let go of it soon."""
    with closing(sqlite3.connect(file, timeout=TIMEOUT, check_same_thread=False)) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN")
            connection.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(refusal) from error
            raise
        yield
