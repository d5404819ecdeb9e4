"""`make run` says what a computer lacks, and recovers once that is mended."""

import shutil
import subprocess
import sys

import pytest

from tests.helpers.checkout import CHECKOUT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

PYTHON_3_9 = """[ "$1" = -c ] && exec {python} -c "import sys; sys.version_info = (3, 9, 6); $2" """
# Debian's leaves a .venv with no pip in it.
WITHOUT_VENV = """[ "$2" = venv ] && {python} "$@" --without-pip && exit 1; exec {python} "$@" """


def make_venv(folder, python):
    command = ["make", "-f", CHECKOUT / "Makefile", ".venv/pyvenv.cfg", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("#!/bin/sh\n" + body.format(python=sys.executable))
    path.chmod(0o755)
    return path


def test_an_old_python_is_named_even_if_it_has_made_a_venv(tmp_path):
    script(tmp_path / ".venv/bin/python", PYTHON_3_9)
    for python in (script(tmp_path / "python3", PYTHON_3_9), tmp_path / "missing"):
        made = make_venv(tmp_path, python)
        assert made.returncode != 0
        assert "needs Python 3.11 or later" in made.stdout


def test_a_missing_venv_package_is_named_and_the_next_run_recovers(tmp_path):
    lacking = script(tmp_path / "python3", WITHOUT_VENV)
    made = make_venv(tmp_path, lacking)
    assert made.returncode != 0
    assert "apt install python3-venv" in made.stdout
    assert make_venv(tmp_path, sys.executable).returncode == 0
    assert (tmp_path / ".venv/bin/pip").exists()
    assert make_venv(tmp_path, lacking).returncode == 0  # a sound .venv is left alone
