"""How the record book fits its names and figures onto a phone."""

from collections.abc import Mapping, Sequence

from scorekeeper.rummy.records.outcome import Outcome
from scorekeeper.rummy.records.tally import Tally

from .formatting import grouped

_MOST_COLUMNS = 4
_WIDTHS = (18, 21, 22, 24, 28)  # These are in rem, and record.css has a class for each.


def width_needed(ranked: Sequence[Tally], names: Mapping[int, str]) -> str:
    """Returns the CSS class for the width at which every name fits beside its figures.

    It is an estimate. Where it falls short the table slides sideways, and no name is broken.
    """
    if not ranked:
        return ""
    letters = max(len(word) for tally in ranked for word in names[tally.person].split())
    wins = max(len(grouped(tally.wins)) for tally in ranked)
    games = max(len(grouped(tally.games)) for tally in ranked)
    points = max(len(grouped(tally.points)) for tally in ranked)
    # A column is as wide as its heading at least. The 8 is for the chip, Streak and the gaps.
    figures = max(0.75 * wins, 2) + max(0.6 * games, 3) + max(0.6 * points, 2.5)
    rem = 8 + 0.65 * letters + figures
    return next((f"needs-{width}" for width in _WIDTHS if rem <= width), "needs-more")


def team_columns(games: Sequence[Outcome]) -> list[list[int]]:
    """Returns the teams of these games, if they are few enough to have a column each."""
    teams = {frozenset(team.people) for game in games for team in game.teams}
    return sorted(map(sorted, teams)) if len(teams) <= _MOST_COLUMNS else []
