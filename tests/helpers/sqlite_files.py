"""Reading an SQLite file directly, and damaging one."""

import sqlite3
from contextlib import closing

PAGE = 4096


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def wipe_page_of(path, table):
    ((page,),) = execute(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def spoil_an_index(path):
    """Every page still reads, so only a full check finds it."""
    ((token,), *_) = execute(path, "SELECT token FROM tables")
    path.write_bytes(path.read_bytes().replace(token.encode(), b"0" * len(token), 1))
