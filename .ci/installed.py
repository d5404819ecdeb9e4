"""Installs the app outside the checkout and uses it: from a wheel, from a git URL, and with the
lowest versions that pyproject.toml allows."""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from tests.helpers.loopback import Client, Server

CHECKOUT = Path(__file__).resolve().parent.parent
PINNED = CHECKOUT / "constraints.txt"


def write_lowest_versions(path: Path) -> Path:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    path.write_text("\n".join(project["dependencies"]).replace(">=", "=="))
    return path


def check(source: str, constraints: Path, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    install = [folder / "bin/pip", "install", "--quiet", "--constraint", constraints, source]
    subprocess.run(install, check=True)
    with Server(folder / "data", command=[str(folder / "bin/scorekeeper")]) as server:
        phone = Client(server.port)
        game = phone.start_game(["Ann", "Bob"])
        phone.post(game + "/hands/1/edit", seat=1, melded="A 2 3")
        phone.post(game + "/hands/1/edit", seat=2, held="A")
        assert json.loads(phone.get(game + ".json").text)["totals"] == [6, -15]
        files = re.findall(r'"(/static/[^"]+)"', phone.get(game).text)
        assert {phone.get(file).status for file in files} == {200}
        assert "call-tie" in phone.get("/rules.json?q=we+both+yelled+rummy").text
        assert "<svg" in phone.get(game.split("/games")[0] + "/invite").text
        assert phone.upload("Zoë,Bob\n80,25\n".encode("cp1252")).status == 303
    print(f"Runs when installed from {source} with {constraints.name}")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([*pip, "wheel", "--quiet", "--no-deps", CHECKOUT], check=True)
    wheel = str(next(Path(scratch).glob("*.whl")))
    check(wheel, PINNED, Path(scratch, "from-wheel"))
    check(f"git+{CHECKOUT.as_uri()}", PINNED, Path(scratch, "from-git"))
    check(wheel, write_lowest_versions(Path(scratch, "lowest.txt")), Path(scratch, "lowest"))
    os.chdir(CHECKOUT)
