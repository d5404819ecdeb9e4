"""The real server, meeting rude clients, tight limits and the order to stop."""

import json
import shutil
import signal
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from scorekeeper.host.serving import listen
from scorekeeper.settings import read_settings
from scorekeeper.storage.database import CommandError
from tests.helpers.loopback import Client, Server, free_port

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits"),
]

GET = b"GET /healthz HTTP/1.1\r\nHost: rummy.test\r\n\r\n"
POST = b"POST /new HTTP/1.1\r\nHost: rummy.test\r\nContent-Length: 99\r\n"
EXPECT = b"Expect: 100-continue\r\n"


def server_after(preparation, data_dir):
    """A server whose process first runs these lines of Python."""
    program = f"{preparation}\nfrom scorekeeper.host.cli import main\nmain()"
    return Server(data_dir, command=[sys.executable, "-c", program])


def with_open_files(soft, hard, data_dir):
    limit = f"from resource import *; setrlimit(RLIMIT_NOFILE, ({soft}, {hard}))"
    return server_after(limit, data_dir)


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def test_clients_that_hang_up_do_not_stop_the_server(tmp_path):
    unfinished = [GET + POST + EXPECT + b"\r\n", POST + EXPECT + b"\r\n", POST + b"\r\nhalf", POST]
    with Server(tmp_path) as server:
        for request in unfinished:
            for _ in range(200):
                with connect(server) as client:
                    client.sendall(request)
            assert Client(server.port).get("/healthz").status == 200


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_one_whole_file(tmp_path, stop):
    # As in a terminal: a test run in the background inherits these as ignored.
    usual = "from signal import *; signal(SIGINT, default_int_handler); signal(SIGHUP, SIG_DFL)"
    with server_after(usual, tmp_path / "data") as server:
        phone = Client(server.port)
        game = phone.start_game(["Ann", "Bob"])
        phone.post(game + "/hands/1/totals", **{"seat-1-net": 10, "seat-2-net": -20})
        server.process.send_signal(signal.Signals[stop])
        assert server.process.wait(30) == 0
    (database,) = (tmp_path / "data").glob("scorekeeper.db*")
    shutil.copy(database, tmp_path)
    with Server(tmp_path) as copy:
        assert json.loads(Client(copy.port).get(game + ".json").text)["totals"] == [10, -20]


def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    with server_after("from signal import *; signal(SIGHUP, SIG_IGN)", tmp_path) as server:
        server.process.send_signal(signal.SIGHUP)
        assert Client(server.port).start_game(["Ann", "Bob"]).endswith("/games/1")


def test_the_256_open_files_of_macos_are_raised(tmp_path):
    with with_open_files(256, 2500, tmp_path) as server, ExitStack() as idle:
        for _ in range(260):
            idle.enter_context(connect(server))
        assert Client(server.port).get("/healthz").status == 200
    assert "open files" not in server.output


def test_where_the_limit_cannot_be_raised_further_connections_wait(tmp_path):
    with with_open_files(256, 256, tmp_path) as server:
        phone = Client(server.port)
        phone.get("/healthz")
        with ExitStack() as idle:
            for _ in range(260):
                idle.enter_context(connect(server))
            # The server can accept a connection for each request that it answers meanwhile.
            assert {phone.get("/healthz").status for _ in range(260)} == {200}
            assert server.output.count("reached the connection limit") == 1
            assert phone.start_game(["Ann", "Bob"]).endswith("/games/1")
        assert Client(server.port).get("/healthz").status == 200
    assert "The limit of 256 open files leaves room for 96 connections." in server.output
    assert "Too many open files" not in server.output


def test_on_windows_the_port_is_not_taken_for_sharing(monkeypatch):
    monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    settings = read_settings({"host": "127.0.0.1", "port": str(free_port())})
    with listen(settings) as (first,):
        assert not first.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        with pytest.raises(CommandError, match="already in use"), listen(settings):
            pass
