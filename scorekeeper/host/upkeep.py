"""What a server does unasked for its SQLite file: it keeps the file whole, and backs it up."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from pathlib import Path
from threading import Event, Thread

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.storage.backup import checkpoint, empty_wal
from scorekeeper.storage.daily_backups import back_up_if_changed
from scorekeeper.storage.database import CommandError, db

SECONDS_BETWEEN_ROUNDS = 2
RETRY_AFTER = timedelta(hours=1)

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, app: Flask, database: Path) -> None:
        self._app, self._database = app, database
        self._backup_due = datetime.min
        self._checkpoint_failed = False
        self._wal_written = 0

    def run(self, now: datetime) -> None:
        """Does one round. A failure is reported, and never stops play."""
        self._checkpoint()
        if now >= self._backup_due:
            self.back_up(now)

    def _checkpoint(self) -> None:
        try:
            with self._app.app_context():
                checkpoint(db.engine)
            # Emptying it holds up saves, so that waits for a round in which there were none.
            written = Path(f"{self._database}-wal").stat().st_mtime_ns
            if written == self._wal_written:
                empty_wal(self._database)
            self._wal_written = written
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            if not self._checkpoint_failed:
                cause = getattr(error, "orig", error)
                log.error("The newest saves cannot be moved into %s: %s", self._database, cause)
            self._checkpoint_failed = True
        else:
            self._checkpoint_failed = False

    def back_up(self, now: datetime) -> None:
        try:
            back_up_if_changed(self._database, now.date())
        except (CommandError, sqlite3.Error, OSError) as error:
            failure = f"The daily backup failed. A running server tries again hourly: {error}"
            log.error(failure)
            self._app.config["BACKUP_FAILURE"] = failure
            self._backup_due = now + RETRY_AFTER
        else:
            self._app.config["BACKUP_FAILURE"] = None
            self._backup_due = datetime.combine(now.date() + timedelta(days=1), time.min)


@contextmanager
def background_upkeep(app: Flask, database: Path) -> Iterator[None]:
    """Does a round now, then one every few seconds in the background, and a last backup."""
    upkeep, stopped = Upkeep(app, database), Event()
    upkeep.run(datetime.now())

    def repeat() -> None:
        while not stopped.wait(SECONDS_BETWEEN_ROUNDS):
            upkeep.run(datetime.now())

    thread = Thread(target=repeat, name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        # A laptop is often stopped before midnight, and not started again for weeks.
        upkeep.back_up(datetime.now())
