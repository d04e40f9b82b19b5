"""Machines on networks of their own, with no way out. They need no root, and go when their processes end."""

import subprocess
from pathlib import Path

from tests.programs import require


class Machine:
    """A network namespace, whose only name service is `hosts`. One made `beside` it can be wired to it."""

    def __init__(self, folder, hosts, beside=None):
        folder.mkdir()
        self.folder, self._ip = folder, require("ip", "/usr/sbin/ip")
        unshare = [require("unshare"), "--net", "--mount"]
        command = [*beside.enter, *unshare] if beside else [*unshare, "--map-root-user"]
        # It lasts until its input closes, so it cannot outlive the tests.
        self._holder = subprocess.Popen(
            [*command, "sh", "-c", "echo ready; exec cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self._holder.stdout.readline() == b"ready\n", "This system allows no user namespaces."
        self.enter = [require("nsenter"), f"--target={self._holder.pid}", "--user", "--net", "--mount"]
        self.enter += ["--preserve-credentials", f"--wd={Path(__file__).parents[2]}"]
        files = {
            "hosts": f"127.0.0.1 localhost\n{hosts}\n",
            "nsswitch.conf": "hosts: files\n",
            "resolv.conf": "",
        }
        for name, text in files.items():
            (folder / name).write_text(text)
            self.run("mount", "--bind", folder / name, f"/etc/{name}")
        self.run("sh", "-c", "echo 0 > /proc/sys/net/ipv4/ip_forward")
        self.ip("link set lo up")

    def attempt(self, *command, **options):
        return subprocess.run(
            [*self.enter, *map(str, command)], capture_output=True, text=True, timeout=120, **options
        )

    def run(self, *command, **options):
        done = self.attempt(*command, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ip(self, words):
        self.run(self._ip, *words.split())

    def wire(self, other, own, theirs):
        """The other machine sends everything here, and nothing is passed on."""
        link = other.folder.name
        self.ip(f"link add name {link} type veth peer name eth0 netns {other._holder.pid}")
        for machine, name, address in ((self, link, own), (other, "eth0", theirs)):
            machine.ip(f"address add {address}/30 dev {name}")
            machine.ip(f"link set {name} up")
        other.ip(f"route add default via {own}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._holder.communicate()
