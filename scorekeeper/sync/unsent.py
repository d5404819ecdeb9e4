"""A hand that a phone sends, perhaps long after it was entered, and the questions it can raise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.rummy.cards import Pile, cards_in
from scorekeeper.rummy.entry.fields import FIELDS, read_final_entry, with_saved_side
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score_alone


class UnsentEntry(NamedTuple):
    seat: int  # an id
    name: str
    revision: int  # of the saved entry that the phone knew
    fields: Mapping[str, str]
    rules: Rules | None = None  # those that the phone knew

    @property
    def typed(self) -> str:
        filled = [name for name in FIELDS if self.fields.get(name, "").strip()]
        return "; ".join(f"{name.replace('_', ' ')}: {self.fields[name]}" for name in filled)

    def read(self, rules: Rules, saved: Entry | None) -> Entry:
        fields = self.fields
        # An unsent row of totals, as scripts/sync/migration.js makes, has no card fields. As on the
        # totals form, a side that it leaves blank stays as it was saved.
        if "melded" not in fields and "held" not in fields:
            fields = with_saved_side(fields, saved, self.name)
        return read_final_entry(fields, rules, saved)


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


class UnsentHand(NamedTuple):
    game: int
    id: int
    number: int
    entries: Sequence[UnsentEntry]
    in_current_game: bool = True  # as far as the phone knew
    in_history: bool = True  # false when it builds on changes that a restored backup has lost


class Filing(NamedTuple):
    """Where an unsent hand goes, with nothing left in doubt."""

    game: Game
    hand: Hand  # with the players and the rules that the table chose
    news: Mapping[int, Entry]  # by seat
    merged: Sequence[int]  # the seats whose entries were there already


class Version(NamedTuple):
    """One thing that a player's entry could become."""

    value: str  # blank if it cannot be chosen
    title: str
    label: str  # of the button that chooses it
    entry: Entry | None = None
    points: int | None = None
    typed: str = ""  # shown when it cannot be read as an entry


class PlayerRow(NamedTuple):
    name: str
    versions: Sequence[Version]
    field: str = ""  # blank when there is nothing to choose
    note: str = ""

    def settled_by(self, answers: Mapping[str, str]) -> Version | None:
        if not self.field:
            return self.versions[0]
        offered = {version.value: version for version in self.versions if version.value}
        return offered.get(answers.get(self.field, ""))


class Answer(NamedTuple):
    """A button that settles the conflict for every player in the hand."""

    field: str
    value: str
    label: str


@dataclass
class Question(Exception):
    """What the table must say before an unsent hand is saved."""

    heading: str
    sentence: str
    rows: Sequence[PlayerRow]
    answers: Sequence[Answer] = ()
    correct: Sequence[int] = ()  # the seats whose entries may want correcting

    @property
    def choices(self) -> list[PlayerRow]:
        return [row for row in self.rows if row.field]
