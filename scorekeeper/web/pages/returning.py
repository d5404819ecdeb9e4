"""Finding a table again: by a pasted link, or from an icon on the home screen."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, make_response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.network import is_loopback, local_name
from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.database import begin
from scorekeeper.storage.tables import find_table

from ..forms.table import LinkForm
from ..security import CONTENT_POLICY, current_settings
from ..urls import TABLE, redirect_to

blueprint = Blueprint("returning", __name__)

_NOT_HERE = (
    "There is no table at that link on this Scorekeeper. It may have been replaced, or be for a"
    " different one."
)


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """Uses only the link's token, since the address in front of it may be out of date."""
    form = LinkForm()
    if form.validate_on_submit():
        token, is_for_watching = form.link.value
        begin(writing=False)
        if not find_table(token, watch=is_for_watching):
            form.refuse(InputError(_NOT_HERE, "link"))
        elif is_for_watching:
            return redirect_to("watch.watch", link=token)
        else:
            return redirect_to("table.current", token=token)
    return render_template("open_link.html", form=form), form.status


@blueprint.get(TABLE + "/home-screen")
def home_screen() -> Response:
    lasting = _lasting_address()
    response = make_response(render_template("home_screen.html", lasting=lasting))
    # Its script must be allowed to try that address.
    response.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; connect-src 'self' {lasting}"
    return response


def _lasting_address() -> str:
    """Returns the server's address by its computer's own name, where a phone could use that."""
    settings, used, name = current_settings(), urlsplit(request.host_url), local_name()
    if settings.hosted or is_loopback(request.host_url):
        return ""
    return f"{used.scheme}://{name}:{used.port or 80}" if name and name != used.hostname else ""


@blueprint.get("/server-id")
def server_id() -> Response:
    """Lets a page see whether another address leads to this server, without sending it a link."""
    headers = {"Access-Control-Allow-Origin": "*"}
    return Response(current_app.config["SERVER_ID"], mimetype="text/plain", headers=headers)
