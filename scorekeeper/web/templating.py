"""What every template can use."""

import secrets

from flask import Flask

from scorekeeper.exchange.summary import verdict
from scorekeeper.rummy import text
from scorekeeper.rummy.cards import RANKS, write
from scorekeeper.rummy.entering import BLANK
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.rules import OPTIONS, PRESETS
from scorekeeper.rummy.scoring import HIGH_ACE
from scorekeeper.rummy.standings import Standings

from . import phone
from .chart import race_chart


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def spoken(game: Game, result: Standings) -> str:
    """What a screen reader says when the scores change."""
    told = [verdict(game, result)] if result.over else []
    for team in game.teams:
        so_far = result.provisional(team, game.current_hand)
        told.append(
            f"{text.listed(seat.name for seat in team)}"
            f" {text.format_points(result.totals[team[0].id])}"
            + ("" if so_far is None else f", {text.signed(so_far)} so far")
        )
    return ". ".join(told)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(
        format_points=text.format_points,
        signed=text.signed,
        count_of=text.count_of,
        listed=text.listed,
        ordinal=ordinal,
        written=write,
    )
    jinja.globals.update(
        BLANK=BLANK,
        HIGH_ACE=HIGH_ACE,
        OPTIONS=OPTIONS,
        PRESETS=PRESETS,
        RANKS=RANKS,
        nonce=lambda: secrets.token_hex(16),
        phone=phone,
        race_chart=race_chart,
        spoken=spoken,
        verdict=verdict,
    )
    # Jinja's own chain of globals is walked key by key for each import in each page.
    jinja.make_globals = lambda own: {**jinja.globals, **(own or {})}  # type: ignore[method-assign, assignment]
