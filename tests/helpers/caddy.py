"""Caddy on 127.0.0.1, from the manual's Caddyfile, with a certificate of its own making."""

import shutil
from pathlib import Path

import pytest

from .loopback import Client, Process, free_port
from .manual import recipe

HOST = "rummy.test"

# Global options that keep Caddy on loopback, away from ACME and out of the trust store.
CONFINED = """{
	admin off
	default_bind 127.0.0.1
	auto_https disable_redirects
	local_certs
	skip_install_trust
	ocsp_stapling off
"""


class Caddy(Process):
    """Stands in front of the Scorekeeper at `upstream_port`, which needs `--proxies 1`."""

    def __init__(self, folder: Path, upstream_port: int) -> None:
        if not shutil.which("caddy"):
            pytest.skip("Caddy is not installed")
        port = free_port()
        self.origin = f"https://{HOST}:{port}"
        self._authority = folder / "caddy/pki/authorities/local/root.crt"
        text = CONFINED + recipe("caddyfile").removeprefix("{\n")
        text = text.replace("rummy.example", self.origin).replace(":8500\n", f":{upstream_port}\n")
        caddyfile = folder / "Caddyfile"
        caddyfile.write_text(text)
        homes = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        super().__init__(port, ["caddy", "run", "--config", str(caddyfile)], homes)

    def client(self) -> Client:
        client = Client(self.port)
        client.secure(HOST, self._authority)
        return client

    def probe(self) -> None:
        self.client()  # the port opens before the certificate is made
