"""The stored outcomes spare a replay, and never outlive their cards or their release."""

from itertools import count

import pytest
import sqlalchemy as sa

from scorekeeper.storage import outcomes
from scorekeeper.storage.database import db
from scorekeeper.storage.models import OutcomeRow
from tests.helpers.past import table_file
from tests.helpers.phones import Phone, words
from tests.helpers.records import standings
from tests.helpers.trouble import locked, read_only

ANN_WINS = ("2020-02-02 20:00Z", {"Ann": 500, "Bob": 100}, {})


@pytest.fixture
def phone(make_app):
    return Phone(make_app())


@pytest.fixture
def engine(phone):
    with phone.app.app_context():
        return db.engine


@pytest.fixture
def game(phone):
    """The last of three imported games, all of which Ann won."""
    return phone.at(phone.upload(table_file(*[ANN_WINS] * 3)))


@pytest.fixture
def replayed(game, monkeypatch):
    """Gives the games that are replayed to show the scoreboard and the record book."""
    numbers, outcome_of, names = set(), outcomes.outcome_of, count()
    monkeypatch.setattr(
        outcomes, "outcome_of", lambda each: numbers.add(each.number) or outcome_of(each)
    )

    def look():
        # After any change to the table, nothing that is in memory holds, as after a start.
        game.phone.post(game.table + "/name", name=f"Club {next(names)}")
        numbers.clear()
        assert game.get().status_code == game.phone.get(game.table + "/history").status_code == 200
        return sorted(numbers)

    return look


def wins(game):
    """Each player's wins on the scoreboard, and then in the record book."""
    record = standings(game.phone.get(game.table + "/statistics"))
    return words(game.get(), ".places td.serif"), [row[:5] for row in record]


def test_only_a_corrected_game_is_replayed_and_only_once(phone, game, replayed):
    assert (replayed(), wins(game)) == ([], ("3 0", ["Ann 3", "Bob 0"]))
    phone.post(game.table + "/games/1/hands/1/edit", seat=2, net=600, revision=1)
    assert (replayed(), replayed()) == ([1], [])
    assert wins(game) == ("2 1", ["Ann 2", "Bob 1"])


def test_a_game_is_stored_when_it_is_won_and_not_at_each_save(phone, game, engine):
    def stored():
        with engine.connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(OutcomeRow))

    latest = phone.at(game.post("/rematch")).play([10, 20])
    assert stored() == 3
    latest.play([0, 500])
    assert stored() == 4
    latest.do("/delete")
    assert stored() == 3


def test_a_new_release_believes_nothing_that_an_old_one_stored(phone, game, engine, replayed):
    with engine.begin() as connection:
        connection.execute(sa.update(OutcomeRow).values(winners=(2,), outcome="an old shape"))
    phone.app.config["RELEASE"] = "newer"
    assert (replayed(), replayed()) == ([1, 2, 3], [])
    assert wins(game) == ("3 0", ["Ann 3", "Bob 0"])


def test_the_scoreboard_reads_no_old_games_outcome(game, engine):
    with engine.begin() as connection:
        unreadable = sa.update(OutcomeRow).where(OutcomeRow.game < 3).values(outcome="unreadable")
        connection.execute(unreadable)
    assert words(game.get(), ".places td.serif") == "3 0"


@pytest.mark.parametrize("trouble", [locked, read_only])
def test_pages_are_shown_when_nothing_can_be_stored(phone, game, engine, replayed, trouble):
    game.shared()
    phone.post(game.table + "/name", name="Thursday club")
    with engine.begin() as connection:
        connection.execute(sa.delete(OutcomeRow))
    with trouble(engine):
        assert wins(game) == ("3 0", ["Ann 3", "Bob 0"])
    # PostgreSQL's lock on a table's row does not hold up the cache, so it may be stored already.
    if trouble is read_only or engine.dialect.name == "sqlite":
        assert replayed() == [1, 2, 3]
    assert replayed() == []
