"""What every template can use."""

import secrets

from flask import Flask

from scorekeeper.rummy import text
from scorekeeper.rummy.cards import RANKS, write
from scorekeeper.rummy.rules import OPTIONS, PRESETS

from . import phone
from .static_files import static_files

HUES = 12


def hue(person: int) -> str:
    """The class that gives a person their colour, in every game at the table."""
    return f"hue-{(person - 1) % HUES}"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(
        format_points=text.format_points,
        signed=text.signed,
        count_of=text.count_of,
        listed=text.listed,
        hue=hue,
        ordinal=ordinal,
        written=write,
    )
    jinja.globals.update(
        STATIC=app.static_url_path,
        OPTIONS=OPTIONS,
        PRESETS=PRESETS,
        RANKS=RANKS,
        nonce=lambda: secrets.token_hex(16),
        phone=phone,
        static_files=static_files,
    )
