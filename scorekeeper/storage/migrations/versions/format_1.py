"""Format 1."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("watch_token", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("games_started", sa.Integer(), nullable=False),
        sa.Column("current_game", sa.Integer()),
        sa.Column("opened", sa.DateTime(), nullable=False),
        sa.Column("changed", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
        sa.UniqueConstraint("token", name="uq_tables_token"),
        sa.UniqueConstraint("watch_token", name="uq_tables_watch_token"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "games",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("hands_dealt", sa.Integer(), nullable=False),
        sa.Column("dealer", sa.Integer(), nullable=False),
        sa.Column("dealer_from", sa.Integer(), nullable=False),
        sa.Column("ended_early", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_games_tables", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "number", name="pk_games"),
    )
    op.create_table(
        "house_rules",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_house_rules_tables", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_house_rules"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_house_rules_table_id", "house_rules", ["table_id"], unique=False)
    op.create_table(
        "people",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_people_tables", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_people"),
    )
    op.create_table(
        "adjustments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id", "game"],
            ["games.table_id", "games.number"],
            name="fk_adjustments_games",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_adjustments"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_adjustments_table_id", "adjustments", ["table_id", "game"], unique=False)
    op.create_table(
        "changes",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Integer()),
        sa.Column("hand", sa.Integer()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("who", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("undo", sa.Text()),
        sa.Column("submission", sa.Text()),
        sa.ForeignKeyConstraint(
            ["table_id", "game"],
            ["games.table_id", "games.number"],
            name="fk_changes_games",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_changes_tables", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "version", name="pk_changes"),
        sa.UniqueConstraint("submission", name="uq_changes_submission"),
    )
    op.create_table(
        "hands",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("players", sa.Text(), nullable=False),
        sa.Column("findings", sa.Text(), nullable=False),
        sa.Column("dealer", sa.Integer(), nullable=False),
        sa.Column("said_out", sa.Integer()),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id", "game"],
            ["games.table_id", "games.number"],
            name="fk_hands_games",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("table_id", "game", "id", name="pk_hands"),
    )
    op.create_table(
        "seats",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("pair", sa.Integer()),
        sa.Column("left_before", sa.Integer()),
        sa.Column("sits_out", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["table_id", "game"],
            ["games.table_id", "games.number"],
            name="fk_seats_games",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("table_id", "game", "id", name="pk_seats"),
    )
    op.create_table(
        "entries",
        sa.Column("table_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hand", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("melded", sa.Text()),
        sa.Column("held", sa.Text()),
        sa.Column("aces", sa.Text()),
        sa.Column("melded_total", sa.Integer()),
        sa.Column("held_total", sa.Integer()),
        sa.Column("net", sa.Integer()),
        sa.Column("playing", sa.Boolean()),
        sa.ForeignKeyConstraint(
            ["table_id", "game", "hand"],
            ["hands.table_id", "hands.game", "hands.id"],
            name="fk_entries_hands",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("table_id", "game", "hand", "seat", "revision", name="pk_entries"),
    )
