"""A game, with its seats, hands and adjustments, as frozen values.

Seats and hands have ids, which never change, and numbers, which are what users see and can change.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, Score, score

MAX_HANDS = 500
MAX_ADJUSTMENTS = 500
MAX_SEATS = 16  # Eight can play at once, but those who leave keep their column.
NOBODY = 0  # This stands in for a seat's id when nobody went out.


class Seat(NamedTuple):
    """One person's part in one game. `person` is their id at the table, in every game."""

    id: int
    number: int
    person: int
    name: str
    pair: int | None = None
    left_before: int | None = None  # This is the id of the first hand after they left.
    sits_out: tuple[int, ...] = ()  # These are the ids of the hands they skip, past or future.

    @property
    def team_id(self) -> int:
        """The id that this seat shares with any partner. Seats on one team share a total."""
        return self.pair or self.id

    def present(self, hand_id: int) -> bool:
        return self.left_before is None or hand_id < self.left_before

    def plays(self, hand_id: int) -> bool:
        return self.present(hand_id) and hand_id not in self.sits_out


def seat_players(people: Mapping[int, str], partners: bool = False) -> tuple[Seat, ...]:
    """Seats for these people, clockwise, with partners opposite each other."""
    if partners and (len(people) < 4 or len(people) % 2):
        raise InputError("Partners need 4, 6 or 8 players.", "partners")
    return tuple(
        Seat(at + 1, at + 1, person, name, at % (len(people) // 2) + 1 if partners else None)
        for at, (person, name) in enumerate(people.items())
    )


class Finding(NamedTuple):
    """A warning from the audit, with the seats whose entries to check and the ruling behind it."""

    text: str
    seats: tuple[int, ...]
    ruling: str


class Adjustment(NamedTuple):
    """Points given or taken away between hands, such as a penalty."""

    id: int
    seat: int
    after: int  # This is the id of the hand that it follows, or 0 before the first.
    points: int
    note: str
    entered: datetime | None = None  # This is None for a starting total, or if it is not known.
    for_next_game: bool = False  # It was made here by a phone that had missed the winning hand.


@dataclass(frozen=True)
class Hand:
    """One deal of the cards. `dealer`, `players` and the keys of `entries` are seats' ids."""

    id: int
    number: int
    rules: Rules
    dealer: int
    players: tuple[int, ...]
    entries: Mapping[int, Entry] = field(default_factory=dict)
    said_out: int | None = None  # This is the table's answer to who went out, if it was asked.
    findings: tuple[Finding, ...] = ()
    dismissed: bool = False
    is_no_repeat: bool = False  # It equals the hand before, but the table says that it is another.
    # A hand that was saved late goes on the score sheet before the hand with this id.
    goes_before: int | None = None
    entered: datetime | None = None  # This is when its first entry was made, if that is known.
    revisions: Mapping[int, int] = field(default_factory=dict, compare=False)
    # Someone has saved melds with more still to come, even if they have finished since.
    began_turn_by_turn: bool = field(default=False, compare=False)

    @property
    def position(self) -> int:
        """The id to use when asking what came before this hand, or who had left by then."""
        return self.goes_before or self.id

    @cached_property
    def dealt_rules(self) -> Rules:
        """The hand's rules, with the decks and the deal for its players."""
        return self.rules.for_players(len(self.players))

    @cached_property
    def waiting(self) -> list[int]:
        """The seats that have no entry yet, or are still playing."""
        return [s for s in self.players if s not in self.entries or self.entries[s].playing]

    @property
    def complete(self) -> bool:
        return not self.waiting

    @property
    def everyone_still_playing(self) -> bool:
        """Whether the hand is being scored turn by turn, and nobody has finished yet."""
        if self.entries:
            return all(entry.playing for entry in self.entries.values())
        return self.rules.variant.always_turn_by_turn

    @property
    def turn_by_turn(self) -> bool:
        """Whether it is being scored turn by turn. That lasts until everyone has finished."""
        begun = self.began_turn_by_turn or any(entry.playing for entry in self.entries.values())
        return not self.complete and (begun or self.rules.variant.always_turn_by_turn)

    @cached_property
    def seem_out(self) -> list[int]:
        """The seats whose entries show that they went out.

        If there are several, someone slipped.
        """
        return [seat for seat in sorted(self.entries) if self.entries[seat].went_out(self.rules)]

    @property
    def could_be_out(self) -> list[int]:
        unknown = [s for s in sorted(self.entries) if self.entries[s].empty_handed is not False]
        return self.seem_out or unknown

    @cached_property
    def out_seat(self) -> int | None:
        """The id of the seat that went out, or NOBODY, or None while that is unknown."""
        if len(self.seem_out) == 1:
            return self.seem_out[0]
        if not self.complete:
            return None
        if not self.could_be_out:
            return NOBODY
        return self.said_out if self.said_out in (NOBODY, *self.could_be_out) else None

    @property
    def nobody_out(self) -> bool:
        return self.out_seat == NOBODY

    @cached_property
    def scores(self) -> dict[int, Score]:
        return {
            seat: score(entry, self.rules, seat == self.out_seat, self.nobody_out)
            for seat, entry in self.entries.items()
        }

    def with_entries(self, entries: Mapping[int, Entry]) -> "Hand":
        return replace(self, entries={**self.entries, **entries})

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return () if self.dismissed else self.findings

    def was_entered_after(self, moment: datetime) -> bool:
        return bool(self.entries and self.entered and self.entered > moment)


def _order_on_sheet(hand: Hand) -> tuple[int, bool, datetime, int]:
    entered = hand.entered or datetime.min.replace(tzinfo=UTC)
    return hand.position, not hand.goes_before, entered, hand.id


@dataclass(frozen=True)
class Game:
    number: int
    started: datetime
    rules: Rules  # These are for hands still to come. Each hand has its own.
    seats: tuple[Seat, ...]  # They are in clockwise order.
    hands: tuple[Hand, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    hands_dealt: int = 0  # This counts deleted hands too, so that no id is used twice.
    dealer: int = 1  # The table chose this seat to deal the hand whose id is `dealer_from`.
    dealer_from: int = 1
    ended_early: bool = False
    stake: Decimal | None = None  # This is the money owed for each point.
    note: str = ""
    played: datetime | None = None  # This is when its latest hand was begun, if that is known.
    # These two are for the record book. Saving goes by the times above, which they leave alone.
    undated: bool = False  # Nobody knows its date. For a sheet, `started` is when it was imported.
    given_date: date | None = None  # The table has said that it was played on this date.
    # The table has said that whatever was entered up to this time is in the right game.
    settled: datetime | None = None
    last_removed_seat: int = 0  # Remembering the highest removed id keeps it from being used again.

    @cached_property
    def seat(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.seats}

    @cached_property
    def teams(self) -> list[list[Seat]]:
        """Each player alone, or each pair."""
        teams: dict[int, list[Seat]] = {}
        for seat in self.seats:
            teams.setdefault(seat.team_id, []).append(seat)
        return list(teams.values())

    @property
    def partners(self) -> bool:
        return any(seat.pair for seat in self.seats)

    @property
    def still_here(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.left_before is None]

    def seats_in(self, hand: Hand) -> list[Seat]:
        return [seat for seat in self.seats if seat.id in hand.players]

    def find_hand(self, hand_id: int) -> Hand | None:
        return next((h for h in (*self.hands, self.next_hand) if h.id == hand_id), None)

    @cached_property
    def current_hand(self) -> Hand:
        """The hand on the table: the last one until it is complete, then the next."""
        return self.hands[-1] if self.hands and not self.hands[-1].complete else self.next_hand

    @property
    def first_blank_hand(self) -> Hand:
        """The first hand with nothing entered. New rules and new players apply from this one."""
        return self.next_hand if self.current_hand.entries else self.current_hand

    @cached_property
    def next_hand(self) -> Hand:
        """The hand that the next entry would begin."""
        hand_id = self.hands_dealt + 1
        players = self.players_for(hand_id)
        if self.hands and self.hands[-1].id >= self.dealer_from:
            dealer = self.left_of(self.hands[-1].dealer, players)
        else:
            dealer = self.dealer if self.dealer in players else self.left_of(self.dealer, players)
        return Hand(hand_id, len(self.hands) + 1, self.rules, dealer, players)

    def players_for(self, hand_id: int) -> tuple[int, ...]:
        """Who would be dealt into a hand that is still to come."""
        return tuple(sorted(seat.id for seat in self.seats if seat.plays(hand_id)))

    def hand_number(self, hand_id: int) -> int | None:
        """Returns the number of a past or future hand, or None if it was deleted."""
        if hand_id > self.hands_dealt:
            return len(self.hands) + hand_id - self.hands_dealt
        hand = self.find_hand(hand_id)
        return hand.number if hand else None

    def with_hands(self, hands: Iterable[Hand]) -> "Game":
        """The game with just these hands, numbered in the order that they were played."""
        in_order = sorted(hands, key=_order_on_sheet)
        numbered = (replace(hand, number=number) for number, hand in enumerate(in_order, 1))
        return replace(self, hands=tuple(numbered))

    def late_hand(self, following: Hand, entered: datetime) -> Hand:
        """Returns a blank hand that goes just before this one, with the same players."""
        # Late hands in one gap are ordered by time, so the time must lie between its neighbours'.
        for other in self.hands[: following.number]:
            if other.goes_before == following.position and other.entered:
                is_after = other is not following
                just_before = other.entered - timedelta(microseconds=1)
                entered = max(entered, other.entered) if is_after else min(entered, just_before)
        late = replace(self.next_hand, players=following.players, dealer=following.dealer)
        late = replace(late, goes_before=following.position, entered=entered)
        return self.with_saved_hand(late).find_hand(late.id) or late

    def with_hand(self, changed: Hand) -> "Game":
        hands = (changed if hand.id == changed.id else hand for hand in self.hands)
        return replace(self, hands=tuple(hands))

    def with_saved_hand(self, hand: Hand) -> "Game":
        """The game with this hand, in place of any that has its id."""
        game = self.with_hands([*(other for other in self.hands if other.id != hand.id), hand])
        return replace(game, hands_dealt=max(self.hands_dealt, hand.id))

    def with_adjustment(
        self, seat: int, points: int, note: str, entered: datetime | None = None
    ) -> "Game":
        self.check_room_for_adjustment()
        new_id = max((adjustment.id for adjustment in self.adjustments), default=0) + 1
        # One that was moved here from another game goes before the hands that came after it.
        since = (
            hand.position for hand in self.hands if entered and hand.was_entered_after(entered)
        )
        after = min(since, default=self.hands_dealt + 1) - 1
        adjustment = Adjustment(new_id, seat, after, points, note, entered)
        return replace(self, adjustments=(*self.adjustments, adjustment))

    def check_room_for_hand(self) -> None:
        if len(self.hands) >= MAX_HANDS:
            raise InputError(f"A game can have {MAX_HANDS} hands. Start a new game to play on.")

    def check_room_for_adjustment(self) -> None:
        if len(self.adjustments) >= MAX_ADJUSTMENTS:
            raise InputError(f"A game can have {MAX_ADJUSTMENTS} adjustments.")

    def rematch_seats(self) -> list[Seat]:
        """Those still here, clockwise, with any partners opposite each other again."""
        if not self.partners:
            return self.still_here
        pairs = [[seat for seat in team if seat in self.still_here] for team in self.teams]
        if any(len(pair) not in (0, 2) for pair in pairs):
            raise InputError("A pair is missing a partner. Start a new game to choose new ones.")
        return [pair[at] for at in (0, 1) for pair in pairs if pair]

    def left_of(self, seat_id: int, players: Collection[int]) -> int:
        """Returns the next of `players` clockwise from a seat."""
        at = self.seats.index(self.seat[seat_id]) + 1
        return next(s.id for s in self.seats[at:] + self.seats[:at] if s.id in players)
