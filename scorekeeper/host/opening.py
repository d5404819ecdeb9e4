"""Opening the app with its database, and closing that cleanly however the program ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import Flask
from sqlalchemy.exc import DBAPIError

from scorekeeper.settings import Settings
from scorekeeper.storage.backup import close_database, explain
from scorekeeper.storage.data_folder import check_file, using_folder
from scorekeeper.storage.database import CommandError, db
from scorekeeper.web.app import build_app

from .upkeep import background_upkeep


@contextmanager
def opened(settings: Settings, serving: bool) -> Iterator[Flask]:
    file = settings.sqlite_file
    try:
        with ExitStack() as stack:
            if file:
                stack.enter_context(using_folder(file))
                check_file(file)
            app = build_app(settings)
            with app.app_context():
                stack.callback(close_database, db.engine)
            if file and serving:
                stack.enter_context(background_upkeep(app, file))
            yield app
    except (DBAPIError, sqlite3.Error) as error:
        raise CommandError(explain(getattr(error, "orig", error))) from error
