"""The `scorekeeper` command."""

import argparse
import io
import sqlite3
import sys
from pathlib import Path

import segno
from flask import Flask

from .network import is_loopback, server_address
from .rummy.text import listed
from .serving import serve
from .settings import FLAGS, Settings, read_settings
from .storage.database import Unusable, copy_sqlite
from .storage.games import load_game
from .storage.tables import list_tables, people_of
from .web.app import build_app


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="scorekeeper",
        description="Keeps score for a table playing Rummy 500.",
        epilog="Each flag is also a variable: --data-dir is SCOREKEEPER_DATA_DIR.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "command", nargs="?", default="serve", choices=["serve", "tables", "backup"]
    )
    parser.add_argument("file", nargs="?", type=Path, help="where backup writes its copy")
    for name, meaning in FLAGS.items():
        parser.add_argument("--" + name.replace("_", "-"), help=meaning)
    arguments = parser.parse_intermixed_args(argv)
    if (arguments.command == "backup") != (arguments.file is not None):
        parser.error("backup takes a file to write, and the other commands take none")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        settings = read_settings({name: getattr(arguments, name) for name in FLAGS})
        if arguments.command == "serve":
            app = build_app(settings)
            serve(app, settings, lambda: print_banner(app, settings))
        elif settings.sqlite_file and not settings.sqlite_file.exists():
            raise Unusable(f"There is no database at {settings.sqlite_file}.")
        elif arguments.command == "tables":
            print_tables(settings)
        else:
            backup(settings, arguments.file)
    except (Unusable, OSError) as error:
        sys.exit(str(error))


def print_banner(app: Flask, settings: Settings) -> None:
    address = server_address(settings)
    if is_loopback(address):
        print(f"Scorekeeper is running, for this computer only: {address}")
    else:
        print(f"Scorekeeper is running. On a phone, open {address}")
    if sys.stdout.encoding.lower().startswith("utf"):
        segno.make(address, micro=False).terminal(compact=True, border=2)
    # A hosted server's latest table is somebody else's, and its output is a log.
    if not settings.public_url and not settings.proxies:
        with app.app_context():
            for table in list_tables(limit=1):
                print(f"Latest table: {address}/t/{table.token}")
    print(f"Games are kept in {settings.sqlite_file or settings.database.set(query={})}")
    print("Press Ctrl+C to stop.")


def print_tables(settings: Settings) -> None:
    address = server_address(settings)
    with build_app(settings).app_context():
        tables = list_tables()
        for table in tables:
            game = load_game(table, table.current_game)
            last = (
                f"game {game.number}, {game.started.astimezone():%Y-%m-%d}" if game else "no game"
            )
            print(f"{listed(people_of(table).values())} ({last})\n  {address}/t/{table.token}")
    if not tables:
        print("There are no tables yet.")


def backup(settings: Settings, target: Path) -> None:
    if settings.sqlite_file is None:
        raise Unusable("backup copies an SQLite file. For PostgreSQL, use pg_dump.")
    if target.resolve() == settings.sqlite_file or target.is_dir():
        raise Unusable(f"{target} is a folder, or the database itself. Name a new file.")
    try:
        copy_sqlite(settings.sqlite_file, target)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"Cannot write the copy to {target}: {error}") from error
    print(f"Copied the database to {target}")
