"""The machine's own programs: apt and systemd."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from django.core.management import CommandError
from msgspec import Struct


class Unit(Struct, frozen=True):
    enabled: bool
    active: bool
    #: In seconds since 1970.
    started: int


def check_usable() -> None:
    elsewhere = "`--write-to DIR` only writes the files, and works anywhere."
    if sys.platform != "linux" or not shutil.which("apt-get") or not Path("/run/systemd/system").is_dir():
        raise CommandError(f"This needs Debian or Ubuntu, running systemd. {elsewhere}")
    if os.geteuid() != 0:
        raise CommandError(f"Run this as root. {elsewhere}")


def run(*command: str | Path) -> str:
    words = [str(word) for word in command]
    done = _attempt(*words)
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).strip().splitlines()[-15:])
        raise CommandError(f"`{shlex.join(words)}` failed:\n{said}\nMend that, and run this again.")
    return done.stdout


def succeeds(*command: str) -> bool:
    return _attempt(*command).returncode == 0


def is_installed(package: str) -> bool:
    return _attempt("dpkg-query", "--show", "--showformat=${db:Status-Status}", package).stdout == "installed"


def install(packages: list[str]) -> None:
    # A new server is often still installing its own updates.
    apt = ("apt-get", "--yes", "--option=DPkg::Lock::Timeout=300")
    run(*apt, "update")
    run(*apt, "install", "--no-install-recommends", *packages)


def unit(name: str) -> Unit:
    shown = "--property=UnitFileState,ActiveState,ActiveEnterTimestamp"
    lines = run("systemctl", "show", "--timestamp=unix", shown, name).splitlines()
    state = dict(line.split("=", 1) for line in lines)
    started = int(state["ActiveEnterTimestamp"].lstrip("@") or 0)
    return Unit(state["UnitFileState"] == "enabled", state["ActiveState"] == "active", started)


def _attempt(*command: str) -> subprocess.CompletedProcess[str]:
    # Python's variables would make pip take this program's packages for the service's.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    variables = {"DEBIAN_FRONTEND": "noninteractive", "PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
    return subprocess.run(
        command,
        env=inherited | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
