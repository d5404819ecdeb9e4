"""A table's people, their paper tallies, and its house rules, through the ledger."""

import pytest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import MAX_PEOPLE, PaperTally
from scorekeeper.storage.database import begin
from scorekeeper.storage.ledger import house_rules, people
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.outcomes import games_won
from scorekeeper.storage.tables import (
    blank_games_of,
    find_table,
    load_house_rules,
    paper_tallies_of,
    people_of,
)


@pytest.fixture
def at_table(app, game):
    """Calls a function that reads the game's table, or one of the ledger's that changes it."""

    def call(function, *arguments):
        with app.app_context():
            begin(writing=True)
            table = find_table(game.table.removeprefix("/t/"))
            changes = ".ledger." in function.__module__
            return function(Author(table, "a phone") if changes else table, *arguments)

    return call


def test_merging_adds_up_games_and_paper(phone, game, at_table):
    game.play([500, 0])
    phone.at(phone.post(game.table + "/new", **{"players-0": "Annie", "players-1": "Bob"})).play(
        [500, 0]
    )
    at_table(people.set_paper_tallies, {1: PaperTally(10, 20, 300), 3: PaperTally(1, 2, -5)})
    assert at_table(games_won) == {1: 11, 3: 2}
    at_table(people.merge_people, 1, 3)
    assert at_table(people_of) == {1: "Ann", 2: "Bob"}
    assert at_table(paper_tallies_of) == {1: PaperTally(11, 22, 295)}
    assert at_table(games_won) == {1: 13}


@pytest.mark.parametrize(
    ("opponent", "games", "still_blank"),
    [(2, {1: 290, 2: 290}, {1, 2}), (3, {1: 290, 2: 280, 3: 10}, {1})],
)
def test_exact_figures_added_to_a_blank_count_only_for_who_played(
    at_table, opponent, games, still_blank
):
    at_table(people.add_person, "Cy")
    at_table(people.set_paper_tallies, {1: PaperTally(142), 2: PaperTally(138)}, {1, 2})
    stored = at_table(paper_tallies_of)
    added = {1: PaperTally(6, 10), opponent: PaperTally(4, 10)}
    totals = {who: stored.get(who, PaperTally()).plus(more) for who, more in added.items()}
    at_table(people.set_paper_tallies, totals)
    assert {who: tally.games for who, tally in at_table(paper_tallies_of).items()} == games
    assert at_table(blank_games_of) == still_blank


def test_people_who_have_played_are_not_removed_nor_merged_with_an_opponent(at_table):
    with pytest.raises(InputError, match="Ann is in 1 game"):
        at_table(people.remove_person, 1)
    with pytest.raises(InputError, match="both played in game 1"):
        at_table(people.merge_people, 1, 2)


def test_the_id_of_someone_removed_is_not_given_again(at_table):
    at_table(people.remove_person, at_table(people.add_person, "Cy"))
    assert at_table(people.add_person, "Dee") == 4


def test_a_table_with_more_people_than_the_limit_imports_and_plays_but_takes_no_more(phone, game):
    exported = phone.get(game.table + ".json")
    others = "".join(f'{{"id":{n},"name":"Cousin {n}"}},' for n in range(3, MAX_PEOPLE + 2))
    crowded = phone.at(
        phone.upload(exported.text.replace('"people":[', f'"people":[{others}').encode())
    )
    crowded.do("/players", name="cousin 7")
    response = crowded.post("/players", name="A stranger")
    assert (response.status_code, f"{MAX_PEOPLE} people" in response.text) == (422, True)


def test_one_house_rule_at_a_time_stands_in_a_ruling_s_place(at_table):
    first = at_table(house_rules.add_house_rule, "We wrap", "wrap")
    with pytest.raises(InputError, match="We wrap"):
        at_table(house_rules.add_house_rule, "We never wrap", "wrap")
    at_table(house_rules.remove_house_rule, first)
    second = at_table(house_rules.add_house_rule, "We never wrap", "wrap")
    with pytest.raises(InputError, match="We never wrap"):
        at_table(house_rules.restore_house_rule, first)
    at_table(house_rules.edit_house_rule, second, "No feet on the table", None)
    at_table(house_rules.restore_house_rule, first)
    assert at_table(load_house_rules) == [
        (first, "We wrap", "wrap", False, ""),
        (second, "No feet on the table", None, False, ""),
    ]
