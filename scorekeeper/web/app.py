"""Putting the app together."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress

from scorekeeper.storage.database import connect, db
from scorekeeper.storage.upgrade import upgrade

from . import assets, errors, poll, safety, scope, templating
from .pages import BLUEPRINTS
from .settings import Settings, secret_key


def _folder(name: str) -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def build_app(settings: Settings) -> Flask:
    app = Flask("scorekeeper", template_folder=_folder("templates"), static_folder=None)
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=secret_key(settings.data_dir),
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    if settings.sqlite_file:
        settings.sqlite_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connect(app, settings.database)
    with app.app_context():
        upgrade(db.engine)
    Compress(app)
    assets.install(app, _folder("static"))
    # Safety comes before scope, so that a forged form never takes a table's lock.
    for part in (safety, scope, errors, templating, poll):
        part.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
