"""The release: a fingerprint of everything that this server runs and serves.

Every reply names it, and the static files' addresses contain it. When it changes, open pages reload
and each phone renews the copies that it keeps for playing offline.
"""

import fnmatch
import hashlib
import re
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from flask import Response, current_app, request


def fingerprint(*folders: Path) -> str:
    """Returns a short hash that changes whenever any file in these folders does."""
    digest = hashlib.sha256()
    for folder in folders:
        for name in names_in(folder):
            digest.update(name.encode() + (folder / name).read_bytes())
    return digest.hexdigest()[:8]


def static_files(pattern: str) -> list[str]:
    """The addresses of the static files that match a pattern, such as `scripts/entry/*.js`."""
    names: list[str] = current_app.config["STATIC_FILES"]
    return [f"{current_app.static_url_path}/{name}" for name in fnmatch.filter(names, pattern)]


def names_in(folder: Path) -> list[str]:
    """Lists a folder's files, apart from hidden ones and Python's compiled ones."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if not re.search(r"(^|/)(\.|__pycache__)", name))


def reload_outdated_page() -> Response | None:
    """Makes a page from another release load afresh, so that htmx never swaps new markup into it.

    The fields that htmx sent go into the page's address, which keeps what was typed.
    """
    page = request.headers.get("HX-Current-URL")
    if not page or request.headers.get("Scorekeeper") == current_app.config["RELEASE"]:
        return None
    address = urlsplit(page)
    query = parse_qs(address.query, keep_blank_values=True) | request.args.to_dict(flat=False)
    reload_at = f"/{address.path.lstrip('/')}?{urlencode(query, doseq=True)}"
    return Response(status=204, headers={"HX-Redirect": reload_at})
