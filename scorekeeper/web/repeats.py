"""A form with a `once` field is saved once, however often a double tap or a retry sends it."""

import hashlib
import json

from flask import g, request
from werkzeug import Response

from scorekeeper.storage.tables import find_submission

from .urls import redirect_to, redirect_to_game


def submission() -> str | None:
    """Returns a hash that identifies this form. The ledger stores it with the change."""
    if request.method != "POST" or not request.form.get("once"):
        return None
    if "submission" not in g:
        g.submission = _hash_of_form()
    return str(g.submission)


def _hash_of_form() -> str:
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    digest = hashlib.sha256(json.dumps([request.path, fields]).encode())
    for file in request.files.values():
        file.seek(0)
        digest.update(hashlib.file_digest(file.stream, "sha256").digest())  # type: ignore[call-overload]
        file.seek(0)
    return digest.hexdigest()


def already_saved() -> Response | None:
    """If this form was saved before, returns the redirect that it got then."""
    found = find_submission(submission())
    if found is None:
        return None
    token, game = found
    if game is None:
        return redirect_to("table.current", token=token)
    return redirect_to_game(token=token, game=game)
