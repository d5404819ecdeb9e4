"""What every template can use."""

import secrets

from flask import Flask

from scorekeeper.rummy import text
from scorekeeper.rummy.cards import RANKS
from scorekeeper.rummy.entry.fields import describe_side
from scorekeeper.rummy.option_text import MAX_SPECIAL_CARDS
from scorekeeper.rummy.options import GROUPS, OPTIONS
from scorekeeper.rummy.variants import PRESETS

from .. import phone
from ..release import static_files
from .our_values import PICTURED, pictured_cards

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
    )
    jinja.globals.update(
        STATIC=app.static_url_path,
        GROUPS=GROUPS,
        MAX_SPECIAL_CARDS=MAX_SPECIAL_CARDS,
        PICTURED=PICTURED,
        OPTIONS=OPTIONS,
        PRESETS=PRESETS,
        RANKS=RANKS,
        describe_side=describe_side,
        nonce=lambda: secrets.token_hex(16),
        phone=phone,
        pictured_cards=pictured_cards,
        static_files=static_files,
    )
