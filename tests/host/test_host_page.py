"""The host page is for whoever started the server, and nobody else is shown a table."""

import re
import sys
import webbrowser
from types import SimpleNamespace

import pytest

from scorekeeper.host import cli, host_page
from scorekeeper.web.display.formatting import qr_code
from tests.helpers.command import run, started
from tests.helpers.junk import routes
from tests.helpers.loopback import free_port
from tests.helpers.phones import page, words


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Runs the command at a terminal with a display, and calls `visit` where it would serve."""
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(cli, "stop_on_signals", lambda: None)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(
        host_page, "Thread", lambda target, args, **_: SimpleNamespace(start=lambda: target(*args))
    )

    def start(*flags, terminal=True, visit=lambda app, link: None):
        seen = SimpleNamespace(port=free_port(), opened=opened)

        def serve(app, *_):
            seen.output = capsys.readouterr().out
            seen.link = next(iter(re.findall(r"\S+/host/\S+", seen.output)), None)
            seen.visited = visit(app, seen.link)

        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        monkeypatch.setattr(cli, "serve_until_stopped", serve)
        assert run(*flags, "--host", "127.0.0.1", "--port", seen.port, "--data-dir", tmp_path) == 0
        return seen

    return start


@pytest.fixture
def tables(tmp_path):
    with started(tmp_path) as phone:
        return [phone.start(names).table for names in (["Zebedee", "Yolanda"], ["<i>Cy", "Dee"])]


def test_the_browser_opens_on_every_table_with_its_code(start, tables, tmp_path):
    seen = start(visit=lambda app, link: app.test_client().get(link))
    assert seen.opened == [seen.link]
    links = [f"http://127.0.0.1:{seen.port}{table}" for table in reversed(tables)]
    assert [link["href"] for link in page(seen.visited).select(".codes a")[:2]] == links
    assert all(qr_code(link) in seen.visited.text for link in links)
    assert words(seen.visited, ".codes h2").startswith("<i>Cy and Dee Zebedee and Yolanda")
    assert str(tmp_path / "scorekeeper.db") in words(seen.visited, "#kept")
    assert str(tmp_path / "scorekeeper-backups" / "backup-0001-") in words(seen.visited, "#kept")
    assert seen.visited.headers["Cache-Control"] == "no-store"


def test_the_secret_is_stored_nowhere_and_ends_with_its_server(start, tables, tmp_path):
    old = start().link
    secret = old.rpartition("/")[2].encode()
    assert not any(secret in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    refusal = start(visit=lambda app, _: app.test_client().get(old)).visited
    assert refusal.status_code == 404
    assert "new link at each start" in words(refusal)


@pytest.mark.parametrize("flags", ["--no-browser", "--no-browser serve", "serve --no-browser"])
def test_no_browser_only_prints_the_link(start, flags):
    seen = start(*flags.split())
    assert seen.link
    assert seen.opened == []


def test_with_no_display_the_link_is_only_printed(start, monkeypatch):
    monkeypatch.setattr(host_page, "sys", SimpleNamespace(platform="linux", stdout=sys.stdout))
    monkeypatch.delenv("DISPLAY")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    seen = start()
    assert seen.link
    assert seen.opened == []


@pytest.mark.parametrize("flags", ["--proxies 1", "--public-url https://rummy.test", "--hosted 1"])
def test_a_hosted_server_has_no_host_page_and_prints_no_table(start, tables, flags):
    seen = start(*flags.split(), visit=lambda app, _: app.test_client().get("/host/" + "0" * 32))
    assert (seen.link, seen.opened, seen.visited.status_code) == (None, [], 404)
    assert "/t/" not in seen.output


def test_the_secret_is_never_written_to_a_log(start):
    seen = start(terminal=False)
    assert (seen.link, seen.opened) == (None, [])


@pytest.mark.parametrize("stranger", ["127.0.0.1", "::1", "192.168.1.77"])
def test_a_stranger_gets_no_table_from_any_page(start, tables, stranger):
    def visit(app, link):
        assert "Zebedee" in app.test_client().get(link).text
        client, guess = app.test_client(), "0" * 32
        paths = ["/host", "/host/", f"/host/{guess}", *routes(app, "GET", guess)]
        replies = [client.get(path, environ_base={"REMOTE_ADDR": stranger}) for path in paths]
        return "".join(reply.text + str(reply.headers) for reply in replies)

    seen = start(visit=visit)
    private = ["Zebedee", "scorekeeper.db", *(at.rpartition("/")[2] for at in [*tables, seen.link])]
    assert "Rummy 500" in seen.visited
    assert [secret for secret in private if secret in seen.visited] == []
