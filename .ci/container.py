"""Builds the Dockerfile with buildah, scores a hand in it, and finds that hand after a restart.

It runs as root, and makes its own Debian base, so that it needs no Docker engine and no registry.
"""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.helpers.loopback import Client, Process, free_port

CHECKOUT = Path(__file__).resolve().parent.parent
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def build(buildah: list[str], scratch: Path) -> None:
    archive = str(scratch / "base.tar")
    packages = "--include=libstdc++6,passwd,python3-venv"
    output_of("mmdebstrap", "--quiet", "--variant=essential", packages, "bookworm", archive)
    base = output_of(*buildah, "from", "scratch")
    output_of(*buildah, "add", base, archive, "/")
    # pip must trust whatever this machine trusts.
    output_of(*buildah, "copy", base, CERTIFICATES, CERTIFICATES)
    variables = ["--env", f"PIP_CERT={CERTIFICATES}", "--env", "PATH=/usr/sbin:/usr/bin"]
    output_of(*buildah, "config", *variables, base)
    output_of(*buildah, "commit", "--quiet", "--rm", base, "base")
    # Only Docker's format has a place for the health check.
    flags = ["--format", "docker", "--build-arg", "BASE=localhost/base", "--tag", "scorekeeper"]
    output_of(*buildah, "build", "--quiet", *flags, str(CHECKOUT))


@contextmanager
def running(buildah: list[str], container: str) -> Iterator[Client]:
    image = json.loads(output_of(*buildah, "inspect", "--type", "image", "scorekeeper"))
    config, port = image["Docker"]["config"], free_port()
    assert list(config["Volumes"]) == ["/data"]
    variables = ["--env", f"PORT={port}", "--env", "SCOREKEEPER_HOST=127.0.0.1"]
    run = [*buildah, "run", *variables, container, "--"]
    with Process(port, [*run, *config["Cmd"]], {}) as server:
        *_, program = psutil.Process(server.process.pid).children(recursive=True)
        try:
            assert program.uids().effective != 0
            output_of(*run, *config["Healthcheck"]["Test"][1:])
            yield Client(port)
        finally:
            program.terminate()
        assert server.process.wait(30) == 0
    assert "Scorekeeper is running" in server.output
    assert "/t/" not in server.output


with tempfile.TemporaryDirectory() as name:
    os.environ["BUILDAH_ISOLATION"] = "chroot"
    buildah = ["buildah", "--storage-driver=vfs", f"--root={name}/root", f"--runroot={name}/run"]
    build(buildah, Path(name))
    container = output_of(*buildah, "from", "scorekeeper")
    with running(buildah, container) as phone:
        game = phone.start_game(["Ann", "Bob"])
        phone.post(game + "/hands/1/edit", seat=1, melded="A 2 3")
        phone.post(game + "/hands/1/edit", seat=2, held="A")
    with running(buildah, container) as phone:
        assert json.loads(phone.get(game + ".json").text)["totals"] == [6, -15]
    # What is outside the volume is lost whenever the container is replaced.
    assert not list(Path(output_of(*buildah, "mount", container)).rglob("scorekeeper.db"))
print("The container keeps a hand through a restart")
