"""A game in sentences: what just happened, how it stands, and how it was won."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rummy.text import count_of, format_points, listed, name_with_score

from .model import NOBODY, Game, Hand
from .stakes import describe_payments, payments
from .standings import ScoreRow, Standings, standings
from .teams import (
    Team,
    has_left,
    has_won,
    highest,
    team_name,
    team_names,
    team_points,
    teams_in,
    totals_so_far,
)


def story(game: Game, result: Standings) -> str:
    """Returns one sentence on what just happened, for a game that is not over."""
    hand = game.current_hand
    counted = [row for row in result.rows if row.counted]
    if hand.entries and hand.everyone_still_playing:
        return _so_far(game, result)
    if hand.entries:
        done = len(hand.players) - len(hand.waiting)
        return f"Counting hand {hand.number}: {done} of {len(hand.players)} scores in."
    if not counted:
        return f"{game.seat[hand.dealer].name} deals hand {hand.number}."
    last = counted[-1]
    scorer, event = (
        _event_in_hand(game, last.hand) if last.hand else _event_between_hands(game, last)
    )
    return f"{event}{_lead(game, counted, scorer)}."


def _so_far(game: Game, result: Standings) -> str:
    totals = totals_so_far(game, result)
    playing = [team for team in game.teams if not has_left(team)]
    leaders = highest(playing, totals)
    best = totals[leaders[0][0].id]
    if len(leaders) > 1:
        return f"{team_names(leaders)} are tied at {format_points(best)} so far."
    return f"{_leads(leaders[0])} with {format_points(best)} so far."


def _event_in_hand(game: Game, hand: Hand) -> tuple[str, str]:
    """Returns who did the most notable thing in a hand, if anyone did, and the words for it."""
    points = {seat: score.points for seat, score in hand.scores.items()}
    if hand.out_seat:
        name = game.seat[hand.out_seat].name
        return name, f"{name} went out with {format_points(points[hand.out_seat])}"
    if hand.out_seat == NOBODY:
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


def _event_between_hands(game: Game, row: ScoreRow) -> tuple[str, str]:
    """Returns whose adjustment or bonus this row is, and the words for it."""
    name = team_name(game.seat[seat] for seat in row.points)
    points = sum(row.points.values())
    verb = "lost" if points < 0 else "was given"
    return name, f"{name} {verb} {count_of(abs(points), 'point')}"


def _lead(game: Game, counted: list[ScoreRow], scorer: str) -> str:
    """Returns the end of the story's sentence, which says what the last row did to the lead."""
    totals = counted[-1].totals
    teams = teams_in(game, counted)
    playing = [team for team in teams if not has_left(team)]
    if not playing or len(teams) < 2 or not any(row.hand for row in counted):
        return ""
    leaders = highest(playing, totals)
    best = totals[leaders[0][0].id]
    if len(leaders) > 1:
        level = team_names(leaders)
        subject = " and" if level == scorer else f", and {level}"
        return f"{subject} are tied at {format_points(best)}"

    leader = leaders[0]
    is_scorer = team_name(leader) == scorer
    subject = " and" if is_scorer else f", and {team_name(leader)}"
    leads = "lead" if len(leader) > 1 else "leads"
    if highest(teams, totals) != leaders:
        return f"{subject} {leads} those still playing"
    before = highest(teams_in(game, counted[:-1]), counted[-2].totals) if counted[:-1] else []
    if not any(row.hand for row in counted[:-1]) or len(before) > 1:
        return f"{subject} took the lead"
    if before != leaders:
        return f"{subject} took the lead from {team_names(before)}"
    margin = best - max(totals[team[0].id] for team in teams if team != leader)
    if is_scorer:
        return f" and {leads} by {margin}"
    return f", and {team_name(leader)} still {leads} by {margin}"


def _leads(team: Team) -> str:
    return f"{team_name(team)} lead" if len(team) > 1 else f"{team_name(team)} leads"


class Stage(NamedTuple):
    """The totals after a hand, with any adjustments that followed it."""

    hand: int  # This is the hand's number, or 0 before the first.
    totals: Mapping[int, int]


class Deficit(NamedTuple):
    points: int
    stage: Stage


class Win(NamedTuple):
    teams: list[Team]
    margin: str  # These words follow “Bob wins”, such as “by 36 points”.
    how: str
    deficit: Deficit | None  # This is the furthest that a sole winner was behind.


def stages(game: Game, result: Standings) -> list[Stage]:
    found = [Stage(0, dict.fromkeys(game.seat, 0))]
    for row in result.rows:
        if row.counted and row.hand:
            found.append(Stage(row.hand.number, row.totals))
        elif row.counted:
            found[-1] = Stage(found[-1].hand, row.totals)
    return found


def how_it_was_won(game: Game, result: Standings) -> Win | None:
    winners = [team for team in game.teams if has_won(team, result)]
    if not winners:
        return None
    total = result.totals[winners[0][0].id]
    if len(winners) > 1:
        hands = count_of(len(result.counted_hands), "hand")
        return Win(winners, f"with {format_points(total)} each", f"Tied after {hands}.", None)

    winner = winners[0]
    counted = [row for row in result.rows if row.counted]
    others = [team for team in game.teams if team != winner]
    played = teams_in(game, (row for row in counted if row.hand))
    rivals = highest([team for team in others if team in played] or others, result.totals)
    if not rivals:
        return Win(winners, f"with {format_points(total)}", "The other pair was removed.", None)
    margin = total - result.totals[rivals[0][0].id]
    if margin > 0:
        deficit = _deepest_deficit(game, result, winner)
        how = _how_the_lead_went(game, counted, winner, deficit)
        return Win(winners, f"by {count_of(margin, 'point')}", how, deficit)

    had = f"{team_names(rivals)} had {'more' if margin else 'as many'} points"
    last = result.counted_hands[-1]
    stayed = any(seat.present(last.position) for team in rivals for seat in team)
    if stayed and last.out_seat in result.winners and last.rules.finish != "highest":
        return Win(winners, "by going out", f"{had}, but did not go out.", None)
    return Win(winners, f"with {format_points(total)}", f"{had}, but had left.", None)


def _deepest_deficit(game: Game, result: Standings, winner: Team) -> Deficit | None:
    first_hands = {
        seat: hand.number for hand in result.counted_hands[::-1] for seat in hand.players
    }
    deepest = None
    for stage in stages(game, result):
        playing = [seat for seat, first in first_hands.items() if first <= stage.hand]
        if any(seat.id in playing for seat in winner):
            behind = max(stage.totals[seat] for seat in playing) - stage.totals[winner[0].id]
            if behind > (deepest.points if deepest else 0):
                deepest = Deficit(behind, stage)
    return deepest


def _how_the_lead_went(
    game: Game, counted: list[ScoreRow], winner: Team, deficit: Deficit | None
) -> str:
    """Returns a sentence on when the winner went ahead for good."""
    hands = [row for row in counted if row.hand]
    ahead_from = len(counted) - 1
    passed: list[Team] = []
    while counted[ahead_from] is not hands[0]:
        played = teams_in(game, (row for row in counted[:ahead_from] if row.hand))
        passed = highest(played, counted[ahead_from - 1].totals)
        if passed != [winner]:
            break
        ahead_from -= 1

    row = counted[ahead_from]
    if not row.hand:
        turning_point = "went ahead on an adjustment"
    elif len(hands) == 1:
        turning_point = "won it in a single hand"
    elif row is hands[0]:
        turning_point = "led from the first hand to the last"
    elif row is not hands[-1]:
        turning_point = f"led from hand {row.hand.number} on"
    elif winner in passed:
        turning_point = "broke the tie on the last hand"
    else:
        turning_point = f"passed {team_names(passed)} on the last hand"
    if deficit:
        return f"Came from {deficit.points} behind and {turning_point}."
    return f"{turning_point[0].upper()}{turning_point[1:]}."


def result_headline(game: Game, result: Standings) -> str:
    """How the game stands, in a few words."""
    if not result.winners:
        return "Ended early" if result.over else "No winner yet"
    teams = [team for team in game.teams if has_won(team, result)]
    if len(teams) > 1:
        return f"{team_names(teams)} share the win"
    names = listed(seat.name for seat in teams[0])
    return f"{names} wins" if len(teams[0]) == 1 else f"{names} win"


def change_of_winner(before: Game, after: Game) -> str:
    """Says how a change would alter who won a finished game. It is blank if it would not."""
    was, would_be = standings(before), standings(after)
    if not was.over or was.winners == would_be.winners:
        return ""
    old = listed(before.seat[seat].name for seat in was.winners) or "nobody"
    new = listed(after.seat[seat].name for seat in would_be.winners) or "nobody"
    return f"This game has ended, and {old} won it. With this change, {new} would have won."


def describe_progress(game: Game, result: Standings) -> str:
    """What is being played and how far it has come, as in “Polish Rummy · hand 1 of 2”."""
    rules = game.rules
    if result.over:
        progress = count_of(len(result.counted_hands), "hand")
    elif rules.hands is None:
        progress = f"first to {rules.target}"
    elif rules.hands == 1:
        progress = "one hand"
    else:
        progress = f"hand {min(game.current_hand.number, rules.hands)} of {rules.hands}"
    return progress if rules.preset == "standard" else f"{rules.variant.title} · {progress}"


def share_text(game: Game, result: Standings) -> str:
    hands = count_of(len(result.counted_hands), "hand")
    headline = result_headline(game, result) if result.over else "The score"
    lines = [f"{game.rules.variant.title}: {headline} after {hands}"]
    for team in result.by_place(game):
        place, total = result.places[team[0].id], result.totals[team[0].id]
        lines.append(
            f"{place}. {name_with_score(listed(seat.name for seat in team), format_points(total))}"
        )
    if owed := payments(game, result):
        lines.append(f"At {game.stake} a point:")
        lines += describe_payments(owed, {seat.id: seat.name for seat in game.seats})
    return "\n".join(lines)
