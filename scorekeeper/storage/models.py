"""The database's tables. A change here needs a migration."""

from datetime import date, datetime
from decimal import Decimal
from typing import Annotated

from sqlalchemy import BigInteger, ForeignKey, ForeignKeyConstraint, Index, MetaData, Text, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry

from scorekeeper.rummy.cards import End, Pile
from scorekeeper.rummy.game.model import Finding
from scorekeeper.rummy.game.rule_changes import RuleChange
from scorekeeper.rummy.rules import Rules
from scorekeeper.sync.changes import PhoneChange

from .column_types import AcesText, DecimalText, JsonText, OptionalJsonText, PileText

Key = Annotated[int, mapped_column(primary_key=True, autoincrement=False)]


class Model(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(referred_table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    registry = registry(metadata=metadata, type_annotation_map={str: Text, Rules: JsonText(Rules)})


def _belongs_to_game() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["table_id", "game"], ["games.table_id", "games.number"], ondelete="CASCADE"
    )


class TableRow(Model):
    __tablename__ = "tables"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
    watch_token: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int]  # It is 0 during an import, which hides the table.
    games_started: Mapped[int]
    current_game: Mapped[int | None]
    opened: Mapped[datetime]
    changed: Mapped[datetime]
    # This count keeps a removed person's id from being used again.
    people_added: Mapped[int] = mapped_column(server_default="0")
    name: Mapped[str] = mapped_column(server_default="")
    browsers: Mapped[tuple[str, ...]] = mapped_column(
        JsonText(tuple[str, ...]), server_default="[]"
    )


class PersonRow(Model):
    __tablename__ = "people"

    table_id: Mapped[Key] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    id: Mapped[Key]
    name: Mapped[str]
    paper_wins: Mapped[int] = mapped_column(server_default="0")
    paper_games: Mapped[int] = mapped_column(server_default="0")
    # Games was left blank, so it is everyone's wins added up, and `paper_games` is not read.
    paper_games_blank: Mapped[bool] = mapped_column(server_default=false())
    paper_points: Mapped[int] = mapped_column(server_default="0")


class HouseRuleRow(Model):
    __tablename__ = "house_rules"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), index=True)
    text: Mapped[str]
    replaces: Mapped[str | None]
    removed: Mapped[bool] = mapped_column(server_default=false())
    question: Mapped[str] = mapped_column(server_default="")


class GameRow(Model):
    __tablename__ = "games"

    table_id: Mapped[Key] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    number: Mapped[Key]
    started: Mapped[datetime]
    rules: Mapped[Rules]
    hands_dealt: Mapped[int]
    dealer: Mapped[int]
    dealer_from: Mapped[int]
    ended_early: Mapped[bool]
    stake: Mapped[Decimal | None] = mapped_column(DecimalText)
    note: Mapped[str] = mapped_column(server_default="")
    played: Mapped[datetime | None]
    undated: Mapped[bool] = mapped_column(server_default=false())
    given_date: Mapped[date | None]
    settled: Mapped[datetime | None]
    last_removed_seat: Mapped[int] = mapped_column(server_default="0")
    # This was the table's stamp when the game last changed.
    stamp: Mapped[str] = mapped_column(server_default="")
    # This is when it was started or last resumed. A game that was only imported has none.
    taken_up: Mapped[datetime | None]
    # The table left it for another game. What was entered after this time may belong there.
    left_at: Mapped[datetime | None]
    set_aside: Mapped[bool] = mapped_column(server_default=false())  # It was left for a rival.
    follows: Mapped[int | None]  # It was started as the next game after this one.
    first_seats: Mapped[int | None]  # It was started with this many seats, whose ids count from 1.


class OutcomeRow(Model):
    """A game's outcome, as a cache. Any row can be deleted, and is worked out again."""

    __tablename__ = "outcomes"
    __table_args__ = (_belongs_to_game(),)

    table_id: Mapped[Key]
    game: Mapped[Key]
    # The row holds only for the game with this stamp, as this release scores it.
    stamp: Mapped[str]
    release: Mapped[str]
    # These people's ids repeat part of the outcome, so that the database can count wins.
    winners: Mapped[tuple[int, ...]] = mapped_column(JsonText(tuple[int, ...]))
    outcome: Mapped[str]


class SeatRow(Model):
    __tablename__ = "seats"
    __table_args__ = (_belongs_to_game(),)

    table_id: Mapped[Key]
    game: Mapped[Key]
    id: Mapped[Key]
    number: Mapped[int]
    person: Mapped[int]
    pair: Mapped[int | None]
    left_before: Mapped[int | None]
    sits_out: Mapped[tuple[int, ...]] = mapped_column(JsonText(tuple[int, ...]))


class HandRow(Model):
    __tablename__ = "hands"
    __table_args__ = (_belongs_to_game(),)

    table_id: Mapped[Key]
    game: Mapped[Key]
    id: Mapped[Key]
    rules: Mapped[Rules]
    players: Mapped[tuple[int, ...]] = mapped_column(JsonText(tuple[int, ...]))
    findings: Mapped[tuple[Finding, ...]] = mapped_column(JsonText(tuple[Finding, ...]))
    dealer: Mapped[int]
    said_out: Mapped[int | None]
    dismissed: Mapped[bool]
    is_no_repeat: Mapped[bool] = mapped_column(server_default=false())
    deleted: Mapped[bool]
    goes_before: Mapped[int | None]
    entered: Mapped[datetime | None]


class EntryRow(Model):
    """One revision of an entry.

    Rows are only ever added, and one with no `melded` clears the entry.
    """

    __tablename__ = "entries"
    __table_args__ = (
        ForeignKeyConstraint(
            ["table_id", "game", "hand"],
            ["hands.table_id", "hands.game", "hands.id"],
            ondelete="CASCADE",
        ),
    )

    table_id: Mapped[Key]
    game: Mapped[Key]
    hand: Mapped[Key]
    seat: Mapped[Key]
    revision: Mapped[Key]
    change: Mapped[int]
    melded: Mapped[Pile | None] = mapped_column(PileText)
    held: Mapped[Pile | None] = mapped_column(PileText)
    aces: Mapped[tuple[End | None, ...] | None] = mapped_column(AcesText)
    melded_amount: Mapped[int | None]
    held_amount: Mapped[int | None]
    net: Mapped[int | None]
    playing: Mapped[bool | None]
    wilds: Mapped[tuple[tuple[int, str], ...]] = mapped_column(
        JsonText(tuple[tuple[int, str], ...]), server_default="[]"
    )
    fours: Mapped[tuple[tuple[int, bool], ...]] = mapped_column(
        JsonText(tuple[tuple[int, bool], ...]), server_default="[]"
    )
    melded_sum: Mapped[str] = mapped_column(server_default="")
    held_sum: Mapped[str] = mapped_column(server_default="")
    net_sum: Mapped[str] = mapped_column(server_default="")


class AdjustmentRow(Model):
    __tablename__ = "adjustments"
    __table_args__ = (
        _belongs_to_game(),
        Index(None, "table_id", "game"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int]
    game: Mapped[int]
    seat: Mapped[int]
    after: Mapped[int]
    points: Mapped[int]
    note: Mapped[str]
    entered: Mapped[datetime | None]
    for_next_game: Mapped[bool] = mapped_column(server_default=false())
    removed: Mapped[bool] = mapped_column(server_default=false())


class ChangeRow(Model):
    __tablename__ = "changes"
    __table_args__ = (_belongs_to_game(),)

    table_id: Mapped[Key] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    version: Mapped[Key]
    game: Mapped[int | None]
    hand: Mapped[int | None]
    at: Mapped[datetime]
    who: Mapped[str]
    text: Mapped[str]  # This is blanked when its game is deleted.
    undo: Mapped[str | None]
    submission: Mapped[str | None] = mapped_column(unique=True)
    adjustment: Mapped[int | None]
    undone: Mapped[bool] = mapped_column(server_default=false())
    rules: Mapped[RuleChange | None] = mapped_column(OptionalJsonText(RuleChange))


class ReceivedRow(Model):
    """A change that a phone sent, with what became of it."""

    __tablename__ = "received"
    __table_args__ = (
        Index("ix_received_batch", "table_id", "batch"),
        Index("ix_received_game", "table_id", "game"),
        Index("ix_received_state", "table_id", "state"),
    )

    table_id: Mapped[Key] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(BigInteger)  # It rises in the order of arrival.
    # This is blanked when its game is deleted. The id stays, so that a repeat is still known.
    change: Mapped[PhoneChange | None] = mapped_column(JsonText(PhoneChange | None), nullable=False)
    who: Mapped[str]
    browser: Mapped[str]  # This is the sender's tag. `who` can change, and two phones can share it.
    at: Mapped[datetime]
    state: Mapped[str]  # This is "waiting", "saved" or "discarded".
    batch: Mapped[str | None]  # One phone's entries for one hand share this.
    # These say where it went. An entry that lost to the saved one has a hand but no seat.
    game: Mapped[int | None]
    hand: Mapped[int | None]
    seat: Mapped[int | None]
    revision: Mapped[int | None]
    wrote: Mapped[bool] = mapped_column(server_default=false())  # It did not merge with its equal.
    dealt_in: Mapped[bool] = mapped_column(server_default=false())
    # An answer added it as another "hand" or "game", or deleted its "copy" in another game.
    moved: Mapped[str | None]
    meant_for: Mapped[int | None]  # Its sender meant it for the hand with this id.
    # A start joined another phone's game, in which the same people have other seats.
    reseated: Mapped[bool] = mapped_column(server_default=false())
    answer: Mapped[int | None]  # This is the version of the change whose answer settled it.
