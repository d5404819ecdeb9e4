"""The server's loop, around an app that answers /N with N bytes and a POST with its body."""

import http.client
import multiprocessing
from contextlib import closing

import pytest
from waitress.server import create_server

from scorekeeper.web.listening import listen

LARGE = 30_000_000  # more than the system's buffers hold, and than waitress's


def app(environ, start):
    body = environ["wsgi.input"].read() or b"x" * int(environ["PATH_INFO"][1:])
    start("200 OK", [("Content-Length", str(len(body)))])
    return [body[at : at + 100_000] for at in range(0, len(body), 100_000)]


def serve(ports, idle):
    connections = {}
    limits = {"connection_limit": 30, "channel_timeout": idle, "cleanup_interval": 1}
    ports.put(create_server(app, connections, host="127.0.0.1", port=0, **limits).effective_port)
    listen(connections)


@pytest.fixture
def connect(request):
    context = multiprocessing.get_context("spawn")
    ports = context.Queue()
    server = context.Process(target=serve, args=(ports, getattr(request, "param", 120)))
    server.start()
    port = int(ports.get(timeout=60))
    yield lambda: http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    server.kill()
    server.join()


def size(phone, asked):
    phone.request("GET", f"/{asked}")
    return len(phone.getresponse().read())


def test_a_phone_that_reads_slowly_holds_up_nobody_and_misses_nothing(connect):
    with closing(connect()) as slow, closing(connect()) as other:
        slow.request("GET", f"/{LARGE}")
        answer = slow.getresponse()
        assert [size(other, n) for n in range(20)] == list(range(20))
        assert answer.read() == b"x" * LARGE
        assert size(slow, 5) == 5


def test_a_large_upload_arrives_whole(connect):
    sent = bytes(range(256)) * 20_000
    with closing(connect()) as phone:
        phone.request("POST", "/", sent)
        assert phone.getresponse().read() == sent


def test_phones_that_leave_at_any_moment_make_room_for_new_ones(connect):
    for turn in range(300):
        with closing(connect()) as phone:
            assert size(phone, turn) == turn
            phone.sock.sendall([b"", b"GET /1 HT", b"GET /900000 HTTP/1.1\r\n\r\n"][turn % 3])


def test_requests_sent_together_are_answered_in_order(connect):
    with closing(connect()) as phone:
        phone.connect()
        phone.sock.sendall(b"GET /2 HTTP/1.1\r\n\r\nGET /3 HTTP/1.1\r\nConnection: close\r\n\r\n")
        answers = phone.sock.makefile("rb").read().split(b"HTTP/1.1 200 OK")[1:]
    assert [answer.split(b"\r\n\r\n")[1] for answer in answers] == [b"xx", b"xxx"]


@pytest.mark.parametrize("connect", [1], indirect=True)
def test_a_phone_that_has_gone_quiet_is_let_go(connect):
    with closing(connect()) as phone:
        assert size(phone, 1) == 1
        assert phone.sock.recv(1) == b""
