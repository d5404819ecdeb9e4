"""One small blueprint per subject."""

from . import (
    calculator,
    changes,
    entering,
    game_options,
    hands,
    history,
    importing,
    players,
    rulebook,
    scoreboard,
    site,
    starting,
    table,
    watch,
)

BLUEPRINTS = [
    subject.pages
    for subject in (
        *(site, starting, scoreboard, entering, hands, players, game_options),
        *(table, changes, watch, history, importing, rulebook, calculator),
    )
]
