"""What other phones did while one was away, as far as it bears on where its hand goes."""

from collections.abc import Sequence

from scorekeeper.rummy.game.model import Game
from scorekeeper.sync.changes import StartGame
from scorekeeper.sync.sent import Intended, Meanwhile, Place

from ..following import game_played_next, game_to_follow, rivals_of
from ..games import hands_begun_after, load_game
from ..received import Received, received_where, received_with_id
from ..tables import Table, games_changed_since, version_in
from .game_ids import game_named

_MOST_GAMES_COMPARED = 10


def find_meanwhile(
    table: Table, row: Received, intended: Intended, own_hands: set[int]
) -> Meanwhile:
    unseen = _unseen_hands(table, row, intended)
    return Meanwhile(
        unseen=unseen,
        played_on=_played_on(table, row, unseen) if intended.began_a_game else None,
        later_games=_later_games(table, row, intended),
        own_hands=own_hands,
    )


def _later_games(table: Table, row: Received, intended: Intended) -> list[Game]:
    """Returns the game that its players were in when the hand was entered, and those of now."""
    numbers = [table.current_game]
    if game := load_game(table, intended.game):
        then = game_played_next(table, game.number, row.at)
        numbers = [then, game_to_follow(table, game.number), *rivals_of(table, game.number)]
    others = (load_game(table, each) for each in dict.fromkeys(numbers) if each != intended.game)
    return [other for other in others if other]


def _unseen_hands(table: Table, row: Received, intended: Intended) -> list[Place]:
    """Returns the hands that other phones have begun, in any game, unseen by this one."""
    stamp = row.entry.stamp
    numbers = games_changed_since(table, stamp) if intended.dealt_on_phone else []
    places = []
    for number in numbers[:_MOST_GAMES_COMPARED]:
        if game := load_game(table, number):
            own = {each.hand for each in received_where(table, game=number, browser=row.browser)}
            unseen = hands_begun_after(table, game, version_in(stamp) or 0) - own
            places += [Place(game, hand, "same") for hand in game.hands if hand.id in unseen]
    return places


def _played_on(table: Table, row: Received, unseen: Sequence[Place]) -> Place | None:
    """Finds the hand with which another phone went on, in the game that this phone left."""
    start_id = str(row.entry.game)
    start = received_with_id(table, start_id)
    if not (start and isinstance(start.change, StartGame)):
        return None
    left = game_named(table, start.change.after)
    after_hands = start.change.after_hands
    further = [p for p in unseen if p.game.number == left and p.hand.number > after_hands]
    # If this phone has that game's last hand, then it only missed some on the way.
    return further[0] if further and further[-1].hand is further[-1].game.hands[-1] else None
