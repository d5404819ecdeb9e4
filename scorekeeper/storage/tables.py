"""Reading a table: its links, people, house rules and list of changes."""

from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.rummy.records.table_contents import HouseRule, PaperTally, fill_blank_games

from .database import db, run
from .models import ChangeRow, HouseRuleRow, PersonRow, TableRow


def stamp_of(version: int, changed: datetime) -> str:
    return f"{version}-{changed:%Y%m%d%H%M%S%f}"


def time_of(stamp: str) -> datetime | None:
    """Returns when a stored stamp was given, or None if it is blank."""
    return datetime.strptime(stamp.partition("-")[2], "%Y%m%d%H%M%S%f") if stamp else None


class Table(NamedTuple):
    id: int
    token: str
    watch_token: str
    version: int  # Every change raises this by one.
    games_started: int  # This counts deleted games too, so that no number is used twice.
    current_game: int | None
    opened: datetime  # A phone's storage names the table by this, since its links can be replaced.
    # After a restored backup, this tells two versions with the same number apart.
    changed: datetime
    people_added: int  # This counts removed people too, so that no id is used twice.
    name: str  # This is blank unless the table has been given one.
    # These are the tags of the first two browsers that opened its scoreboard.
    browsers: tuple[str, ...]

    @property
    def on_several_phones(self) -> bool:
        return len(self.browsers) > 1

    @property
    def stamp(self) -> str:
        """The version with its time.

        Unlike the version alone, it never repeats after a restored backup.
        """
        return stamp_of(self.version, self.changed)


class Change(NamedTuple):
    version: int
    game: int | None
    hand: int | None  # This is the hand's id. `text` never gives its number, which can change.
    adjustment: int | None
    at: datetime
    who: str
    text: str
    undo: str | None  # This names the kind of change, if it can be undone.
    undone: bool


_TABLES = sa.select(TableRow).where(TableRow.version > 0)
_BY_LINK = _TABLES.where(TableRow.token == sa.bindparam("token"))
_BY_WATCH_LINK = _TABLES.where(TableRow.watch_token == sa.bindparam("token"))
_STAMP = _BY_LINK.with_only_columns(TableRow.version, TableRow.changed)
_WATCHED_STAMP = _BY_WATCH_LINK.with_only_columns(TableRow.version, TableRow.changed)


def find_table(token: str, watch: bool = False, lock: bool = False) -> Table | None:
    query = _BY_WATCH_LINK if watch else _BY_LINK
    row = run(query.with_for_update() if lock else query, {"token": token}).mappings().first()
    return Table(**row) if row else None


def current_stamp(token: str, watch: bool) -> str | None:
    """Every phone asks every second, so this reads two columns and opens no session."""
    with db.engine.connect() as connection:
        row = connection.execute(_WATCHED_STAMP if watch else _STAMP, {"token": token}).first()
    return stamp_of(row.version, row.changed) if row else None


def list_tables(tokens: list[str] | None = None, limit: int | None = None) -> list[Table]:
    """The tables with these links, or all of them, most recently changed first."""
    query = _TABLES.order_by(TableRow.changed.desc()).limit(limit)
    if tokens is not None:
        query = query.where(TableRow.token.in_(tokens))
    return [Table(**row) for row in run(query).mappings()]


def people_of(table: Table) -> dict[int, str]:
    query = sa.select(PersonRow.id, PersonRow.name).filter_by(table_id=table.id)
    return {row.id: row.name for row in run(query.order_by(PersonRow.id))}


def paper_tallies_of(table: Table) -> dict[int, PaperTally]:
    """Returns the old scores from paper of each person who has any, with blank Games filled in."""
    query = sa.select(PersonRow).filter_by(table_id=table.id).order_by(PersonRow.id)
    has_any = (PersonRow.paper_games != 0) | (PersonRow.paper_points != 0)
    rows = db.session.scalars(query.where(has_any | PersonRow.paper_games_blank)).all()
    paper = {row.id: PaperTally(row.paper_wins, row.paper_games, row.paper_points) for row in rows}
    return fill_blank_games(paper, {row.id for row in rows if row.paper_games_blank})


def blank_games_of(table: Table) -> set[int]:
    """Returns the people whose Games on paper was left blank."""
    query = sa.select(PersonRow.id).filter_by(table_id=table.id, paper_games_blank=True)
    return set(run(query).scalars())


def load_house_rules(table: Table) -> list[HouseRule]:
    """Returns the house rules, oldest first, including those that were removed."""
    query = sa.select(HouseRuleRow).filter_by(table_id=table.id).order_by(HouseRuleRow.id)
    return [
        HouseRule(row.id, row.text, row.replaces, row.removed, row.question)
        for row in db.session.scalars(query)
    ]


def changes_of(table: Table, up_to: int, limit: int) -> list[Change]:
    """Returns the changes, newest first, going back from version `up_to`."""
    query = (
        sa.select(ChangeRow)
        .where(ChangeRow.table_id == table.id, ChangeRow.version <= up_to, ChangeRow.text != "")
        .order_by(ChangeRow.version.desc())
        .limit(limit)
    )
    return [_change_from(row) for row in db.session.scalars(query)]


def find_change(table: Table, version: int) -> Change | None:
    row = db.session.get(ChangeRow, {"table_id": table.id, "version": version})
    return _change_from(row) if row else None


def _change_from(row: ChangeRow) -> Change:
    return Change(
        version=row.version,
        game=row.game,
        hand=row.hand,
        adjustment=row.adjustment,
        at=row.at.replace(tzinfo=UTC),
        who=row.who,
        text=row.text,
        undo=row.undo,
        undone=row.undone,
    )


def is_in_history(table: Table, stamp: str) -> bool:
    """Whether the table ever had this stamp. It has not, if a restored backup lost that change."""
    if stamp == table.stamp:
        return True
    change = find_change(table, version_in(stamp) or 0)
    return change is not None and stamp_of(change.version, change.at) == stamp


def ids_are_valid_for(table: Table, stamp: str) -> bool:
    """Whether ids from a page with this stamp still hold. A page with no stamp is trusted."""
    return not stamp or is_in_history(table, stamp)


def games_changed_since(table: Table, stamp: str) -> list[int]:
    """Returns the games that have changed since a page had this stamp, newest first."""
    version = version_in(stamp)
    if version is None or stamp == table.stamp:
        return []
    query = sa.select(ChangeRow.game).distinct().filter_by(table_id=table.id)
    query = query.where(ChangeRow.version > version, ChangeRow.game.is_not(None))
    return list(run(query.order_by(ChangeRow.game.desc())).scalars())


def adjustments_changed_since(table: Table, stamp: str) -> set[int]:
    """Returns the ids of the adjustments that a page with this stamp may not have shown."""
    version = version_in(stamp)
    if version is None:
        return set()
    query = sa.select(ChangeRow.adjustment).filter_by(table_id=table.id)
    query = query.where(ChangeRow.version > version, ChangeRow.adjustment.is_not(None))
    return set(run(query).scalars())


def hands_brought_back(table: Table, game: int) -> set[int]:
    query = sa.select(ChangeRow.hand).filter_by(table_id=table.id, game=game)
    return set(run(query.filter_by(undo="deletion", undone=True)).scalars())


def last_change_to_hand(table: Table, game: int, hand_id: int) -> datetime | None:
    query = sa.select(sa.func.max(ChangeRow.at)).filter_by(
        table_id=table.id, game=game, hand=hand_id
    )
    at = run(query).scalar()
    return at and at.replace(tzinfo=UTC)


def version_in(stamp: str) -> int | None:
    version = stamp.partition("-")[0]
    return int(version) if version.isascii() and version.isdigit() and len(version) < 10 else None


def find_submission(submission: str | None) -> tuple[str, int | None] | None:
    """The table's token and the game that a form led to, if it was already saved."""
    if submission is None:
        return None
    query = sa.select(TableRow.token, ChangeRow.game).join_from(ChangeRow, TableRow)
    row = run(query.where(ChangeRow.submission == submission)).first()
    return (row.token, row.game) if row else None


def check_database() -> None:
    """Raises unless the database answers."""
    run(_TABLES.limit(1)).all()
