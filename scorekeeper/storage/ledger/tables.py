"""Opening and closing a table, its links and its house rules."""

import secrets

import sqlalchemy as sa

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.record_book import MAX_HOUSE_RULES, RecordBook

from .. import schema
from ..database import db, run
from ..rows import time_column
from ..tables import Table, house_rules_of
from .author import Author
from .games import insert_games


def _new_links() -> dict[str, str]:
    # Letters and digits only: chat apps cut a link that ends in - or _.
    return {"token": secrets.token_hex(16), "watch_token": secrets.token_hex(16)}


def open_table(who: str, submission: str | None) -> Author:
    """An empty table, which is kept only if a change to it is committed."""
    if submission and db.engine.dialect.name == "postgresql":
        # There is no row to lock yet, and the second half of a double tap must wait its turn.
        run(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(submission))))
    now = time_column()
    values = _new_links() | {"version": 0, "games_started": 0, "opened": now, "changed": now}
    columns = (schema.tables.c[name] for name in Table._fields)
    row = run(schema.tables.insert().returning(*columns), values).one()
    return Author(Table(*row), who, submission)


def import_record_book(author: Author, book: RecordBook) -> None:
    author.insert(schema.people, [{"id": id_, "name": name} for id_, name in book.people.items()])
    author.insert(schema.house_rules, [{"text": text} for text in book.house_rules])
    insert_games(author, book.games)
    started = max((game.number for game in book.games), default=0)
    author.commit("Table imported", games_started=started, current_game=book.current_game)


def replace_links(author: Author) -> str:
    links = _new_links()
    # Sending an old form again leads to the table, so it must not lead to the new link.
    author.update(schema.changes, {"submission": None})
    author.commit("Links replaced", None, hand=None, undo=None, **links)
    return links["token"]


def delete_table(author: Author) -> None:
    run(schema.tables.delete().filter_by(id=author.table.id))
    db.session.commit()


def add_house_rule(author: Author, text: str) -> None:
    if len(house_rules_of(author.table)) >= MAX_HOUSE_RULES:
        raise Fault(f"A table can keep {MAX_HOUSE_RULES} house rules. Remove one first.", "text")
    author.insert(schema.house_rules, [{"text": text}])
    author.commit(f"House rule added: {text}")


def remove_house_rule(author: Author, rule_id: int) -> None:
    if text := house_rules_of(author.table).get(rule_id):
        author.delete(schema.house_rules, id=rule_id)
        author.commit(f"House rule removed: {text}")
