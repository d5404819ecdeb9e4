"""Installs the app from a wheel and from a git URL, and scores a hand with each, elsewhere."""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.helpers.loopback import Client, Server

CHECKOUT = Path(__file__).resolve().parent.parent


def check(source: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", source], check=True)
    with Server(folder / "data", command=[str(folder / "bin/scorekeeper")]) as server:
        phone = Client(server.port)
        game = phone.start_game(["Ann", "Bob"])
        phone.post(game + "/hands/1/edit", seat=1, melded="A 2 3")
        phone.post(game + "/hands/1/edit", seat=2, held="A")
        assert json.loads(phone.get(game + ".json").text)["totals"] == [6, -15]
        files = re.findall(r'"(/static/[^"]+)"', phone.get(game).text)
        assert {phone.get(file).status for file in files} == {200}
        assert "call-tie" in phone.get("/rules.json?q=we+both+yelled+rummy").text
    print(f"Runs when installed from {source}")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([*pip, "wheel", "--quiet", "--no-deps", CHECKOUT], check=True)
    check(str(next(Path(scratch).glob("*.whl"))), Path(scratch, "from-wheel"))
    check(f"git+{CHECKOUT.as_uri()}", Path(scratch, "from-git"))
    os.chdir(CHECKOUT)
