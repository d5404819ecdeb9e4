"""Real servers on 127.0.0.1, and a bare HTTP client for them."""

import http.client
import io
import json
import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

SCOREKEEPER = (sys.executable, "-c", "from scorekeeper.host.cli import main; main()")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Process:
    """A program that listens on a port of 127.0.0.1. It can be killed and started again."""

    def __init__(self, port: int, command: Sequence[str], env: Mapping[str, str]) -> None:
        self.port = port
        self._command = command
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
        self._env = {**inherited, **env}
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (it outlives each run)

    def launch(self) -> None:
        self.process = subprocess.Popen(
            self._command, env=self._env, stdout=self._log, stderr=subprocess.STDOUT
        )

    def probe(self) -> None:
        """Raises OSError until the program is ready."""
        socket.create_connection(("127.0.0.1", self.port)).close()

    def wait(self) -> None:
        give_up = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < give_up:
            try:
                return self.probe()
            except OSError:
                time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"{self._command[0]} did not start:\n{self.output}")

    def start(self) -> Self:
        self.launch()
        self.wait()
        return self

    def kill(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def output(self) -> str:
        self._log.seek(0)
        return self._log.read().decode()

    __enter__, __exit__ = start, kill


class Server(Process):
    """Scorekeeper, which keeps its port and data through a stop or a kill."""

    def __init__(
        self,
        data_dir: Path,
        *flags: str,
        command: Sequence[str] = SCOREKEEPER,
        env: Mapping[str, str] | None = None,
    ) -> None:
        port = free_port()
        place = ["--host", "127.0.0.1", "--port", str(port), "--data-dir", str(data_dir)]
        super().__init__(port, [*command, *place, *flags], {"PYTHONUTF8": "1", **(env or {})})

    def probe(self) -> None:
        if Client(self.port).get("/healthz").status != 200:
            raise ConnectionError("The database does not answer.")


_GZIP_OR_DEFLATE = 32 + zlib.MAX_WBITS


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes  # as it came

    @property
    def text(self) -> str:
        if not self.headers["Content-Encoding"]:
            return self.body.decode()
        return zlib.decompress(self.body, _GZIP_OR_DEFLATE).decode()


class Client:
    """One phone: a kept-alive connection, a cookie and a CSRF token."""

    def __init__(self, port: int) -> None:
        self.headers = {"Accept-Encoding": "gzip, deflate"}
        self.connect(port)

    def connect(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def secure(self, host: str, authority: Path) -> None:
        """Speak HTTPS, as to `host`, until this connection closes."""
        port = self._connection.port
        plain = socket.create_connection(("127.0.0.1", port), timeout=30)
        context = ssl.create_default_context(cafile=authority)
        self._connection.sock = context.wrap_socket(plain, server_hostname=host)
        self.headers |= {"Host": f"{host}:{port}", "Referer": f"https://{host}:{port}/"}

    def get(self, path: str) -> Reply:
        return self._send("GET", path, None, {})

    def post(self, path: str, **fields: object) -> Reply:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._send(
            "POST", path, urlencode({"csrf_token": self._csrf, **fields}).encode(), form
        )

    def post_json(self, path: str, value: object) -> Reply:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self._csrf}
        return self._send("POST", path, json.dumps(value).encode(), headers)

    def upload(self, data: bytes) -> Reply:
        file = FileStorage(io.BytesIO(data), "upload")
        boundary, body = encode_multipart({"csrf_token": self._csrf, "file": file})
        form = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        return self._send("POST", "/import", body, form)

    def start_game(self, names: Sequence[str], **options: object) -> str:
        """The new game's address."""
        players = {f"players-{at}": name for at, name in enumerate(names)}
        return self.post("/new", **players, **options).headers["Location"]

    @cached_property
    def _csrf(self) -> str:
        return str(re.findall(r'"csrf_token" value="([^"]+)', self.get("/new").text)[0])

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        try:
            self._connection.request(method, path, body, self.headers | headers)
            response = self._connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            raise ConnectionError(error) from error
        if cookie := reply.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return reply
