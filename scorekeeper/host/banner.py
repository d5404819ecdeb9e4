"""What a starting server prints: how phones reach it, and where it keeps the games."""

import io
import sys
from contextlib import suppress
from pathlib import Path

import click
import segno
from flask import Flask

from scorekeeper.network import is_loopback, server_addresses
from scorekeeper.settings import Settings
from scorekeeper.storage.daily_backups import daily_backups
from scorekeeper.storage.data_folder import restore_command
from scorekeeper.storage.tables import list_tables

# These come from the 256-colour palette, since a terminal's theme redefines the first sixteen.
WHITE, BLACK = 231, 16


def print_banner(app: Flask, settings: Settings) -> None:
    address, *others = server_addresses(settings)
    if is_loopback(address):
        click.echo(f"Scorekeeper is running, for this computer only: {address}")
    else:
        click.echo(f"Scorekeeper is running. On a phone, open {address}")
    if sys.stdout.encoding.lower().startswith("utf"):
        click.echo(qr_code(address))
    for other in others:
        click.echo(f"If that does not open, try {other}")
    with app.app_context():
        latest = list_tables(limit=1)
        if not settings.hosted:
            _say_if_moved(address, settings.data_dir / "last-address")
            # On a hosted server the latest table is a stranger's, whose link must stay unlogged.
            for table in latest:
                click.echo(f"Latest table: {address}/t/{table.token}")
    click.echo(f"Games are kept in {settings.database_place}")
    if (file := settings.sqlite_file) and (backups := daily_backups(file)):
        click.echo(f"The latest backup is {backups[0]}")
        if not latest:
            click.echo("There are no games here. To restore that backup, press Ctrl+C and run:")
            click.echo(restore_command(file, backups[0]))
    click.echo("This computer must stay awake while you play. Press Ctrl+C to stop.")


def _say_if_moved(address: str, file: Path) -> None:
    earlier = address
    with suppress(OSError):  # This is only a hint, so a full disk must not stop the server.
        earlier = file.read_text() if file.exists() else address
        file.write_text(address)
    if earlier and earlier != address:
        click.secho(
            f"The address has changed: last time it was {earlier}\n"
            "Every game is still here. A phone that used that address needs its table's new link.\n"
            "If a phone still shows unsent hands there, enter those again at the new address.",
            bold=True,
        )


def qr_code(address: str) -> str:
    """Draws the code in fixed colours, since a light terminal theme would invert it."""
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    return "\n".join(click.style(line, fg=WHITE, bg=BLACK) for line in lines)
