"""The real command, with one bare Flask route beside the app for the others to be measured by."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from scorekeeper.host import cli, opening
from scorekeeper.settings import Settings
from scorekeeper.web.app import build_app


def with_bare_route(settings: Settings) -> Flask:
    app, bare = build_app(settings), Flask("bare")
    bare.get("/bare")(lambda: "ok")
    real = app.wsgi_app

    # A Flask app of its own, so that the baseline pays for none of Scorekeeper's hooks.
    def either(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return (bare.wsgi_app if environ["PATH_INFO"] == "/bare" else real)(environ, start)

    vars(app)["wsgi_app"] = either
    return app


if __name__ == "__main__":
    vars(opening)["build_app"] = with_bare_route
    cli.main()
