"""What a starting server prints: how phones reach it, and where it keeps the games."""

import io
import sys

import click
import segno
from flask import Flask

from scorekeeper.network import is_loopback, server_addresses
from scorekeeper.settings import Settings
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
    # On a hosted server the latest table is a stranger's, and its link must stay out of the log.
    if not settings.public_url and not settings.proxies:
        with app.app_context():
            for table in list_tables(limit=1):
                click.echo(f"Latest table: {address}/t/{table.token}")
    click.echo(f"Games are kept in {settings.sqlite_file or settings.database.set(query={})}")
    click.echo("This computer must stay awake while you play. Press Ctrl+C to stop.")


def qr_code(address: str) -> str:
    """Draws the code in fixed colours, since a light terminal theme would invert it."""
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    return "\n".join(click.style(line, fg=WHITE, bg=BLACK) for line in lines)
