"""The table's version, which every phone asks for every second.

That is most of the server's work, so it is answered in front of Flask, with one query.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.storage.database import db
from scorekeeper.storage.tables import version_of

from .safety import TOKEN

_POLL = re.compile(rf"/([tw])/({TOKEN})/version")
_HEADERS = [("Content-Type", "text/plain"), ("Cache-Control", "no-store")]


def install(app: Flask) -> None:
    with app.app_context():
        engine = db.engine
    pages = app.wsgi_app

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        asked = _POLL.fullmatch(environ["PATH_INFO"])
        if not asked or environ["REQUEST_METHOD"] != "GET":
            return pages(environ, start)
        try:
            version = version_of(engine, asked[2], watch=asked[1] == "w")
            status = "404 Not Found" if version is None else "200 OK"
        except SQLAlchemyError:
            version, status = None, "503 Service Unavailable"
        start(status, list(_HEADERS))
        return [str(version or "").encode()]

    app.wsgi_app = answer  # type: ignore[method-assign, assignment]
