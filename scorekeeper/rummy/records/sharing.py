"""The record book's standings as text, for a chat or a club's newsletter."""

from collections.abc import Mapping, Sequence

from scorekeeper.rummy.game.stakes import Payment, describe_payments
from scorekeeper.rummy.text import name_with_score

from .tally import Tally


def standings_text(
    title: str, ranked: Sequence[Tally], owed: Sequence[Payment], names: Mapping[int, str]
) -> str:
    merits = [tally.merit for tally in ranked]
    lines = [title]
    for tally in ranked:
        place = merits.index(tally.merit) + 1
        lines.append(f"{place}. {name_with_score(names[tally.person], _figures(tally))}")
    return "\n".join([*lines, *describe_payments(owed, names)])


def _figures(tally: Tally) -> str:
    share = "" if tally.percent_won is None else f" ({tally.percent_won}%)"
    points = f"{tally.points:,} {'point' if tally.points == 1 else 'points'}".replace("-", "−")
    streak = f", longest streak {tally.longest_streak}" if tally.longest_streak else ""
    return f"won {tally.wins:,} of {tally.games:,}{share}, {points}{streak}"
