"""A copy of the app that a test can change, as a new release would."""

import shutil
import sys
from pathlib import Path

from tests.helpers.loopback import Server

CHECKOUT = Path(__file__).parents[2]


def copy_checkout(copy: Path) -> Path:
    for folder in ("scorekeeper", "static", "templates"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    return copy


def server_from(copy: Path, data: Path) -> Server:
    program = f"import sys; sys.path.insert(0, {str(copy)!r}); from scorekeeper.host import cli"
    return Server(data, command=(sys.executable, "-c", f"{program}; cli.main()"))
