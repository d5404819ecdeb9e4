"""Whatever the ledger can store must hang together, export, and import as the same table."""

import inspect
import pkgutil
from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

from scorekeeper.exchange.archive.reader import import_table
from scorekeeper.exchange.archive.writer import export_table
from scorekeeper.exchange.results import game_results
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.outcome import outcome_of
from scorekeeper.storage import ledger
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import iterate_games, load_table_contents
from scorekeeper.storage.ledger.tables import create_table, delete_table, import_table_contents
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import find_table, is_in_history
from tests.helpers.ledger_walk import MOVES, Walk

PARTS_OF_A_CHANGE = {
    *("find_or_add", "insert_games", "store_game", "store_hand", "append_entries"),
    *("append_to_hand", "entries_before", "remove_game", "save_hand", "drop"),
    *(
        "remove_game_started_by",
        "read_names",
        "leave_games",
        "with_present_rules",
        "save_batch",
        "save_waiting",
    ),
}
BY_UNDO_CHANGE = {
    "undo_entries",
    "restore_hand",
    "restore_adjustment",
    "undo_answer",
    "undo_keeping",
    "undo_rules",
}
OF_A_WHOLE_TABLE = {
    "add_browser",
    "create_table",
    "import_table_contents",
    "delete_table",
    "clear_abandoned_imports",
}
OF_THE_CACHE = {"current_release", "store_outcomes_if_possible", "insert_outcomes"}


def test_the_walk_has_a_move_for_every_function_of_the_ledger():
    names = (f"{ledger.__name__}.{found.name}" for found in pkgutil.iter_modules(ledger.__path__))
    functions = {
        name
        for module in map(import_module, names)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
    others = PARTS_OF_A_CHANGE | BY_UNDO_CHANGE | OF_A_WHOLE_TABLE | OF_THE_CACHE
    assert functions - others == set(MOVES)


def as_exported(game):
    """Without the ids that only this table's open pages know."""
    lines = tuple(line._replace(id=0) for line in game.adjustments)
    return replace(game, adjustments=lines, last_removed_seat=0)


def check_game(game):
    for hand in (*game.hands, game.next_hand):
        assert 2 <= len(hand.players) <= 8
        assert {hand.dealer, *hand.entries} <= set(hand.players) <= set(game.seat)
    assert [seat.number for seat in game.seats] == list(range(1, len(game.seats) + 1))
    result = standings(game)
    assert set(result.winners) <= {seat for hand in result.counted_hands for seat in hand.entries}


def check_table(table, checked):
    """`checked` has the games that an earlier call passed, by number."""
    book = load_table_contents(table)
    games = list(book.games)
    news = [game for game in games if game != checked.get(game.number)]
    for game in news:
        check_game(game)
        checked[game.number] = game
    assert {each.number: each for each in game_outcomes(table)} == {
        game.number: outcome_of(game) for game in games
    }
    read = import_table(export_table(book._replace(games=news, current_game=None)).decode())
    assert list(map(as_exported, read.games)) == list(map(as_exported, news))
    assert (read.people, read.paper) == (book.people, book.paper)
    assert read.blank_games == book.blank_games
    assert [rule[1:] for rule in read.house_rules] == [rule[1:] for rule in book.house_rules]


def check_copy(table):
    exported = export_table(load_table_contents(table))
    begin(writing=True)
    creator = create_table("another phone", None)
    copy = find_table(import_table_contents(creator, import_table(exported.decode())))
    assert export_table(load_table_contents(copy)) == exported
    results = [list(map(game_results, iterate_games(each))) for each in (table, copy)]
    assert results[0] == results[1]
    assert game_outcomes(copy) == game_outcomes(table)
    delete_table(creator)


def walk_tables(app, seeds, steps):
    """Gives the moves that changed a table."""
    made = set()
    for seed in seeds:
        with app.app_context():
            walk, stamps, checked = Walk(Random(seed)), [], {}
            for step in range(steps):
                move, refused = walk.step()
                begin(writing=False)
                table = find_table(walk.token)
                if table != walk.table:
                    assert not refused, (seed, step, move)
                    made.add(move)
                    stamps.append(table.stamp)
                    try:
                        check_table(table, checked)
                    except Exception as error:
                        error.add_note(f"Seed {seed}, step {step}: {move}")
                        raise
            assert all(is_in_history(table, stamp) for stamp in stamps)
            check_copy(table)
    return made


def test_every_change_leaves_a_table_that_exports_and_imports(app):
    made = walk_tables(app, range(3), steps=80)
    for seed in range(3, 40):
        if made != set(MOVES):
            made |= walk_tables(app, [seed], steps=80)
    assert made == set(MOVES)


@pytest.mark.slow
def test_so_do_many_more(app):
    assert walk_tables(app, range(20, 40), steps=120) == set(MOVES)
