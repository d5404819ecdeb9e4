"""Security: response headers, cookies, size and rate limits, and keeping tokens out of logs."""

import logging
import re
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, TypedDict

import msgspec
from flask import Flask, Request, Response, abort, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.settings import Settings

from .urls import TOKEN

MAX_REQUEST, MAX_OUTBOX, MAX_IMPORT = 64 * 1024, 2 * 1024 * 1024, 20 * 1024 * 1024

CONTENT_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    " object-src 'none'"
)


def current_settings() -> Settings:
    settings: Settings = current_app.config["SETTINGS"]
    return settings


class _WorthKeeping(TypedDict, total=False):
    tables: list[tuple[Annotated[str, msgspec.Meta(pattern=rf"^{TOKEN}\Z")], int | None]]
    tag: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-F]{4}\Z")]


class _Sessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Keeps a browser's tables even if the key has changed, as it has on a new computer.

        They need no signature, since each is named by its own secret link.
        """
        session = super().open_session(app, request)
        cookie = request.cookies.get(self.get_cookie_name(app))
        serializer = self.get_signing_serializer(app)
        if cookie and serializer and session is not None and not session:
            with suppress(msgspec.ValidationError):
                session.update(msgspec.convert(serializer.loads_unsafe(cookie)[1], _WorthKeeping))
                session.permanent = True
        return session

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or current_settings().public_url.startswith("https:")

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        super().save_session(app, session, response)
        # Forward would not bring a scoreboard back once any cookie had changed. It is private, and
        # is fetched afresh in every other case, so nobody else can be given it.
        if response.cache_control.private:
            response.vary.discard("cookie")


def _hide_tokens(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(TOKEN, "TOKEN", record.getMessage()), ()
    return True


def configure(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST,
        MAX_FORM_MEMORY_SIZE=MAX_IMPORT,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page may stay open all night.
    )
    app.session_interface = _Sessions()
    app.extensions["new_tables"] = FixedWindowRateLimiter(MemoryStorage())
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_hide_tokens)
    if proxies := app.config["SETTINGS"].proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]


def raise_size_limit() -> None:
    if request.blueprint == "importing" and request.mimetype == "multipart/form-data":
        request.max_content_length = MAX_IMPORT + MAX_REQUEST
    elif request.blueprint == "outbox":
        request.max_content_length = MAX_OUTBOX


def add_headers(response: Response) -> Response:
    headers = response.headers
    # Phones ignore any reply without this header, such as a proxy's error page or a Wi-Fi sign-in.
    headers["Scorekeeper"] = current_app.config["RELEASE"]
    headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint != "static" or response.status_code >= 400:
        # Forward can bring a scoreboard back while the server is away, but only if it was stored.
        is_scoreboard = request.endpoint == "scoreboard.board" and response.status_code == 200
        headers["Cache-Control"] = "private, no-cache" if is_scoreboard else "no-store"
        headers["X-Robots-Tag"] = "noindex"
    if response.mimetype == "text/html":
        headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        # no-referrer would break the CSRF check, which needs the Referer over HTTPS.
        headers["Referrer-Policy"] = "same-origin"
    return response


def count_new_table() -> None:
    allowed = current_settings().tables_per_hour
    limiter = current_app.extensions["new_tables"]
    if not limiter.hit(RateLimitItemPerHour(allowed), request.remote_addr or ""):
        abort(429, f"One address can start or import {allowed} tables an hour. Try again later.")
