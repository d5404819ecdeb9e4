"""A friendly page for whatever goes wrong, with anything typed kept for another try."""

from flask import current_app, g, jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from markupsafe import escape
from werkzeug.exceptions import HTTPException

from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.backup import DAMAGED, is_damage
from scorekeeper.storage.ledger.author import WinnerChanged

from .forms.table import LinkForm
from .urls import NO_TABLE, wants_part

_TITLES = {404: "Page not found", 413: "That is too big", 503: "The scores cannot be opened"}
_SENTENCES = {
    404: "There is no page at this address. Check that the whole link was copied.",
    405: "This address cannot be opened that way.",
    413: "A form can hold 64 KB, and an imported file 20 MB. Nothing was stored.",
    500: "Something went wrong in Scorekeeper. Everything saved before is safe.",
}


def http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    own_words = error.description if error.description != type(error).description else None
    sentence = own_words or _SENTENCES.get(
        code, "Scorekeeper did not understand that. Go back and try again."
    )
    response = make_response(_page(code, sentence, again=code in (429, 500)))
    if sentence == NO_TABLE:
        response.headers["Scorekeeper-Gone"] = "yes"  # This tells a script that it is the link.
    return response


def input_error(error: InputError) -> ResponseReturnValue:
    return _page(422, str(error))


def winner_changed(error: WinnerChanged) -> ResponseReturnValue:
    """Offers the form again without its stamp, now that its sender has seen the result."""
    kept = [f for f in request.form.items(multi=True) if f[0] not in ("csrf_token", "stamp")]
    page = render_template(
        "error.html",
        title="The game has ended",
        sentence=f"{error} Nothing was changed.",
        kept=kept,
        button="Change the result",
    )
    return page, 409


def csrf_error(_error: CSRFError) -> ResponseReturnValue:
    sentence = "Nothing was saved. Allow cookies in your browser, and try again."
    # A form from another site gets no Try again button, which would be one tap from saving it.
    own = request.origin in (None, request.host_url.rstrip("/"))
    return _page(400, sentence, again=own)


def database_error(error: Exception) -> ResponseReturnValue:
    original = getattr(error, "orig", error)
    cause = str(original).lower()
    current_app.logger.error("Database trouble: %s", cause)
    if is_damage(original):
        sentence = DAMAGED
    elif "full" in cause or "no space" in cause:
        sentence = "The computer’s disk is full. Free some space on it, then try again."
    elif "lock" in cause:
        sentence = "Scorekeeper is busy. Try again in a moment."
    else:
        sentence = "Scorekeeper cannot reach the saved scores. Try again in a moment."
    return _page(503, sentence, again=True)


def _page(code: int, sentence: str, again: bool = False) -> ResponseReturnValue:
    again = again and request.method == "POST"
    if request.path.endswith(".json"):
        return jsonify(error=sentence), code
    if request.accept_mimetypes.best == "application/json":
        return jsonify(error=sentence, csrf_token=generate_csrf() if again else None), code
    if wants_part():
        return escape(sentence), code
    kept = [f for f in request.form.items(multi=True) if f[0] != "csrf_token"] if again else None
    if code == 404 and "table" not in g and request.path.startswith(("/t/", "/w/")):
        form = LinkForm(formdata=None)
        return render_template("open_link.html", sentence=sentence, form=form), code
    title = _TITLES.get(code, "That did not work")
    return render_template("error.html", title=title, sentence=sentence, kept=kept), code
