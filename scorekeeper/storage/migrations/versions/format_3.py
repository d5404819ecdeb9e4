"""Format 3. It keeps what phones have sent, and lets a table have several games in play.

A side's number now adds to its cards. No earlier entry has both on one side.
"""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.alter_column("entries", "melded_total", new_column_name="melded_amount")
    op.alter_column("entries", "held_total", new_column_name="held_amount")
    op.add_column("tables", sa.Column("browsers", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("tables", sa.Column("name", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "house_rules", sa.Column("question", sa.Text(), nullable=False, server_default="")
    )
    op.add_column("games", sa.Column("taken_up", sa.DateTime()))
    op.add_column("games", sa.Column("left_at", sa.DateTime()))
    op.add_column(
        "games", sa.Column("set_aside", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("follows", sa.Integer()))
    op.add_column("games", sa.Column("first_seats", sa.Integer()))
    op.add_column("hands", sa.Column("goes_before", sa.Integer()))
    op.add_column("hands", sa.Column("entered", sa.DateTime()))
    op.add_column(
        "hands", sa.Column("is_no_repeat", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("changes", sa.Column("rules", sa.Text()))
    op.add_column("adjustments", sa.Column("entered", sa.DateTime()))
    op.add_column(
        "adjustments",
        sa.Column("for_next_game", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("games", sa.Column("settled", sa.DateTime()))
    op.add_column(
        "games", sa.Column("undated", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("given_date", sa.Date()))
    op.add_column(
        "people",
        sa.Column("paper_games_blank", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(
        "UPDATE games SET taken_up = (SELECT changed FROM tables"
        " WHERE tables.id = games.table_id AND tables.current_game = games.number)"
    )
    op.create_table(
        "outcomes",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("release", sa.Text(), nullable=False),
        sa.Column("winners", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "game", name="pk_outcomes"),
        sa.ForeignKeyConstraint(
            ["table_id", "game"],
            ["games.table_id", "games.number"],
            name="fk_outcomes_games",
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "received",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("who", sa.Text(), nullable=False),
        sa.Column("browser", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("batch", sa.Text()),
        *(sa.Column(name, sa.Integer()) for name in ("game", "hand", "seat", "revision")),
        sa.Column("wrote", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("dealt_in", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("moved", sa.Text()),
        sa.Column("meant_for", sa.Integer()),
        sa.Column("reseated", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("answer", sa.Integer()),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_received"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_received_tables", ondelete="CASCADE"
        ),
    )
    for column in ("batch", "game", "state"):
        op.create_index(f"ix_received_{column}", "received", ["table_id", column])
