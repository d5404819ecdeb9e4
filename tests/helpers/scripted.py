"""Phones that run the real scripts in Node, against an app in this process."""

import json
import shutil
import subprocess

import pytest

from tests.helpers.checkout import CHECKOUT


class Scripts:
    def __init__(self):
        if not shutil.which("node"):
            pytest.skip("No Node, which runs the phones' scripts.")
        self._node = subprocess.Popen(
            ["node", str(CHECKOUT / "tests/scripts/for_python.js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def close(self):
        self._node.communicate()

    def run(self, action, network=None, **details):
        """`network` is given each request, and returns the response, or None to lose it."""
        self._tell({"action": action, **details})
        while "request" in (message := json.loads(self._node.stdout.readline())):
            response = network(message["request"])
            self._tell(
                response
                and {
                    "status": response.status_code,
                    "headers": dict(response.headers),
                    "text": response.text,
                }
            )
        return message["result"]

    def _tell(self, message):
        print(json.dumps(message), file=self._node.stdin, flush=True)
