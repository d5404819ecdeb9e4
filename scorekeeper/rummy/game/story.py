"""What has just happened in a game, in one sentence that the sheet bears out."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.rummy.text import count_of, format_points, listed

from .model import NOBODY, Game, Hand, Seat
from .standings import Row, Standings

Team = list[Seat]


def team_name(team: Iterable[Seat]) -> str:
    """A pair is joined by &, so that “Ann & Cy and Bob & Dee” reads as two pairs."""
    return " & ".join(seat.name for seat in team)


def team_names(teams: Iterable[Team]) -> str:
    return listed(map(team_name, teams))


def team_points(team: Team, points: Mapping[int, int]) -> int | None:
    """A team's share of a line on the sheet. None if it has no part in that line."""
    shares = [points[seat.id] for seat in team if seat.id in points]
    return sum(shares) if shares else None


def highest(teams: Sequence[Team], totals: Mapping[int, int]) -> list[Team]:
    best = max((totals[team[0].id] for team in teams), default=0)
    return [team for team in teams if totals[team[0].id] == best]


def teams_in(game: Game, rows: Iterable[Row]) -> list[Team]:
    """A latecomer's 0 neither leads nor trails until they have a line on the sheet."""
    seats = {seat for row in rows for seat in row.points}
    return [team for team in game.teams if any(seat.id in seats for seat in team)]


def has_left(team: Team) -> bool:
    return all(seat.left_before is not None for seat in team)


def has_won(team: Team, result: Standings) -> bool:
    """A partner who sat out every hand is not among the winners, but the pair still is."""
    return any(seat.id in result.winners for seat in team)


def places_after(game: Game, result: Standings, row: Row) -> list[tuple[int, Team]]:
    """Each team's place once this line was written, best first. A winner is always first."""
    written = result.rows[: result.rows.index(row) + 1]
    final = not any(later.counted for later in result.rows[len(written) :])
    teams = teams_in(game, written)
    ranks = [(final and has_won(t, result), row.totals[t[0].id]) for t in teams]
    places = [1 + sum(other > rank for other in ranks) for rank in ranks]
    return sorted(zip(places, teams, strict=True), key=lambda placed: placed[0])


def totals_so_far(game: Game, result: Standings) -> dict[int, int]:
    """The totals, with the melds of a hand that is being scored turn by turn."""
    totals = dict(result.totals)
    if game.current_hand.by_turns:
        for team in game.teams:
            for seat in team:
                totals[seat.id] += result.provisional(team, game.current_hand) or 0
    return totals


def story(game: Game, result: Standings) -> str:
    """For a game that is not over."""
    hand = game.current_hand
    counted = [row for row in result.rows if row.counted]
    if hand.entries and hand.in_play:
        return _so_far(game, result)
    if hand.entries:
        done = len(hand.players) - len(hand.waiting)
        return f"Counting hand {hand.number}: {done} of {len(hand.players)} scores in."
    if not counted:
        return f"{game.seat[hand.dealer].name} deals hand {hand.number}."
    last = counted[-1]
    doer, deed = _deed_in_hand(game, last.hand) if last.hand else _deed_between_hands(game, last)
    return f"{deed}{_lead(game, counted, doer)}."


def _so_far(game: Game, result: Standings) -> str:
    totals = totals_so_far(game, result)
    playing = [team for team in game.teams if not has_left(team)]
    leaders = highest(playing, totals)
    best = totals[leaders[0][0].id]
    if len(leaders) > 1:
        return f"{team_names(leaders)} are level on {format_points(best)} so far."
    return f"{_leads(leaders[0])} with {format_points(best)} so far."


def _deed_in_hand(game: Game, hand: Hand) -> tuple[str, str]:
    """Who did the most telling thing, if anybody did, and what it was."""
    points = {seat: score.points for seat, score in hand.scores.items()}
    if hand.went_out:
        name = game.seat[hand.went_out].name
        return name, f"{name} went out with {format_points(points[hand.went_out])}"
    if hand.went_out == NOBODY:
        return "", "Nobody went out"
    played = [team for team in game.teams if team_points(team, points) is not None]
    gains = {team[0].id: team_points(team, points) or 0 for team in played}
    best = highest(played, gains)
    most = max(gains.values())
    if most <= 0:
        return "", "No total went up"
    if len(best) > 1:
        return team_names(best), f"{team_names(best)} scored {most} each"
    return team_name(best[0]), f"{team_name(best[0])} scored {most}"


def _deed_between_hands(game: Game, row: Row) -> tuple[str, str]:
    """An adjustment, or the leader's bonus."""
    name = team_name(game.seat[seat] for seat in row.points)
    points = sum(row.points.values())
    verb = "lost" if points < 0 else "was given"
    return name, f"{name} {verb} {count_of(abs(points), 'point')}"


def _lead(game: Game, counted: list[Row], doer: str) -> str:
    """The rest of the sentence: what the last line did to the lead."""
    totals = counted[-1].totals
    teams = teams_in(game, counted)
    playing = [team for team in teams if not has_left(team)]
    if not playing or len(teams) < 2 or not any(row.hand for row in counted):
        return ""
    leaders = highest(playing, totals)
    best = totals[leaders[0][0].id]
    if len(leaders) > 1:
        level = team_names(leaders)
        subject = " and" if level == doer else f", and {level}"
        return f"{subject} are level on {format_points(best)}"

    leader = leaders[0]
    is_doer = team_name(leader) == doer
    subject = " and" if is_doer else f", and {team_name(leader)}"
    leads = "lead" if len(leader) > 1 else "leads"
    if highest(teams, totals) != leaders:
        return f"{subject} {leads} those still playing"
    before = highest(teams_in(game, counted[:-1]), counted[-2].totals) if counted[:-1] else []
    if not any(row.hand for row in counted[:-1]) or len(before) > 1:
        return f"{subject} took the lead"
    if before != leaders:
        return f"{subject} took the lead from {team_names(before)}"
    margin = best - max(totals[team[0].id] for team in teams if team != leader)
    if is_doer:
        return f" and {leads} by {margin}"
    return f", and {team_name(leader)} still {leads} by {margin}"


def _leads(team: Team) -> str:
    return f"{team_name(team)} lead" if len(team) > 1 else f"{team_name(team)} leads"
