"""Reading a sent entry for one hand, and comparing it with what is saved there."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Pile, cards_in
from scorekeeper.rummy.entry.fields import read_final_entry, with_saved_side
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Hand, Seat
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score_alone

from .changes import SaveEntry


class ReadEntry(NamedTuple):
    sent: SaveEntry
    seat: Seat | None  # This is None if its player has no seat in the game.
    entry: Entry | None
    error: InputError | None = None

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else self.sent.player.name

    def is_saved_in(self, hand: Hand) -> bool:
        saved = hand.entries.get(self.seat.id) if self.seat else None
        return bool(self.entry and saved and agree(self.entry, saved, hand.rules))

    def is_awaited_in(self, hand: Hand) -> bool:
        return bool(self.seat and self.seat.id in hand.players and self.seat.id not in hand.entries)


def read_for(hand: Hand, seat: Seat | None, sent: SaveEntry) -> ReadEntry:
    saved = hand.entries.get(seat.id) if seat else None
    try:
        fields = sent.fields
        if sent.keeps_blank_side:
            fields = dict(with_saved_side(fields, saved, sent.player.name))
        return ReadEntry(sent, seat, read_final_entry(fields, hand.dealt_rules, saved))
    except InputError as error:
        return ReadEntry(sent, seat, None, error)


def agree(one: Entry, other: Entry, rules: Rules) -> bool:
    """Whether two entries tell of the same hand, though one may be tapped and one added up."""
    if one.playing != other.playing or {one.empty_handed, other.empty_handed} == {True, False}:
        return False
    first, second = score_alone(one, rules), score_alone(other, rules)
    if not (one.cards and other.cards):
        # A sum may be the whole score, so its sides count only where held points can be forgiven.
        same_held = (first.held_points or 0) == (second.held_points or 0)
        return first.points == second.points and (same_held or rules.nobody_out != "forgive")
    return (
        (first.melded_points, first.held_points) == (second.melded_points, second.held_points)
        and _could_be_same(one.melded, other.melded)
        and _could_be_same(one.held, other.held)
    )


def _could_be_same(one: Pile, other: Pile) -> bool:
    first, second = (sorted(card.rank for card in cards_in(pile)) for pile in (one, other))
    return not first or not second or first == second
