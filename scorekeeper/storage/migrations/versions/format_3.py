"""Format 3. A side's number now adds to its cards. No earlier entry has both on one side."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.alter_column("entries", "melded_total", new_column_name="melded_amount")
    op.alter_column("entries", "held_total", new_column_name="held_amount")
    op.add_column("tables", sa.Column("browsers", sa.Text(), nullable=False, server_default="[]"))
