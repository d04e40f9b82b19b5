"""Runs `mus doctor` in a process of its own, which takes its libraries and its waiting with it."""

import logging
import subprocess
import sys
from threading import Lock

import msgspec

from mus_site.operating.doctor.finding import Finding, fault

logger = logging.getLogger(__name__)

SECONDS = 55

_one_at_a_time = Lock()


def run() -> dict[str, Finding]:
    command = [sys.executable, "-m", "mus_site.cli", "doctor", "--json"]
    try:
        with _one_at_a_time:
            done = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS, check=False)
        return msgspec.json.decode(done.stdout, type=dict[str, Finding])
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        logger.exception("The checks did not finish")
        return {"checks": fault("They did not finish.", "Run `mus doctor` on the server, to see why.")}
