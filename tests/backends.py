"""Real PostgreSQL and Redis servers, on free loopback ports and in temporary folders.

`python -m tests.backends COMMAND...` runs a command with DATABASE_URL and REDIS_URL pointing at them.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.programs import require

PATIENCE = 60
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
#: Below the range that outgoing connections use. Each worker has its own, and gives each out once.
_PORTS = iter(sorted(range(20000 + _WORKER, 32000, _WORKERS), key=lambda _: secrets.randbits(32)))


def free_port():
    """Nothing else takes it before its server starts, or while that restarts."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is left")


class Daemon:
    #: Ends it at once, as a crash would, and takes its children along.
    crash_signal = signal.SIGKILL
    #: Options for `subprocess` that choose who runs it.
    identity = {}

    def __init__(self):
        self.port = free_port()
        self._process = None

    def command(self):
        raise NotImplementedError

    def prepare(self):
        pass

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.identity
            )
        deadline = time.monotonic() + PATIENCE
        while not self.is_ready():
            assert self._process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    def crash(self):
        if self._process:
            self._process.send_signal(self.crash_signal)
            self._process.wait(PATIENCE)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"mus-{type(self).__name__.lower()}-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self.folder)


class Redis(Daemon):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [require("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Daemon):
    crash_signal = signal.SIGQUIT
    # It refuses to run as root.
    identity = {"user": "nobody"} if os.geteuid() == 0 else {}

    def __init__(self):
        super().__init__()
        # Debian keeps the server's programs off PATH.
        packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
        self._programs = Path(require("initdb", *packaged)).resolve().parent

    def new_database(self):
        """The URL of an empty one."""
        name = f"mus_{secrets.token_hex(4)}"
        self._client("createdb", name, check=True)
        return f"postgres://mus@127.0.0.1:{self.port}/{name}"

    def prepare(self):
        if self.identity:
            shutil.chown(self.folder, "nobody")
        options = ["--username=mus", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [self._programs / "initdb", *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.identity)

    def command(self):
        # Tests crash processes, never the machine, so waiting for the disk would only slow them.
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        return [self._programs / "postgres", *options]

    def is_ready(self):
        return self._client("pg_isready", "--dbname=postgres", check=False).returncode == 0

    def _client(self, program, *arguments, check):
        command = [self._programs / program, "-h", "127.0.0.1", "-p", str(self.port), "-U", "mus", *arguments]
        return subprocess.run(command, check=check, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Postgres() as postgres, Redis() as redis:
            variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            status = subprocess.run(sys.argv[1:], env=os.environ | variables).returncode
    except pytest.skip.Exception as missing:
        print(f"Skipped: {missing}")
    else:
        sys.exit(status)
