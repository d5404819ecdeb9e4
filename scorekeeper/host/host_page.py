"""Giving the host page to whoever started the server, and to nobody else."""

import os
import secrets
import sys
import webbrowser
from threading import Thread

import click
from flask import Flask

from scorekeeper.network import own_address
from scorekeeper.settings import Settings


def offer_host_page(app: Flask, settings: Settings, open_browser: bool) -> None:
    # Anything but a terminal is a log, where a link to every table must not be written.
    if settings.hosted or not sys.stdout.isatty():
        return
    secret = app.config["HOST_SECRET"] = secrets.token_hex(16)
    link = f"{own_address(settings)}/host/{secret}"
    click.echo(f"Every table is on the host page. Keep this link to yourself: {link}")
    if open_browser and _has_display():
        # Some browsers' commands return only when the window is closed.
        Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _has_display() -> bool:
    """With no display, Python would open a text browser over the QR code."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))
