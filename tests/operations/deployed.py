"""The files that `mus deploy` wrote, run by their units' own commands, with a certificate from pebble.

Only this differs from a server: the folders, the user, and the certificate authority that Caddy is told of.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import cycle
from time import monotonic, sleep

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import PHONE, QUIET
from tests.browser.visitor import PATIENCE_MS, Visitor
from tests.operations.namespaces import Machine
from tests.programs import require

DOMAIN = "mus.test"
#: These are set aside for documentation, so they are neither private, which the relay refuses, nor anyone's.
SERVER = "203.0.113.1"
HOMES = {"203.0.113.2": SERVER, "198.51.100.2": "198.51.100.1"}
MUS = [sys.executable, "-m", "mus_site.cli"]
PATIENCE = 90

_PORTS = {"mus": 8000, "mus-caddy": 443, "mus-relay": 3478, "pebble": 15000}


class Deployed:
    url = f"https://{DOMAIN}"

    def __init__(self, folder):
        self.folder, self._processes = folder, {}
        self.files, self.data, self.backups = (folder / name for name in ("files", "data", "backups"))
        self.authority = folder / "authority.pem"
        for program in ("caddy", "turnserver", "pebble", "openssl", "curl"):
            require(program)

    def __enter__(self):
        with ExitStack() as stack:
            hosts = f"{SERVER} {DOMAIN}"
            self.server = stack.enter_context(Machine(self.folder / "server", hosts))
            self.homes = []
            for number, (address, gateway) in enumerate(HOMES.items()):
                home = stack.enter_context(Machine(self.folder / f"home{number}", hosts, self.server))
                self.server.wire(home, gateway, address)
                self.homes.append(home)
            stack.callback(lambda: [self.stop(unit) for unit in list(self._processes)])
            self._write_files()
            self._start_pebble()
            for unit in ("mus-caddy", "mus-relay", "mus"):
                self.start(unit)
            self.wait_for_https()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def edit(self, name, old, new):
        text = (self.files / name).read_text()
        assert old in text
        (self.files / name).write_text(text.replace(old, new, 1))

    def start(self, unit):
        """Returns once it is listening."""
        self._spawn(unit, self._command_of(unit))

    def stop(self, unit):
        """As `KillMode=mixed` does, it signals the main process alone. Returns the exit status."""
        process = self._processes.pop(unit)
        # Caddy would wait for every browser to hang up.
        process.kill() if unit == "mus-caddy" else process.terminate()
        return process.wait(PATIENCE)

    def restart(self, unit):
        self.stop(unit)
        self.start(unit)

    def wait_for_https(self, *options):
        self.wait_for(
            "mus-caddy", "curl", "--fail", "--cacert", self.authority, *options, f"{self.url}/healthz"
        )

    def back_up(self):
        return self.server.run(*self._command_of("mus-backup"), env=self._environment())

    def run(self, *arguments, **variables):
        """Another `mus` command on the server, with the service's variables."""
        return self.server.attempt(*MUS, *arguments, env=self._environment() | variables)

    def typed(self, *arguments):
        """The same in root's shell, which has none of them, through the `mus` script that was written."""
        return self.server.attempt("sh", self.folder / "mus", *arguments, env=self.shell_environment())

    def shell_environment(self):
        trust = dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(self.authority))
        return {"PATH": os.environ["PATH"], "HOME": str(self.server.folder), **trust}

    def log(self, unit):
        return (self.folder / f"{unit}.log").read_text()

    @contextmanager
    def browsers(self):
        """Yields `visit`, whose visitors take turns between the two homes. They trust pebble's root."""
        expect.set_options(timeout=PATIENCE_MS)
        with sync_playwright() as playwright, ExitStack() as stack:
            browsers = cycle(stack.enter_context(self._chromium(playwright, home)) for home in self.homes)

            def visit(url, **options):
                options = {"viewport": PHONE, "reduced_motion": "reduce", **options}
                visitor = Visitor(next(browsers).new_context(**options).new_page())
                visitor.page.goto(url)
                return visitor

            yield visit

    def _chromium(self, playwright, home):
        store, program = home.folder / ".pki/nssdb", home.folder / "chromium"
        store.mkdir(parents=True, exist_ok=True)
        trust = ["-A", "-n", "pebble", "-t", "C,,", "-i", self.authority]
        subprocess.run([require("certutil"), "-d", f"sql:{store}", *trust], check=True)
        program.write_text(f'#!/bin/sh\nexec {shlex.join([*home.enter, require("chromium")])} "$@"\n')
        program.chmod(0o755)
        return playwright.chromium.launch(
            executable_path=program,
            args=[*QUIET, "--use-fake-device-for-media-stream", "--no-proxy-server"],
            env={"PATH": os.environ["PATH"], "HOME": str(home.folder)},
        )

    def _write_files(self):
        self.server.run(*MUS, "deploy", DOMAIN, "--write-to", self.files)
        self.edit("mus.env", "/var/lib/mus", str(self.data))
        self.edit("mus.env", "/var/backups/mus", f"{self.backups}\nMUS_PACE=0\nMUS_REVIEW_PERCENT=0")
        self.edit("turnserver.conf", "no-cli\n", f"no-cli\nuserdb={self.folder / 'turndb'}\n")
        pebble = f"acme_ca https://localhost:14000/dir\n\tacme_ca_root {self.folder / 'pebble.pem'}"
        self.edit("Caddyfile", "admin off", f"admin off\n\t{pebble}")
        script = (self.files / "mus").read_text().replace("/usr/sbin/runuser -u mus -- ", "")
        script = script.replace("/opt/mus/bin/mus", shlex.join(MUS))
        (self.folder / "mus").write_text(script.replace("/etc/mus.env", str(self.files / "mus.env")))

    def _start_pebble(self):
        certificate, key, settings = (self.folder / f"pebble.{kind}" for kind in ("pem", "key", "json"))
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        self.server.run("openssl", *request.split(), "-keyout", key, "-out", certificate)
        addresses = {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000"}
        files = {"certificate": str(certificate), "privateKey": str(key)}
        settings.write_text(json.dumps({"pebble": {**addresses, **files, "httpPort": 80, "tlsPort": 443}}))
        steady = ["PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"]
        self._spawn("pebble", ["env", *steady, "pebble", "-config", settings])
        self.authority.write_text(
            self.server.run("curl", "--fail", "--cacert", certificate, "https://localhost:15000/roots/0")
        )

    def _command_of(self, unit):
        line = re.search(r"^ExecStart=(.+)", (self.files / f"{unit}.service").read_text(), re.M)[1]
        return shlex.split(
            line.replace("/opt/mus/bin/mus", shlex.join(MUS)).replace("/etc/mus", str(self.files))
        )

    def _environment(self):
        written = dict(re.findall(r"^(\w+)=(.*)", (self.files / "mus.env").read_text(), re.M))
        return self.shell_environment() | written

    def _spawn(self, unit, command):
        with (self.folder / f"{unit}.log").open("a") as log:
            self._processes[unit] = subprocess.Popen(
                [*self.server.enter, *command], env=self._environment(), stdout=log, stderr=log
            )
        self.wait_for(unit, "bash", "-c", f": < /dev/tcp/127.0.0.1/{_PORTS[unit]}")

    def wait_for(self, unit, *command):
        deadline = monotonic() + PATIENCE
        while self.server.attempt(*command, env=self._environment()).returncode:
            assert self._processes[unit].poll() is None, self.log(unit)
            assert monotonic() < deadline, self.log(unit)
            sleep(0.2)
