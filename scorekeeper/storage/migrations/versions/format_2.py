"""Format 2. Stored rules are left as they are: an option that they lack has its default."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_columns()
    op.execute(
        "UPDATE tables SET people_added ="
        " (SELECT coalesce(max(id), 0) FROM people WHERE table_id = tables.id)"
    )
    _date_latest_hands()
    _make_sits_out_a_list()
    _take_hand_numbers_out_of_changes()


def _add_columns() -> None:
    def add(table: str, name: str, kind: type, default: str | sa.False_) -> None:
        op.add_column(table, sa.Column(name, kind(), nullable=False, server_default=default))

    add("tables", "people_added", sa.Integer, "0")
    add("people", "paper_wins", sa.Integer, "0")
    add("people", "paper_games", sa.Integer, "0")
    add("people", "paper_points", sa.Integer, "0")
    op.add_column("house_rules", sa.Column("replaces", sa.Text()))
    add("house_rules", "removed", sa.Boolean, sa.false())
    op.add_column("games", sa.Column("stake", sa.Text()))
    add("games", "note", sa.Text, "")
    op.add_column("games", sa.Column("played", sa.DateTime()))
    add("games", "last_removed_seat", sa.Integer, "0")
    add("games", "stamp", sa.Text, "")
    add("entries", "wilds", sa.Text, "[]")
    add("entries", "fours", sa.Text, "[]")
    add("entries", "melded_sum", sa.Text, "")
    add("entries", "held_sum", sa.Text, "")
    add("entries", "net_sum", sa.Text, "")
    add("adjustments", "removed", sa.Boolean, sa.false())
    op.add_column("changes", sa.Column("adjustment", sa.Integer()))
    add("changes", "undone", sa.Boolean, sa.false())


def _date_latest_hands() -> None:
    """From the change that made the hand's first entry, unless that was an import."""
    op.execute(
        """
        UPDATE games SET played = (
            SELECT at FROM changes
            WHERE table_id = games.table_id AND undo = 'entries' AND version = (
                SELECT min(change) FROM entries
                WHERE table_id = games.table_id AND game = games.number AND hand = games.hands_dealt
            )
        )
        """
    )


def _make_sits_out_a_list() -> None:
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("sits_out", type_=sa.Text())
    op.execute("UPDATE seats SET sits_out = '[' || coalesce(sits_out, '') || ']'")
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("sits_out", nullable=False)


def _take_hand_numbers_out_of_changes() -> None:
    """A change that has its hand's id is shown under that hand's present number."""
    # Every Undo button had the same `once`, so a second press passed for a repeat of the first.
    op.execute(
        "UPDATE changes SET submission = NULL"
        " WHERE text LIKE 'Undo in hand %' OR text LIKE 'Hand % brought back'"
    )
    find = "instr" if op.get_bind().dialect.name == "sqlite" else "strpos"
    op.execute(
        "UPDATE changes SET text = CASE WHEN text LIKE 'Undo%' THEN 'undo, ' ELSE '' END"
        f" || substr(text, {find}(text, ': ') + 2) WHERE undo = 'entries'"
    )
    op.execute("UPDATE changes SET text = 'taken off the sheet' WHERE undo = 'deletion'")
