"""Ways for a database to fail. Each is a context manager that takes the engine."""

from contextlib import contextmanager

import sqlalchemy as sa


@contextmanager
def locked(engine):
    with engine.connect() as other:
        sqlite = engine.dialect.name == "sqlite"
        other.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT 1 FROM tables FOR UPDATE")
        yield


@contextmanager
def on_every(engine, event, listener):
    engine.dispose()
    sa.event.listen(engine, event, listener)
    yield
    sa.event.remove(engine, event, listener)
    engine.dispose()


def unreachable(engine):
    def go_astray(dialect, _record, args, options):
        if dialect.name == "sqlite":
            return dialect.connect(args[0] + "-gone/scorekeeper.db")
        return dialect.connect(*args, **options | {"dbname": "gone"})

    return on_every(engine, "do_connect", go_astray)


def full(engine):
    """SQLite can be given a real limit. PostgreSQL is made to raise its own error."""

    def fill(connection, _cursor, statement, *_):
        raw = connection.connection.driver_connection
        if engine.dialect.name == "sqlite":
            raw.execute("PRAGMA max_page_count = 1")
        if statement.startswith("INSERT INTO changes"):
            sqlite = "CREATE TABLE filler AS SELECT zeroblob(100000)"
            postgres = "DO $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left'; END $$"
            connection.exec_driver_sql(sqlite if engine.dialect.name == "sqlite" else postgres)

    return on_every(engine, "before_cursor_execute", fill)


def read_only(engine):
    def forbid_writing(connection, _record):
        if engine.dialect.name == "sqlite":
            connection.execute("PRAGMA query_only = ON")
        else:
            connection.execute("SET default_transaction_read_only = on")
            connection.commit()

    return on_every(engine, "connect", forbid_writing)
