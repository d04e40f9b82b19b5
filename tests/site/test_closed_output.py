"""`mus ... | head`: the reader goes away before the command has finished writing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mus_site import cli

ROOT = Path(__file__).parents[2]


@pytest.mark.sweep
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command",
    ["-m mus_site.cli replay -", "-m mus_site.cli", "-m mus_site.cli help", "manage.py replay - --json"],
)
def test_a_command_ends_quietly_when_nobody_reads_it(command, unbuffered, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as output:
        ended = subprocess.run(
            [sys.executable, *command.split()],
            input=b"{}\n",
            stdout=output,
            stderr=subprocess.PIPE,
            cwd=ROOT,
            env=os.environ | {"MUS_DATA_DIR": str(tmp_path), "PYTHONUNBUFFERED": unbuffered},
            check=False,
        )
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.usefixtures("capfd")
def test_any_other_broken_pipe_is_still_shown(monkeypatch):
    def fail(_arguments):
        raise BrokenPipeError

    monkeypatch.setattr(cli, "execute_from_command_line", fail)
    with pytest.raises(BrokenPipeError):
        cli.manage()
