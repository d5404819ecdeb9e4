"""The wording of each answer to “from which hand?”, with what it would do to the scores."""

from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.reach import Reach
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import result_headline
from scorekeeper.rummy.text import format_points, listed


class ShownReach(NamedTuple):
    kind: str
    title: str
    # Each change is a name, the points now, and what they would be.
    totals: list[tuple[str, str, str]]
    so_far: list[tuple[str, str, str]]  # These are in the hand that is not counted yet.
    notes: list[str]
    result: str  # This is blank unless the game would end, go on, or have another winner.


def show_reach(game: Game, reach: Reach) -> ShownReach:
    totals, so_far = _changed_totals(game, reach.game), _changed_so_far(game, reach)
    result = _result(game, reach.game)
    notes = []
    if is_between_hands(game) and reach.kind == "this":
        notes.append("It is being played now, or is about to be dealt.")
    elif is_between_hands(game) and reach.kind == "next":
        notes.append(f"Hand {game.current_hand.number} keeps the old rules.")
    elif not (totals or so_far or result):
        notes.append("No score changes yet." if reach.unchanged else "No score changes.")
    if count := len(reach.unchanged):
        notes.append(f"{count} {'score' if count == 1 else 'scores'} will need checking.")
    if ending := _ends_soon(game, reach):
        notes.append(ending)
    return ShownReach(reach.kind, _title(game, reach), totals, so_far, notes, result)


def is_between_hands(game: Game) -> bool:
    """With nothing entered, “this hand” and “the next” could each mean the one on the table."""
    return not (game.current_hand.entries or standings(game).over)


def _ends_soon(before: Game, reach: Reach) -> str:
    rules, result = reach.game.rules, standings(reach.game)
    has_new_goal = rules.goal != before.rules.goal
    if result.over:
        return ""
    if rules.hands and (has_new_goal or rules.hands == reach.first.number):
        return f"Hand {rules.hands} will be the last."
    if rules.target and has_new_goal and max(result.totals.values()) >= rules.target:
        return "Someone has already reached the target, so one more hand can end the game."
    return ""


def _title(game: Game, reach: Reach) -> str:
    number = reach.first.number
    if reach.kind == "next" and standings(reach.game).over:
        return "Leave the hands as they are"
    if reach.kind in ("this", "next") and is_between_hands(game):
        return f"From hand {number}"
    return {
        "this": f"From this hand (hand {number})",
        "next": f"From the next hand (hand {number})",
        "last": f"From hand {number}, just scored",
        "every": "For every hand",
        "only": f"Score hand {number} again",
    }[reach.kind]


def _changed_totals(before: Game, after: Game) -> list[tuple[str, str, str]]:
    was, now = standings(before).totals, standings(after).totals
    return [
        (
            listed(seat.name for seat in team),
            format_points(was[seat_id]),
            format_points(now[seat_id]),
        )
        for team in before.teams
        if was[seat_id := team[0].id] != now[seat_id]
    ]


def _changed_so_far(game: Game, reach: Reach) -> list[tuple[str, str, str]]:
    hand = reach.first if reach.kind == "only" and not reach.first.complete else game.current_hand
    after = reach.game.find_hand(hand.id) or hand
    return [
        (game.seat[seat].name, format_points(was.points), format_points(after.scores[seat].points))
        for seat, was in hand.scores.items()
        if was.points != after.scores[seat].points
    ]


def _result(before: Game, after: Game) -> str:
    was, now = standings(before), standings(after)
    if was.over and not now.over:
        return "The game goes on, with no winner yet."
    counted = len(now.counted_hands)
    if not now.over or (
        was.over and was.winners == now.winners and counted == len(was.counted_hands)
    ):
        return ""
    dropped = any(row.hand and row.points and row.after_win for row in now.rows)
    ending = f"{result_headline(after, now)} after hand {counted}."
    return f"{ending} Later hands do not count." if dropped else ending
