"""The shape of a table's JSON. Every format that was ever exported must fit it."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Raw, Struct, field

from scorekeeper.rummy.cards import End
from scorekeeper.rummy.entry.notation import MAX_TEXT
from scorekeeper.rummy.game.model import MAX_ADJUSTMENTS, MAX_HANDS, MAX_SEATS
from scorekeeper.rummy.text import MAX_TOTAL
from scorekeeper.rummy.variants import MIN_PLAYERS

FORMAT = 3

Id = Annotated[int, Meta(ge=1, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Total = Annotated[int, Meta(ge=0, le=MAX_TOTAL)]
Points = Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)]
# The limit refuses a huge text before it is parsed.
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Moment = Annotated[datetime, Meta(tz=True)]
Ruling = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,40}\Z")]
Options = dict[Text, Text | int | bool | None]


class Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of each object in the file. It refuses unknown keys, which an import would lose."""


class Entry(Part):
    seat: Id
    melded: Text = ""
    held: Text = ""
    aces: tuple[End | None, ...] = ()
    # From format 3 these can stand beside cards, and add to them.
    melded_amount: Total | None = field(default=None, name="melded_total")
    held_amount: Total | None = field(default=None, name="held_total")
    net: Points | None = None
    playing: bool = False
    wilds: tuple[tuple[Count, Text], ...] = ()
    fours: tuple[tuple[Count, bool], ...] = ()
    melded_sum: Text = ""
    held_sum: Text = ""
    net_sum: Text = ""


class Finding(Part):
    text: str
    seats: tuple[Id, ...]
    ruling: Ruling


class Hand(Part):
    id: Id
    dealer: Id
    # Format 1 could deal a latecomer into a hand that was full.
    players: Annotated[tuple[Id, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_SEATS)]
    entries: list[Entry]
    rules: Options | None = None  # These are given only when they differ from the game's.
    said_out: Count | None = None
    findings: Annotated[tuple[Finding, ...], Meta(max_length=200)] = ()
    dismissed: bool = False
    goes_before: Id | None = None
    entered: Moment | None = None
    is_no_repeat: bool = False


class Seat(Part):
    id: Id
    person: Id
    pair: Id | None = None
    left_before: Id | None = None
    sits_out: tuple[Id, ...] | Id | None = ()  # Format 1 has a single id here, or null.


class Adjustment(Part):
    seat: Id
    after: Count
    points: Points
    note: Text
    entered: Moment | None = None
    for_next_game: bool = False


class Game(Part):
    number: Id
    started: Moment
    rules: Options
    seats: Annotated[list[Seat], Meta(min_length=MIN_PLAYERS, max_length=MAX_SEATS)]
    hands: Annotated[list[Hand], Meta(max_length=MAX_HANDS)]
    adjustments: Annotated[list[Adjustment], Meta(max_length=MAX_ADJUSTMENTS)]
    hands_dealt: Count
    dealer: Id
    dealer_from: Id
    ended_early: bool
    stake: Text | None = None
    note: Text = ""
    played: Moment | None = None
    undated: bool = False
    given_date: date | None = None
    settled: Moment | None = None


class PaperTally(Part):
    wins: int
    games: int | None  # From format 3, null is a Games that was left blank.
    points: int


class Person(Part):
    id: Id
    name: Text
    paper: PaperTally | None = None


class HouseRule(Part):
    text: Text
    replaces: Ruling | None = None
    removed: bool = False
    question: Text = ""


class Table(Part):
    format: int
    people: list[Person]
    # Each is a Game, decoded later so that a large table need not be in memory all at once.
    games: list[Raw]
    house_rules: list[HouseRule | Text]  # Format 1 has only each rule's text.
    current_game: Id | None
    name: Text = ""


class Header(Struct):
    """Just enough of a file to tell what it is."""

    format: int | None = None
    totals: list[int] | None = None  # Only a single game's JSON has this key.
