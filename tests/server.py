"""A real `mus serve`, since pytest-django's live server has no WebSockets."""

import os
import re
import subprocess
import sys
from pathlib import Path


class Server:
    def __init__(self, data_dir, command=None, port=0, **environment):
        self.data_dir = Path(data_dir)
        self.log = self.data_dir / "server.log"
        self.port = port
        self._command = command or [sys.executable, "-m", "tests.seeded_server"]
        self._cwd = self.data_dir if command else Path(__file__).parents[1]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("MUS_", "DJANGO_")) and name not in ("DATABASE_URL", "REDIS_URL")
        }
        usual = {"MUS_DATA_DIR": str(data_dir), "MUS_PACE": "0", "MUS_REVIEW_PERCENT": "0"}
        self._environment = {**inherited, **usual, **environment}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """Returns once it is listening. A restart uses the same port."""
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                [*self._command, "serve", "--port", str(self.port)],
                env=self._environment,
                cwd=self._cwd,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        address = re.search(r":(\d+)/", self._process.stdout.readline())
        assert address, self.log.read_text()
        self.port = int(address[1])
        return self

    def run(self, *arguments, **environment):
        """Another `mus` command, with the same data and variables."""
        return subprocess.run(
            [*self._command, *map(str, arguments)],
            env=self._environment | environment,
            cwd=self._cwd,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def terminate(self):
        """Sends SIGTERM, and returns the exit status."""
        self._process.terminate()
        return self._process.wait(60)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
