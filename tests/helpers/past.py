"""Tables whose games were played at chosen times, as files to import."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from scorekeeper.exchange.archive.writer import export_table
from scorekeeper.rummy.game.model import seat_players
from scorekeeper.rummy.records.table_contents import TableContents
from tests.helpers.games import game_of


def table_file(*games):
    """Each game is when it was played, each name's score in its one hand, and any options."""
    names = dict.fromkeys(name for _, scores, _ in games for name in scores)
    ids = {name: person for person, name in enumerate(names, 1)}
    made = [_game(number, ids, *game) for number, game in enumerate(games, 1)]
    people = {person: name for name, person in ids.items()}
    return export_table(TableContents(people, made, current_game=len(made)))


def _game(number, ids, when, scores, options):
    options = dict(options)
    stake, partners = options.pop("stake", None), options.pop("partners", False)
    undated = options.pop("undated", False)
    return replace(
        game_of([list(scores.values())], partners, **options),
        number=number,
        started=datetime.fromisoformat(when),
        seats=seat_players({ids[name]: name for name in scores}, partners),
        stake=stake and Decimal(stake),
        undated=undated,
    )
