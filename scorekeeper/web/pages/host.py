"""The host page, which lists every table for whoever has the secret from the server's terminal."""

import secrets

from flask import Blueprint, abort, current_app, render_template

from scorekeeper.network import is_loopback, server_address
from scorekeeper.storage.daily_backups import daily_backups
from scorekeeper.storage.database import begin
from scorekeeper.storage.tables import list_tables, people_of

from ..security import current_settings

blueprint = Blueprint("host", __name__)


@blueprint.get("/host/<token:secret>")
def every_table(secret: str) -> str:
    expected = current_app.config.get("HOST_SECRET") or abort(404)
    if not secrets.compare_digest(secret, expected):
        abort(404, "The host page gets a new link at each start. Look in Scorekeeper’s terminal.")
    settings = current_settings()
    address, file = server_address(settings), settings.sqlite_file
    begin(writing=False)
    return render_template(
        "host.html",
        tables=[(table, people_of(table)) for table in list_tables()],
        address=address,
        local=is_loopback(address),
        settings=settings,
        backups=daily_backups(file) if file else [],
        failure=current_app.config.get("BACKUP_FAILURE"),
    )
