"""Creating, importing and deleting a table, and its name and links."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.outcome import outcome_of
from scorekeeper.rummy.records.table_contents import PaperTally, TableContents

from ..database import begin, db, run
from ..models import ChangeRow, GameRow, HouseRuleRow, PersonRow, TableRow
from ..rows import stored_time, tally_columns
from ..tables import Table, find_submission, find_table
from .author import Author
from .caching import insert_outcomes
from .storing import insert_games

# An import writes this many rows at a time, so that other tables can save in between.
_ROWS_AT_ONCE = 4000
_ABANDONED_AFTER = timedelta(minutes=1)


def _new_links() -> dict[str, str]:
    # Tokens have only letters and digits, since chat apps cut off a final - or _.
    return {"token": secrets.token_hex(16), "watch_token": secrets.token_hex(16)}


def create_table(who: str, submission: str | None) -> Author:
    """Creates an empty table, which nobody can find until a change to it is committed."""
    _wait_for_twin(submission)
    _delete_abandoned()
    now = stored_time()
    values = _new_links() | {"version": 0, "games_started": 0, "opened": now, "changed": now}
    run(sa.insert(TableRow), values)
    row = run(sa.select(TableRow).filter_by(token=values["token"])).mappings().one()
    return Author(Table(**row), who, submission)


def _wait_for_twin(submission: str | None) -> None:
    """Makes the second request of a double tap wait for the first. There is no row to lock yet."""
    if submission and db.engine.dialect.name == "postgresql":
        run(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(submission))))


def import_table_contents(author: Author, contents: TableContents) -> str:
    """Fills a table that was just created, and returns its token.

    If a double tap imported the same file first, that table's token is returned instead. SQLite has
    one lock for all tables, so this takes it for only a few games at a time.
    """
    try:
        _insert_people_and_rules(author, contents)
        db.session.commit()
        games_started = 0
        for games in _batches(contents.games):
            outcomes = list(map(outcome_of, games))
            begin(writing=True)
            # This shows that the import is not abandoned.
            author.update_table(changed=stored_time())
            insert_games(author, games)
            insert_outcomes(author.table, outcomes)
            db.session.commit()
            games_started = max(games_started, *(game.number for game in games))
        begin(writing=True)
        _wait_for_twin(author.submission)
        if earlier := find_submission(author.submission):
            delete_table(author)
            token, _ = earlier
            return token
        author.update_table(games_started=games_started, current_game=contents.current_game)
        author.update(GameRow, {"taken_up": stored_time()}, number=contents.current_game)
        replace(author, now=stored_time()).commit("Table imported")
    except Exception:
        # If the database itself has failed, the table is deleted later, as abandoned.
        with suppress(sa.exc.SQLAlchemyError):
            begin(writing=True)
            run(sa.delete(TableRow).filter_by(token=author.table.token, version=0))
            db.session.commit()
        raise
    return author.table.token


def _insert_people_and_rules(author: Author, contents: TableContents) -> None:
    people = [
        {"id": person, "name": name}
        | tally_columns(contents.paper.get(person, PaperTally()), person in contents.blank_games)
        for person, name in contents.people.items()
    ]
    author.insert(PersonRow, people)
    author.update_table(people_added=max(contents.people, default=0), name=contents.name)
    house_rules = [
        {
            "text": rule.text,
            "replaces": rule.replaces,
            "removed": rule.removed,
            "question": rule.question,
        }
        for rule in contents.house_rules
    ]
    author.insert(HouseRuleRow, house_rules)


def _batches(games: Iterable[Game]) -> Iterator[list[Game]]:
    batch: list[Game] = []
    rows = 0
    for game in games:
        batch.append(game)
        rows += len(game.seats) + len(game.adjustments)
        rows += sum(1 + len(hand.entries) for hand in game.hands)
        if rows >= _ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def clear_abandoned_imports() -> None:
    """Deletes what a killed server had half imported. Creating a table does so too."""
    begin(writing=True)
    _delete_abandoned()
    db.session.commit()


def _delete_abandoned() -> None:
    last_seen = stored_time() - _ABANDONED_AFTER
    run(sa.delete(TableRow).where(TableRow.version == 0, TableRow.changed < last_seen))


def add_browser(token: str, tag: str) -> None:
    """Notes that a browser has opened the table. No score changes, so the stamp stays as it is."""
    # A database that cannot be written must still show the scores.
    with suppress(sa.exc.OperationalError):
        begin(writing=True)
        table = find_table(token, lock=True)
        if table and not table.on_several_phones and tag not in table.browsers:
            run(sa.update(TableRow).filter_by(id=table.id), {"browsers": (*table.browsers, tag)})
        db.session.commit()


def name_table(author: Author, name: str) -> None:
    if name != author.table.name:
        author.update_table(name=name)
        author.commit(f"Table named {name}" if name else "The table’s name was deleted")


def replace_links(author: Author) -> str:
    links = _new_links()
    # A repeated form redirects to its table, which would reveal the new link to an old phone.
    author.update(ChangeRow, {"submission": None})
    author.update_table(**links)
    author.commit("New links made")
    return links["token"]


def delete_table(author: Author) -> None:
    run(sa.delete(TableRow).filter_by(id=author.table.id))
    db.session.commit()
