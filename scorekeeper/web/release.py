"""Where the styles, scripts and pictures are served: at an address that names their content."""

import fnmatch
import hashlib
from pathlib import Path

from flask import current_app


def fingerprint(*folders: Path) -> str:
    """Changes whenever any file in these folders does, so phones can keep each one for good."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def static_files(pattern: str) -> list[str]:
    """The addresses of the static files that match a pattern, such as `scripts/entry/*.js`."""
    names: list[str] = current_app.config["STATIC_FILES"]
    return [f"{current_app.static_url_path}/{name}" for name in fnmatch.filter(names, pattern)]


def names_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.*"))]
