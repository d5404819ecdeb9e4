"""Serving the styles and scripts as one file each, at an address that phones can keep for good."""

import hashlib
import re
from pathlib import Path

from flask import Flask, Response, abort

_STYLES = ("base", "forms", "reference", "scores", "cards", "print")
# Each comes after those that it imports.
_SCRIPTS = ("dom", "outbox", "banner", "pads", "aces", "hand", "live", "app")
# Indentation and whole-line comments. Joined, the modules share a scope and need no imports.
_UNNEEDED = re.compile(r"^ *(?:(?://|/\*|import ).*\n|export )?", re.MULTILINE)
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def install(app: Flask, static: Path) -> None:
    def joined(pattern: str, names: tuple[str, ...]) -> bytes:
        sources = [(static / pattern.format(name)).read_text(encoding="utf-8") for name in names]
        return _UNNEEDED.sub("", "".join(sources)).encode()

    whole = sorted([*static.glob("icons/*.[ps]*g"), *static.glob("vendor/*.js")])
    files = {path.relative_to(static).as_posix(): path.read_bytes() for path in whole}
    files["app.css"] = joined("styles/{}.css", _STYLES)
    files["app.js"] = joined("scripts/{}.js", _SCRIPTS)

    def serve(filename: str) -> Response:
        content = files.get(filename) or abort(404)
        forever = {"Cache-Control": "max-age=31536000, immutable"}
        return Response(content, mimetype=_TYPES[Path(filename).suffix], headers=forever)

    folder = "/static/" + hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    app.add_url_rule(folder + "/<path:filename>", "static", serve)
    app.jinja_env.globals["STATIC"] = folder
