"""The games that other phones have started, which a phone may be starting a second time."""

from datetime import datetime

import sqlalchemy as sa

from ..database import run
from ..following import taken_up_at
from ..models import ChangeRow, GameRow
from ..tables import Table, version_in


def games_started_instead(
    table: Table, after: int | None, stamp: str
) -> list[tuple[int, int, int | None]]:
    """Returns the games that could be the one that a page with this stamp starts after another.

    First come those that follow the same game, and then any others that the page had not seen. Each
    has its number, the number of seats that it was started with, and the game that it follows.
    """
    seen = version_in(stamp)
    unseen = sa.select(ChangeRow.game).filter_by(table_id=table.id).group_by(ChangeRow.game)
    unseen = unseen.having(
        sa.func.min(ChangeRow.version) > (table.version if seen is None else seen)
    )
    # One that followed it before it was resumed is not the game that comes next now.
    follows = (GameRow.follows == (after or 0)) & (
        GameRow.taken_up > (taken_up_at(table, after) or datetime.min)
    )
    query = sa.select(GameRow.number, GameRow.first_seats, GameRow.follows).where(
        GameRow.table_id == table.id,
        GameRow.first_seats.is_not(None),
        follows | GameRow.number.in_(unseen),
    )
    rows = sorted(run(query), key=lambda row: (row.follows != after, row.number))
    return [(row.number, row.first_seats, row.follows) for row in rows]
