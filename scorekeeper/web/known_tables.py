"""The tables that this browser has joined, as the start page shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import Standings, standings
from scorekeeper.rummy.rules import as_choices
from scorekeeper.rummy.text import listed, name_key
from scorekeeper.storage.following import games_in_play
from scorekeeper.storage.games import load_game
from scorekeeper.storage.tables import Table, list_tables, people_of

from . import phone

Fields = list[tuple[str, str]]


class KnownTable(NamedTuple):
    table: Table
    game: Game | None  # This is the game that the browser is in there.
    result: Standings | None

    @property
    def title(self) -> str:
        if self.table.name:
            return self.table.name
        names = [seat.name for seat in self.game.seats] if self.game else []
        return listed(names or people_of(self.table).values()) or "An empty table"

    @property
    def is_in_play(self) -> bool:
        return bool(self.result and not self.result.over)

    def is_being_played_by(self, names: Sequence[str]) -> bool:
        return bool(self.game and self.is_in_play and _is_played_by(self.game, names))

    def fields_for_new_game(self, typed: Fields, names: Sequence[str]) -> Fields:
        """Adds this table's rules and stake to a start form, apart from any chosen there."""
        chosen = [field for field in typed if field[1] and field != ("preset", "standard")]
        own = {"preset": "standard", "stamp": self.table.stamp}
        if last := self.game:
            own |= as_choices(last.rules) | {"stake": str(last.stake or "")}
            own["partners"] = "y" if last.partners and _is_played_by(last, names) else ""
        changed = {name for name, _ in chosen}
        if changed & {"preset", "target", "hands"}:
            changed |= {"target", "hands"}  # A game has only one way of ending.
        return [*chosen, *(field for field in own.items() if field[0] not in changed)]


def joined_tables() -> list[Table]:
    """Returns those that still exist, beginning with the one that was opened last."""
    tokens = list(phone.joined())
    return sorted(list_tables(tokens), key=lambda table: tokens.index(table.token), reverse=True)


def describe(table: Table, names: Sequence[str] = ()) -> KnownTable:
    """It goes by a game that the people with these names have in play, if there is one."""
    in_play = (load_game(table, number) for number in games_in_play(table)) if names else ()
    theirs = (game for game in in_play if game and _is_played_by(game, names))
    game = next(theirs, None) or load_game(table, phone.game(table))
    return KnownTable(table, game, standings(game) if game else None)


def _is_played_by(game: Game, names: Sequence[str]) -> bool:
    return {name_key(seat.name) for seat in game.still_here} == set(map(name_key, names))


def tables_of(names: Sequence[str]) -> list[KnownTable]:
    """Returns the tables that have at least two of these people, beginning with the most."""
    typed = set(map(name_key, names))
    shared = {t: len(typed & set(map(name_key, people_of(t).values()))) for t in joined_tables()}
    found = [table for table, count in shared.items() if count > 1]
    return [describe(table, names) for table in sorted(found, key=lambda table: -shared[table])]
