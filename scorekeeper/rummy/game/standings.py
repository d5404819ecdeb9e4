"""One game's running totals, winner and places, worked out by replaying its hands."""

from collections import Counter, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rummy.rules import Rules

from .model import NOBODY, Adjustment, Game, Hand, Seat

LEAD_BONUS = "Bonus for the lead"


class ScoreRow(NamedTuple):
    """One row of the score sheet: a hand, an adjustment, or the leader's bonus.

    `points` and `totals` are keyed by seat id.
    """

    hand: Hand | None
    adjustment: Adjustment | None
    points: Mapping[int, int]
    totals: Mapping[int, int]
    counted: bool
    after_win: bool

    @property
    def is_bonus(self) -> bool:
        return self.hand is None and self.adjustment is None

    @property
    def note(self) -> str:
        """The label of an adjustment or a bonus. A hand has none."""
        if self.adjustment:
            return self.adjustment.note
        return LEAD_BONUS if self.is_bonus else ""


@dataclass(frozen=True)
class Standings:
    rows: list[ScoreRow]
    totals: dict[int, int]  # The key is a seat's id. Partners both have their pair's total.
    winners: list[int]
    places: dict[int, int]
    over: bool
    ask_who_went_out: Hand | None  # The points or the win depend on who went out of this hand.
    tied: bool  # The leaders are level, at or above the target.
    seats_played: Collection[int]  # These seats were in a counted hand. No others can win.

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
    """Replays a game's hands and adjustments, and returns its score sheet, totals and winner.

    >>> from datetime import UTC, datetime
    >>> from scorekeeper.rummy.game.model import seat_players
    >>> from scorekeeper.rummy.scoring import Entry
    >>> game = Game(1, datetime.now(UTC), Rules(), seat_players({1: "Ann", 2: "Bob"}))
    >>> hand = game.next_hand.with_entries({1: Entry(net=510), 2: Entry(net=-20)})
    >>> result = standings(game.with_hands([hand]))
    >>> result.totals, result.winners
    ({1: 510, 2: -20}, [1])
    """
    replay = _Replay(game)
    hands = (*game.hands, game.next_hand)
    replay.adjust_before(hands[0])
    for hand, following in pairwise(hands):
        replay.adjust_for_next_game(before=hand)
        replay.play(hand, following)
    if game.ended_early and not replay.winners:
        replay.winners = replay.leaders(game.next_hand)
    replay.adjust_for_next_game(before=None)
    over = bool(replay.winners) or game.ended_early
    return Standings(
        rows=replay.rows,
        totals=replay.totals,
        winners=replay.winners,
        places=replay.places(),
        over=over,
        ask_who_went_out=replay.question,
        tied=not over and replay.tied_at_target(),
        seats_played=replay.seats_played,
    )


class _Replay:
    """Builds the score sheet row by row, as someone with a pencil would."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rows: list[ScoreRow] = []
        self.totals = dict.fromkeys(game.seat, 0)
        self.winners: list[int] = []
        self.seats_played: set[int] = set()
        self.question: Hand | None = None
        # After an unfinished hand or an open question, no hand ends the game.
        self._undecided = False
        self._team_totals: Counter[int] = Counter()
        own = (adjustment for adjustment in game.adjustments if not adjustment.for_next_game)
        self._adjustments = deque(sorted(own, key=lambda each: (each.after, each.id)))
        self._for_next_game = deque(each for each in game.adjustments if each.for_next_game)

    def play(self, hand: Hand, following: Hand) -> None:
        """Write a hand and the adjustments after it, and see whether it ends the game."""
        self._write({seat: score.points for seat, score in hand.scores.items()}, hand=hand)
        ends_game = not self.winners and self._is_decided(hand) and self._winners(hand)
        # Only a hand ends a game, but a penalty agreed right after it can change who won.
        self.adjust_before(following)
        if ends_game and self._is_decided(hand):
            winners = self._winners(hand)
            if hand.rules.lead_bonus and self._one_team(winners):
                self._write({winners[0]: hand.rules.lead_bonus})
            self.winners = winners

    def adjust_before(self, hand: Hand) -> None:
        while self._adjustments and self._adjustments[0].after < hand.position:
            adjustment = self._adjustments.popleft()
            self._write({adjustment.seat: adjustment.points}, adjustment=adjustment)

    def adjust_for_next_game(self, before: Hand | None) -> None:
        """These come after any win, so they count only if the game goes on after all."""
        while self._for_next_game:
            first = self._for_next_game[0]
            if before and not (first.entered and before.was_entered_after(first.entered)):
                return
            self._write({first.seat: first.points}, adjustment=self._for_next_game.popleft())

    def _write(
        self,
        points: Mapping[int, int],
        hand: Hand | None = None,
        adjustment: Adjustment | None = None,
    ) -> None:
        after_win = bool(self.winners)
        counted = not after_win and (hand is None or hand.complete)
        if counted:
            for seat, gained in points.items():
                self._team_totals[self.game.seat[seat].team_id] += gained
            self.totals = {seat.id: self._team_totals[seat.team_id] for seat in self.game.seats}
            if hand:
                self.seats_played.update(hand.players)
        self.rows.append(ScoreRow(hand, adjustment, points, self.totals, counted, after_win))

    def _is_decided(self, hand: Hand) -> bool:
        """Whether this hand and all before it are fully known.

        It notes the first that needs a question.
        """
        if not hand.complete:
            self._undecided = True
        elif hand.out_seat is None and (_points_hang_on_out(hand) or self._win_hangs_on_out(hand)):
            self._undecided = True
            self.question = self.question or hand
        return not self._undecided

    def _win_hangs_on_out(self, hand: Hand) -> bool:
        otherwise = self._winners(hand, NOBODY)
        return any(self._winners(hand, seat) != otherwise for seat in hand.could_be_out)

    def _winners(self, hand: Hand, out: int | None = None) -> list[int]:
        """Returns who wins with this hand, provided that it meets every later target too."""
        out = out or hand.out_seat
        winners = self._winners_under(hand.rules, hand, out)
        if not winners:
            return []
        since = {self.game.rules, *(later.rules for later in self.game.hands[hand.number :])}
        return winners if all(self._winners_under(rules, hand, out) for rules in since) else []

    def _winners_under(self, rules: Rules, hand: Hand, out: int | None) -> list[int]:
        if rules.target is None:
            return self.leaders(hand) if hand.number >= (rules.hands or 0) else []
        if max(self.totals.values()) < rules.target:
            return []
        if rules.finish != "highest" and out and self.totals[out] >= rules.target:
            return self._players_on({self.game.seat[out].team_id})
        if rules.finish == "must-go-out":
            return []
        leaders = self.leaders(hand)
        return leaders if self._one_team(leaders) and self._reached(leaders, rules) else []

    def leaders(self, hand: Hand) -> list[int]:
        """Who has the highest total. Someone who has left cannot win, unless a partner plays on."""
        teams = {seat.team_id for seat in self.game.seats if seat.present(hand.position)}
        teams &= {self.game.seat[seat].team_id for seat in self.seats_played}
        best = max((self._team_totals[team] for team in teams), default=0)
        return self._players_on({team for team in teams if self._team_totals[team] == best})

    def tied_at_target(self) -> bool:
        rules, leaders = self.game.rules, self.leaders(self.game.next_hand)
        if rules.finish == "must-go-out" or not leaders:
            return False
        return self._reached(leaders, rules) and not self._one_team(leaders)

    def places(self) -> dict[int, int]:
        won = {self.game.seat[winner].team_id for winner in self.winners}
        rank = {
            seat.team_id: (seat.team_id in won, self.totals[seat.id]) for seat in self.game.seats
        }
        return {
            seat.id: 1 + sum(other > rank[seat.team_id] for other in rank.values())
            for seat in self.game.seats
        }

    def _players_on(self, teams: Collection[int]) -> list[int]:
        return [s.id for s in self.game.seats if s.team_id in teams and s.id in self.seats_played]

    def _one_team(self, seats: list[int]) -> bool:
        return len({self.game.seat[seat].team_id for seat in seats}) == 1

    def _reached(self, leaders: list[int], rules: Rules) -> bool:
        return rules.target is not None and self.totals[leaders[0]] >= rules.target


def _points_hang_on_out(hand: Hand) -> bool:
    """Whether anyone's points depend on who went out. A net score stays as it was typed."""
    if hand.rules.out_bonus and any(hand.entries[seat].net is None for seat in hand.could_be_out):
        return True
    if hand.rules.nobody_out == "forgive" and not hand.seem_out:
        return any(score.held_points for score in hand.scores.values())
    return False
