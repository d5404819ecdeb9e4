"""Small helpers for teams. A team is one player, or a pair of partners who share a total."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.rummy.text import listed

from .model import Game, Seat
from .standings import ScoreRow, Standings

Team = list[Seat]


def team_name(team: Iterable[Seat]) -> str:
    """Joins partners with &, so that “Ann & Cy and Bob & Dee” reads as two pairs."""
    return " & ".join(seat.name for seat in team)


def team_names(teams: Iterable[Team]) -> str:
    return listed(map(team_name, teams))


def team_points(team: Team, points: Mapping[int, int]) -> int | None:
    """Returns a team's points in one row of the score sheet, or None if it has none there."""
    shares = [points[seat.id] for seat in team if seat.id in points]
    return sum(shares) if shares else None


def highest(teams: Sequence[Team], totals: Mapping[int, int]) -> list[Team]:
    best = max((totals[team[0].id] for team in teams), default=0)
    return [team for team in teams if totals[team[0].id] == best]


def teams_in(game: Game, rows: Iterable[ScoreRow]) -> list[Team]:
    """Returns the teams with points in these rows, so that a latecomer's 0 does not rank."""
    seats = {seat for row in rows for seat in row.points}
    return [team for team in game.teams if any(seat.id in seats for seat in team)]


def has_left(team: Team) -> bool:
    return all(seat.left_before is not None for seat in team)


def has_won(team: Team, result: Standings) -> bool:
    """Whether either partner is a winner. One who sat out every hand is not listed as one."""
    return any(seat.id in result.winners for seat in team)


def places_after(game: Game, result: Standings, row: ScoreRow) -> list[tuple[int, Team]]:
    """Returns each team's place after this row, best first.

    A winner comes first whatever their total.
    """
    written = result.rows[: result.rows.index(row) + 1]
    final = not any(later.counted for later in result.rows[len(written) :])
    teams = teams_in(game, written)
    ranks = [(final and has_won(t, result), row.totals[t[0].id]) for t in teams]
    places = [1 + sum(other > rank for other in ranks) for rank in ranks]
    return sorted(zip(places, teams, strict=True), key=lambda placed: placed[0])


def totals_so_far(game: Game, result: Standings) -> dict[int, int]:
    """The totals, with the melds of a hand that is being scored turn by turn."""
    totals = dict(result.totals)
    if game.current_hand.turn_by_turn:
        for team in game.teams:
            for seat in team:
                totals[seat.id] += result.provisional(team, game.current_hand) or 0
    return totals
