"""Running totals, the winner and everyone's place, replayed from a game's record."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .game import Adjustment, Game, Hand, Seat
from .rules import Rules


class Row(NamedTuple):
    """A line of the score sheet: a hand or an adjustment. Figures are by seat id."""

    hand: Hand | None
    adjustment: Adjustment | None
    points: Mapping[int, int]
    totals: Mapping[int, int]
    counted: bool
    after_win: bool


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    totals: dict[int, int]  # by seat id; partners both have their pair's
    winners: list[int]
    places: dict[int, int]
    over: bool
    ask_who_went_out: Hand | None  # points or the win depend on it
    tied: bool  # for the lead, at or above the target

    @property
    def counted_hands(self) -> list[Hand]:
        return [row.hand for row in self.rows if row.hand and row.counted]

    def by_place(self, game: Game) -> list[list[Seat]]:
        return sorted(game.teams, key=lambda team: self.places[team[0].id])

    def provisional(self, team: list[Seat], hand: Hand) -> int | None:
        """A team's points so far in the hand on the table."""
        points = [hand.scores[seat.id].points for seat in team if seat.id in hand.scores]
        return sum(points) if points and not self.over else None


def standings(game: Game) -> Standings:
    sheet = _Sheet(game)
    sheet.adjust_before(game.hands[0].id if game.hands else game.next_hand.id)
    undecided = False  # after an unfinished hand, no later one can end the game
    question = None
    played = 0
    for at, hand in enumerate(game.hands):
        later = game.hands[at + 1] if at + 1 < len(game.hands) else game.next_hand
        sheet.write(hand, None, {seat: score.points for seat, score in hand.scores.items()})
        won = False
        if not sheet.winners:
            played += hand.complete
            if hand.complete and _must_ask(hand, sheet):
                question = question or hand
            undecided = undecided or not hand.complete or question is not None
            won = not undecided and bool(_winners(game, hand, sheet))
        # Only a hand ends a game, but a penalty agreed right after it can change who won.
        sheet.adjust_before(later.id)
        if won:
            sheet.winners = _winners(game, hand, sheet)
    if game.ended_early and played and not sheet.winners:
        sheet.winners = sheet.leaders(game.next_hand)
    over = bool(sheet.winners) or game.ended_early
    leaders = sheet.leaders(game.next_hand)
    reached = game.rules.target is not None and sheet.totals[leaders[0]] >= game.rules.target
    tied = reached and not over and len({game.seat[leader].team for leader in leaders}) > 1
    return Standings(sheet.rows, sheet.totals, sheet.winners, sheet.places(), over, question, tied)


class _Sheet:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.rows: list[Row] = []
        self.totals = dict.fromkeys(game.seat, 0)
        self.winners: list[int] = []
        self._teams: Counter[int] = Counter()  # has only the teams that have scored
        self._adjustments = deque(sorted(game.adjustments, key=lambda a: (a.after, a.id)))

    def write(
        self, hand: Hand | None, adjustment: Adjustment | None, points: Mapping[int, int]
    ) -> None:
        counted = not self.winners and (hand is None or hand.complete)
        if counted:
            for seat, gained in points.items():
                self._teams[self.game.seat[seat].team] += gained
            self.totals = {seat.id: self._teams[seat.team] for seat in self.game.seats}
        self.rows.append(Row(hand, adjustment, points, self.totals, counted, bool(self.winners)))

    def adjust_before(self, hand_id: int) -> None:
        while self._adjustments and self._adjustments[0].after < hand_id:
            adjustment = self._adjustments.popleft()
            self.write(None, adjustment, {adjustment.seat: adjustment.points})

    def leaders(self, hand: Hand) -> list[int]:
        """Who has the highest total. Someone who has left cannot win, unless a partner plays on."""
        teams = {seat.team for seat in self.game.seats if seat.present(hand.id)}
        teams = teams & self._teams.keys() or teams  # nor can a latecomer who has yet to play
        best = max(self._teams[team] for team in teams)
        return self.seats_on(team for team in teams if self._teams[team] == best)

    def seats_on(self, teams: Iterable[int]) -> list[int]:
        chosen = set(teams)
        return [seat.id for seat in self.game.seats if seat.team in chosen]

    def places(self) -> dict[int, int]:
        rank = {seat: (seat in self.winners, total) for seat, total in self.totals.items()}
        teams = [rank[team[0].id] for team in self.game.teams]
        return {seat: 1 + sum(other > mine for other in teams) for seat, mine in rank.items()}


def _must_ask(hand: Hand, sheet: _Sheet) -> bool:
    if hand.went_out is not None:
        return False
    rules = hand.rules
    if rules.out_bonus and any(hand.entries[seat].net is None for seat in hand.could_be_out):
        return True
    if rules.finish != "went-out":
        return False
    otherwise = _winners(sheet.game, hand, sheet)
    return any(_winners(sheet.game, hand, sheet, out) != otherwise for out in hand.could_be_out)


def _winners(game: Game, hand: Hand, sheet: _Sheet, out: int | None = None) -> list[int]:
    """Who wins with this hand. A target raised since then keeps the game going."""
    out = out or hand.went_out
    winners = _winners_under(hand.rules, hand, sheet, out)
    if not winners:
        return []
    since = {game.rules, *(later.rules for later in game.hands[hand.number :])}
    return winners if all(_winners_under(rules, hand, sheet, out) for rules in since) else []


def _winners_under(rules: Rules, hand: Hand, sheet: _Sheet, out: int | None) -> list[int]:
    if rules.target is None:
        return sheet.leaders(hand) if hand.number >= (rules.hands or 0) else []
    if max(sheet.totals.values()) < rules.target:
        return []
    seat = sheet.game.seat
    if rules.finish == "went-out" and out and sheet.totals[out] >= rules.target:
        return sheet.seats_on([seat[out].team])
    leaders = sheet.leaders(hand)
    alone = len({seat[leader].team for leader in leaders}) == 1
    return leaders if alone and sheet.totals[leaders[0]] >= rules.target else []
