"""A real coturn on loopback, with the configuration that `mus deploy` writes."""

import socket
import subprocess
from time import monotonic, sleep

from mus_site.operating.deploying.site import Site
from tests.backends import free_port
from tests.programs import require


class Coturn:
    def __init__(self, folder):
        self._program, self._folder = require("turnserver"), folder
        self.port = free_port()
        written = Site("mus.test", "YOUR_SECRET").text_of("turnserver.conf")
        (folder / "turnserver.conf").write_text(written.replace("port=3478", f"port={self.port}"))
        self.environment = {"MUS_TURN_URLS": f"turn:127.0.0.1:{self.port}", "MUS_TURN_SECRET": "YOUR_SECRET"}

    def start(self):
        """Returns once it is listening."""
        log = self._folder / "turn.log"
        options = [
            *("--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1", "--allow-loopback-peers"),
            *("--denied-peer-ip=1.0.0.0-126.255.255.255", "--denied-peer-ip=128.0.0.0-255.255.255.255"),
            *("--allowed-peer-ip=127.0.0.1", "--relay-threads=1", "--simple-log", f"--log-file={log}"),
            *(f"--pidfile={self._folder / 'pid'}", f"--db={self._folder / 'turndb'}"),
        ]
        self._process = subprocess.Popen(
            [self._program, "-c", self._folder / "turnserver.conf", *options],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = monotonic() + 30
        while not self._listening():
            if self._process.poll() is not None or monotonic() > deadline:
                self.kill()
                raise AssertionError(log.read_text())
            sleep(0.05)
        return self

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()
