"""Reading what the list of changes remembers of a game's changes of rules."""

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.rule_changes import HandToCheck, RuleChange, hands_to_check

from .database import run
from .models import ChangeRow
from .tables import Table


def rule_changes(table: Table, game: Game) -> dict[int, RuleChange]:
    """Returns each by the version that it made, oldest first."""
    query = (
        sa.select(ChangeRow.version, ChangeRow.rules)
        .filter_by(table_id=table.id, game=game.number)
        .where(ChangeRow.rules.is_not(None))
        .order_by(ChangeRow.version)
    )
    return {row.version: row.rules for row in run(query)}


def left_to_check(table: Table, game: Game) -> list[HandToCheck]:
    return hands_to_check(game, rule_changes(table, game).values())
