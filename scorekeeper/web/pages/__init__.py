"""One small blueprint per subject."""

from . import (
    calculator,
    changes,
    entering,
    game_options,
    hands,
    history,
    importing,
    live,
    players,
    rulebook,
    scoreboard,
    site,
    starting,
    table,
)

BLUEPRINTS = [
    subject.pages
    for subject in (
        *(site, starting, scoreboard, entering, hands, players, game_options),
        *(table, changes, live, history, importing, rulebook, calculator),
    )
]
