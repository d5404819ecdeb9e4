"""The hosting manual's recipes, run as they are written."""

import json
import shlex
import shutil
from configparser import ConfigParser

import psutil
import pytest

from tests.helpers.caddy import Caddy
from tests.helpers.loopback import Client, Process, Server, free_port
from tests.helpers.manual import recipe

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {
        listen 127.0.0.1:PORT;
        RECIPE
    }
}
"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--proxies", "1") as server:
        yield server


@pytest.fixture
def nginx(server, tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    port, config = free_port(), tmp_path / "nginx.conf"
    block = recipe("nginx").replace(":8500", f":{server.port}")
    config.write_text(NGINX.replace("PORT", str(port)).replace("RECIPE", block))
    command = ["nginx", "-e", "stderr", "-p", str(tmp_path), "-c", str(config)]
    with Process(port, command, {}) as nginx:
        yield nginx


def play_until_the_server_dies(phone, server, origin):
    """Gives the table's token, after requests that carried it have failed at the proxy."""
    game = phone.start_game(["Ann", "Bob"])
    table = game.split("/games")[0]
    phone.headers["Referer"] = origin + game
    phone.post(game + "/hands/1/totals", **{"seat-1-net": 10, "seat-2-net": -20})
    assert json.loads(phone.get(game + ".json").text)["totals"] == [10, -20]
    assert origin + table in phone.get(table + "/invite").text
    server.kill()
    assert phone.get(table + "/version").status == 502
    assert phone.post(game + "/hands/2/edit", seat=1, net=5).status == 502
    return table.removeprefix("/t/")


def test_caddy_serves_https_and_logs_an_outage_without_links(server, tmp_path):
    with Caddy(tmp_path, server.port) as caddy:
        sockets = psutil.Process(caddy.process.pid).net_connections()
        assert {socket.laddr for socket in sockets} == {("127.0.0.1", caddy.port)}
        assert "Secure" in caddy.client().get("/new").headers["Set-Cookie"]
        token = play_until_the_server_dies(caddy.client(), server, caddy.origin)
    assert "connection refused" in caddy.output
    assert token not in caddy.output + server.output


def test_nginx_passes_the_host_on_and_logs_no_links(server, nginx, tmp_path):
    phone = Client(nginx.port)
    phone.headers["Host"] = f"rummy.test:{nginx.port}"
    token = play_until_the_server_dies(phone, server, f"http://rummy.test:{nginx.port}")
    assert token not in nginx.output + (tmp_path / "access.log").read_text() + server.output


def test_the_units_command_keeps_links_out_of_the_journal(tmp_path):
    unit = ConfigParser()
    unit.read_string(recipe("systemd"))
    _program, *flags = shlex.split(unit["Service"]["ExecStart"])
    with Server(tmp_path, *flags) as server:
        Client(server.port).start_game(["Ann", "Bob"])
        server.kill()
        server.start()
    assert server.output.count("open https://rummy.example") == 2
    assert "/t/" not in server.output
