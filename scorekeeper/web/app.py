"""The app factory, which lists every blueprint, request hook, error handler and template global."""

import mimetypes
from datetime import timedelta
from pathlib import Path

from flask import Flask
from flask_compress import Compress
from flask_wtf.csrf import CSRFError, CSRFProtect
from sqlalchemy.exc import DatabaseError, InterfaceError, TimeoutError
from werkzeug.exceptions import HTTPException

from scorekeeper.rulebook.answers import rulings_about
from scorekeeper.rulebook.word_filter import filter_words
from scorekeeper.rummy import text
from scorekeeper.rummy.cards import RANKS
from scorekeeper.rummy.entry.fields import describe_side
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import story, teams
from scorekeeper.rummy.option_text import MAX_SPECIAL_CARDS
from scorekeeper.rummy.options import OPTION_GROUPS, OPTIONS
from scorekeeper.rummy.records.dates import write_date
from scorekeeper.rummy.variants import VARIANTS
from scorekeeper.settings import Settings, secret_key
from scorekeeper.storage.database import connect, db
from scorekeeper.storage.following import games_in_play
from scorekeeper.storage.ledger.author import WinnerChanged
from scorekeeper.storage.ledger.tables import clear_abandoned_imports
from scorekeeper.storage.received import waiting_batches
from scorekeeper.storage.upgrade import upgrade
from scorekeeper.sync.card_values import card_values
from scorekeeper.sync.rows import rows_as_entered

from . import context, errors, game_calendar, phone, release, security, urls
from .display import backups, chart, formatting, names, our_values, retry, sentences, tiles
from .forms.base import nonce
from .forms.entry import ENTRY_LABELS
from .forms.our_values import PICTURED
from .pages import (
    calculator,
    changes,
    ending,
    entering,
    game_options,
    hands,
    host,
    house_rules,
    importing,
    notes,
    offline,
    outbox,
    people,
    players,
    polling,
    preview,
    record_book,
    returning,
    rulebook,
    scoreboard,
    site,
    starting,
    table,
    waiting,
    watch,
)

BLUEPRINTS = (
    calculator.blueprint,
    changes.blueprint,
    entering.blueprint,
    game_options.blueprint,
    ending.blueprint,
    hands.blueprint,
    host.blueprint,
    house_rules.blueprint,
    importing.blueprint,
    notes.blueprint,
    offline.blueprint,
    outbox.blueprint,
    people.blueprint,
    players.blueprint,
    polling.blueprint,
    preview.blueprint,
    record_book.blueprint,
    returning.blueprint,
    rulebook.blueprint,
    scoreboard.blueprint,
    site.blueprint,
    starting.blueprint,
    table.blueprint,
    waiting.blueprint,
    watch.blueprint,
)

TEMPLATE_FILTERS = {
    "count_of": text.count_of,
    "format_points": text.format_points,
    "grouped": formatting.grouped,
    "hue": formatting.hue,
    "listed": text.listed,
    "ordinal": formatting.ordinal,
    "short_name": names.short_name,
    "signed": text.signed,
    "write_date": write_date,
}

TEMPLATE_GLOBALS = {
    # These are general helpers.
    "backup_notice": backups.backup_notice,
    "nonce": nonce,
    "phone": phone,
    "qr_code": formatting.qr_code,
    "static_files": release.static_files,
    "typed_answers": retry.typed_answers,
    # These show a game.
    "ENTRY_LABELS": ENTRY_LABELS,
    "rows_as_entered": rows_as_entered,
    "date_in_words": game_calendar.date_in_words,
    "describe_side": describe_side,
    "fit_side_by_side": tiles.fit_side_by_side,
    "games_in_play": games_in_play,
    "has_won": teams.has_won,
    "last_result": sentences.last_result,
    "race_chart": chart.race_chart,
    "spoken": sentences.spoken,
    "story": story.story,
    "team_name": teams.team_name,
    "describe_progress": story.describe_progress,
    "tiles": tiles.tiles,
    "result_headline": story.result_headline,
    "waiting_batches": waiting_batches,
    "whereabouts": sentences.whereabouts,
    "wins_of": tiles.wins_of,
    # These show the rules.
    "OPTION_GROUPS": OPTION_GROUPS,
    "MAX_SPECIAL_CARDS": MAX_SPECIAL_CARDS,
    "OPTIONS": OPTIONS,
    "PICTURED": PICTURED,
    "VARIANTS": VARIANTS,
    "RANKS": RANKS,
    "card_values": card_values,
    "filter_words": filter_words,
    "pictured_cards": our_values.pictured_cards,
    "rulings_about": rulings_about,
}

# Windows takes these from its registry, which can be wrong, and browsers then refuse the files.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_PACKAGE = Path(__file__).parent.parent


def build_app(settings: Settings) -> Flask:
    """Returns the app, with its database created or upgraded."""
    for suffix, file_type in _FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    static, templates = _folder("static"), _folder("templates")
    fingerprint = release.fingerprint(_PACKAGE, static, templates)
    app = Flask(
        "scorekeeper",
        template_folder=templates,
        static_folder=static,
        static_url_path=f"/static/{fingerprint}",
    )
    app.config.update(
        SETTINGS=settings,
        RELEASE=fingerprint,
        SERVER_ID=nonce(),
        STATIC_FILES=release.names_in(static),
        SECRET_KEY=secret_key(settings.data_dir),
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    security.configure(app)
    _open_database(app, settings)
    _add_routes(app)
    _add_hooks(app)
    _add_error_handlers(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(TEMPLATE_FILTERS)
    app.jinja_env.globals.update(TEMPLATE_GLOBALS, STATIC=app.static_url_path)
    return app


def _folder(name: str) -> Path:
    """A wheel has these folders inside the package, and a checkout has them beside it."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def _open_database(app: Flask, settings: Settings) -> None:
    connect(app, settings.database)
    with app.app_context():
        upgrade(db.engine)
        clear_abandoned_imports()


def _add_routes(app: Flask) -> None:
    app.url_map.converters |= {"token": urls.TokenConverter, "number": urls.NumberConverter}
    app.url_defaults(urls.fill_in_table_and_game)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)


def _add_hooks(app: Flask) -> None:
    """Flask runs the hooks before a request in this order, and those after it in reverse."""
    app.url_value_preprocessor(context.take_table_and_game_from_url)
    app.before_request(polling.answer_if_unchanged)
    app.before_request(release.reload_outdated_page)
    app.before_request(security.raise_size_limit)
    # The CSRF check comes before the table is loaded, so a forged form never takes its lock.
    CSRFProtect(app)
    app.before_request(context.load_requested_table)
    app.before_request(context.remember_table)
    app.before_request(context.count_browser)
    app.before_request(context.load_requested_game)
    Compress(app)
    app.after_request(security.add_headers)


def _add_error_handlers(app: Flask) -> None:
    app.register_error_handler(HTTPException, errors.http_error)
    app.register_error_handler(CSRFError, errors.csrf_error)
    app.register_error_handler(InputError, errors.input_error)
    app.register_error_handler(WinnerChanged, errors.winner_changed)
    for kind in (DatabaseError, InterfaceError, TimeoutError):
        app.register_error_handler(kind, errors.database_error)
