"""The `scorekeeper` command, run in the test's own process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.host.cli import main
from scorekeeper.host.opening import opened
from scorekeeper.settings import read_settings
from tests.helpers.phones import Phone


def run(*arguments: object) -> object:
    """Gives 0, or else the command's status or its sentence of refusal."""
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return stopped.value.code


@contextmanager
def started(data_dir: Path, cookie: str | None = None, serving: bool = True) -> Iterator[Phone]:
    """Starts and stops the app as the command does, without a port, and gives a phone."""
    with opened(read_settings({"data_dir": str(data_dir)}), serving) as app:
        phone = Phone(app)
        if cookie:
            phone.client.set_cookie("scorekeeper", cookie)
        yield phone
