"""Putting the app together."""

from datetime import timedelta
from pathlib import Path

from flask import Flask
from flask_compress import Compress
from werkzeug.utils import find_modules, import_string

from scorekeeper.settings import Settings, secret_key
from scorekeeper.storage.database import connect, db
from scorekeeper.storage.ledger.tables import clear_abandoned_imports
from scorekeeper.storage.upgrade import upgrade

from . import context, errors, security, urls
from .display import formatting
from .release import fingerprint, names_in


def _folder(name: str) -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def build_app(settings: Settings) -> Flask:
    static, templates = _folder("static"), _folder("templates")
    release = fingerprint(static, templates)
    app = Flask(
        "scorekeeper",
        template_folder=templates,
        static_folder=static,
        static_url_path=f"/static/{release}",
    )
    app.config.update(
        SETTINGS=settings,
        RELEASE=release,
        STATIC_FILES=names_in(static),
        SECRET_KEY=secret_key(settings.data_dir),
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    if settings.sqlite_file:
        settings.sqlite_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connect(app, settings.database)
    with app.app_context():
        upgrade(db.engine)
        clear_abandoned_imports()
    Compress(app)
    # Safety comes before context, so that a forged form never takes a table's lock.
    for part in (urls, security, context, errors, formatting):
        part.install(app)
    for module in find_modules(f"{__package__}.pages"):
        app.register_blueprint(import_string(module).pages)
    return app
