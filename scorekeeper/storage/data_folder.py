"""Checks made before an SQLite file is opened: that it is writable, not in use, and undamaged."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .backup import passes_integrity_check, sidecar_files
from .daily_backups import latest_good_backup
from .database import CommandError
from .locks import locked


@contextmanager
def using_folder(database: Path, alone: bool = False) -> Iterator[None]:
    """Marks the database as in use. Servers can share it, but a restore needs it `alone`."""
    lock = database.with_name(f".{database.name}.lock")
    nearest = next(folder for folder in database.parents if folder.exists())
    _require_writable(nearest)
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    refusal = (
        f"Scorekeeper is running with {database}. Stop it first. Nothing was changed."
        if alone
        else f"A backup is being restored to {database}. Try again when that has finished."
    )
    _require_writable(lock)
    with locked(lock, exclusive=alone, refusal=refusal):
        yield


def check_file(database: Path) -> None:
    """Refuses a database that could not keep a score, before anything is written to it."""
    for file in (database, *sidecar_files(database)):
        _require_writable(file)
    if _is_backup_beside_leftovers(database):
        raise CommandError(
            f"A backup was copied to {database}, beside another database's -wal file, and opening"
            " it would leave it damaged. Move the backup out of that folder, and run:\n"
            + restore_command(database, "FILE")
        )
    if not database.exists() or passes_integrity_check(database):
        return
    backup = latest_good_backup(database)
    raise CommandError(
        f"The database at {database} is damaged, and cannot be opened.\n"
        + (f"The latest good backup is {backup}\n" if backup else "It has no good daily backup.\n")
        + "If you copied that file here yourself, move it out again and use it as the backup.\n"
        + "To put a backup in its place, and keep the damaged file, run:\n"
        + restore_command(database, backup or "FILE")
    )


def _is_backup_beside_leftovers(database: Path) -> bool:
    """SQLite would mix the two, and its own check does not always notice."""
    if not (database.exists() and Path(f"{database}-wal").exists()):
        return False
    with database.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"  # This header says that the file never has a -wal.


def restore_command(database: Path, backup: Path | str) -> str:
    return f'  scorekeeper restore "{backup}" --database "{database}"'


def _require_writable(path: Path) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise CommandError(
            f"{path} is read-only for this user, so Scorekeeper cannot keep games there."
            " Allow writing to it, or choose another folder with --data-dir."
        )
