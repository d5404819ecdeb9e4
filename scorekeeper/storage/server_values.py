"""What a server remembers about itself. It is in the database, so every backup carries it."""

import secrets
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from .database import begin, db, run
from .models import ServerValueRow


def stored_secret_key(data_dir: Path) -> str:
    """Returns the key that signs cookies. Browsers forget their tables if it ever changes."""
    if _value("secret_key") is None:
        # Earlier releases kept the key in this file, and phones still hold cookies signed with it.
        file = data_dir / "secret-key"
        lines = file.read_text().strip().splitlines() if file.exists() else []
        key = lines[0] if lines else secrets.token_hex(32)
        begin(writing=True)
        # Of processes that start together, the first stores its key and the others take that.
        with suppress(sa.exc.IntegrityError):
            run(sa.insert(ServerValueRow), {"name": "secret_key", "value": key})
            db.session.commit()
        db.session.rollback()
    return str(_value("secret_key"))


def remember_address(address: str) -> str | None:
    """Stores the address that phones are given, and returns the one that it replaces."""
    earlier = _value("address")
    # This is only a hint for the next start, so failing to store it must not stop the server.
    with suppress(sa.exc.OperationalError, sa.exc.IntegrityError):
        db.session.merge(ServerValueRow(name="address", value=address))
        db.session.commit()
    return earlier


def _value(name: str) -> str | None:
    return run(sa.select(ServerValueRow.value).filter_by(name=name)).scalar()
