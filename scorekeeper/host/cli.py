"""The `scorekeeper` command."""

import io
import logging
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

import click

from scorekeeper.network import server_address
from scorekeeper.rummy.records.evenings import evening_played
from scorekeeper.rummy.text import listed
from scorekeeper.settings import FLAGS, Settings, read_settings
from scorekeeper.storage.backup import back_up
from scorekeeper.storage.database import CommandError
from scorekeeper.storage.games import load_game
from scorekeeper.storage.restore import restore_backup
from scorekeeper.storage.tables import list_tables, people_of

from .banner import print_banner
from .host_page import offer_host_page
from .opening import opened
from .serving import listen, serve_until_stopped, stop_on_signals

Callback = Callable[..., None]

no_browser_flag = click.option(
    "--no-browser",
    is_flag=True,
    help="do not open the host page",
    envvar="SCOREKEEPER_NO_BROWSER",
    show_envvar=True,
)


def main(arguments: list[str] | None = None) -> None:
    # A name may hold letters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        scorekeeper(arguments, prog_name="scorekeeper")
    except (CommandError, OSError, sqlite3.Error) as error:
        sys.exit(str(error))


def with_flags(read_variables: bool = False) -> Callable[[Callback], Callback]:
    """Adds an option to a command for each of FLAGS.

    Only the top-level command reads the environment. Otherwise a variable would override a flag
    that was given before the subcommand.
    """

    def decorate(callback: Callback) -> Callback:
        for name, meaning in reversed(FLAGS.items()):
            flag = "--" + name.replace("_", "-")
            variable = f"SCOREKEEPER_{name.upper()}" if read_variables else None
            callback = click.option(flag, help=meaning, envvar=variable, show_envvar=True)(callback)
        return callback

    return decorate


def settings_from(flags: dict[str, str | None]) -> Settings:
    """Reads the settings.

    A flag after the subcommand beats one before it, which beats a variable.
    """
    before = click.get_current_context().find_root().params
    return read_settings({name: flags.get(name) or before[name] for name in FLAGS})


def settings_from_variables() -> Settings:
    return read_settings(scorekeeper.make_context("scorekeeper", []).params)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@with_flags(read_variables=True)
@no_browser_flag
@click.pass_context
def scorekeeper(context: click.Context, /, **flags: str | None) -> None:
    """Keeps score for a table playing Rummy 500. With no command, it serves."""
    if context.invoked_subcommand is None:
        context.invoke(serve, **flags)


@scorekeeper.command()
@with_flags()
@no_browser_flag
@click.pass_context
def serve(context: click.Context, /, no_browser: bool, **flags: str | None) -> None:
    """Create or upgrade the database, and serve."""
    settings = settings_from(flags)
    logging.basicConfig()
    # The port comes first, so that a second server never upgrades a running one's database.
    with listen(settings) as sockets, opened(settings, serving=True) as app:
        stop_on_signals()
        print_banner(app, settings)
        no_browser = no_browser or context.find_root().params["no_browser"]
        offer_host_page(app, settings, open_browser=not no_browser)
        serve_until_stopped(app, sockets, settings)


@scorekeeper.command()
@with_flags()
def tables(**flags: str | None) -> None:
    """List each table's name, people, current game and link."""
    settings = settings_from(flags)
    require_database(settings)
    address = server_address(settings)
    with opened(settings, serving=False) as app, app.app_context():
        found = list_tables()
        for table in found:
            game = load_game(table, table.current_game)
            playing = "no game"
            if game:
                playing = f"game {game.number}, {evening_played(game, None) or 'no date'}"
            name = f"{table.name}: " if table.name else ""
            click.echo(f"{name}{listed(people_of(table).values())} ({playing})")
            click.echo(f"  {address}/t/{table.token}")
    if not found:
        click.echo("There are no tables yet.")


@scorekeeper.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@with_flags()
def backup(file: Path, **flags: str | None) -> None:
    """Write a checked copy of the SQLite database to FILE."""
    settings = settings_from(flags)
    if settings.sqlite_file is None:
        raise CommandError("backup copies an SQLite file. For PostgreSQL, use pg_dump.")
    require_database(settings)
    back_up(settings.sqlite_file, file)
    click.echo(f"Copied the database to {file}")


@scorekeeper.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@with_flags()
def restore(file: Path, **flags: str | None) -> None:
    """Check the backup in FILE, and put it in the place of the SQLite database."""
    settings = settings_from(flags)
    if settings.sqlite_file is None:
        raise CommandError("restore replaces an SQLite file. For PostgreSQL, use pg_restore.")
    if set_aside := restore_backup(file, settings.sqlite_file):
        click.echo(f"The database that was here is now {set_aside / settings.sqlite_file.name}")
    click.echo(f"Restored {file} to {settings.sqlite_file}. You can start Scorekeeper now.")


def require_database(settings: Settings) -> None:
    if settings.sqlite_file and not settings.sqlite_file.exists():
        raise CommandError(f"There is no database at {settings.sqlite_file}.")
