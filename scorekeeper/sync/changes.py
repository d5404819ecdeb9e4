"""The changes that a phone appends to its outbox. static/scripts/types.js has the same shapes.

Each has a random id that never changes. A game, a hand or a version of an entry is named either by
the server's integer for it, or by the phone's id for what made it. They are stored as they were
sent, so a new field needs a default.
"""

from typing import Annotated

from msgspec import Meta, Struct

from scorekeeper.rummy.game.model import MAX_SEATS

Id = Annotated[str, Meta(pattern=r"^[a-z][\w-]{0,63}\Z")]
Number = Annotated[int, Meta(ge=0, le=1_000_000)]


class Player(Struct, frozen=True, rename="camel"):
    """A seat as the phone knew it."""

    id: Number
    name: Annotated[str, Meta(max_length=1000)]
    person: Number = 0  # This is 0 for a new name.
    team: Number = 0
    last_seat: Number = 0  # In a start, this was their seat's id in the game before, if any.


Players = Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]


class Deal(Struct, frozen=True):
    """A hand as the phone knew it. Each entry carries one, so it can be placed on its own."""

    id: Number | Id
    number: Number
    after: Number | Id = 0  # A hand that the phone dealt itself follows this one.
    players: Players = ()  # This is empty if they are not known.
    rules: str = ""  # This is blank if they are not known.


class _Change(Struct, frozen=True, kw_only=True, tag_field="kind", rename="camel"):
    id: Id
    at: float = 0  # This is in milliseconds, by the phone's clock. It is 0 if unknown.
    stamp: str = ""  # This was the table's stamp when it was begun. It is blank if unknown.


class StartGame(_Change, frozen=True, kw_only=True, tag="start"):
    after: Number | Id
    after_hands: Number = 0  # That game had this many hands on the phone.
    players: Players
    rules: str
    dealer: Number = 1  # This is a seat's number.
    partners: bool = False
    stake: str = ""


class SaveEntry(_Change, frozen=True, kw_only=True, tag="entry"):
    game: Number | Id
    hand: Deal
    player: Player
    replaces: Number | Id = 0  # This is the version that it began from, and 0 if there was none.
    fields: dict[str, str]
    keeps_blank_side: bool = False  # In a row of totals, a blank side stays as it was saved.
    saw_end: bool = False  # Its sender knew that the game was over.


class Drop(_Change, frozen=True, kw_only=True, tag="drop"):
    """Takes back earlier changes, which may have arrived although their reply was lost."""

    changes: tuple[Id, ...]


PhoneChange = StartGame | SaveEntry | Drop
