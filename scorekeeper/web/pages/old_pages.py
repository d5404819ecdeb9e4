"""Pages left open from an earlier release. Each is made to load afresh, never to mix in new markup.

Whatever was entered on one is in its browser's storage, where the new page finds it.
"""

from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue

pages = Blueprint("old_pages", __name__)

# What the first release's pages fetch to keep themselves up to date.
_FOLLOWED = {
    "scoreboard.board",
    "watch.watch",
    "hands.hand",
    "changes.changes",
    "entering.edit",
    "entering.totals",
}


@pages.before_app_request
def reload_old_page() -> ResponseReturnValue | None:
    if request.headers.get("Scorekeeper") == current_app.config["RELEASE"]:
        return None
    if page := request.headers.get("HX-Current-URL"):
        return Response(status=204, headers={"HX-Redirect": _with_what_was_typed(page)})
    if _is_first_release_following():
        # That script goes wherever it is redirected, as soon as nothing is being entered on it.
        return redirect(f"{request.path}?{urlencode({**request.args, 'reload': ''})}")
    return None


def _with_what_was_typed(page: str) -> str:
    address = urlsplit(page)
    query = dict(parse_qsl(address.query, keep_blank_values=True)) | request.args.to_dict()
    return f"/{address.path.lstrip('/')}?{urlencode(query)}"


def _is_first_release_following() -> bool:
    """Its requests come from a browser's script, and do not name their release."""
    return (
        request.method == "GET"
        and request.endpoint in _FOLLOWED
        and "Scorekeeper" not in request.headers
        and "reload" not in request.args
        and request.headers.get("Accept") == "*/*"
        and request.user_agent.string.startswith("Mozilla/")
        and request.referrer is not None
    )
