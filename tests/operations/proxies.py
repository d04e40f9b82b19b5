"""The proxies' files, in the real programs, on loopback."""

import signal
import ssl
import subprocess
from http.client import HTTPSConnection
from pathlib import Path

from mus_site.operating.deploying.site import Site
from tests.backends import Daemon, free_port
from tests.operations.guests import PATIENCE, Guest
from tests.programs import require

DEPLOY = Path(__file__).parents[2] / "deploy"


def adapted(text, changes):
    for theirs, ours in changes.items():
        assert theirs in text
        text = text.replace(theirs, ours)
    return text


class Nginx(Daemon):
    crash_signal = signal.SIGTERM

    def __init__(self):
        super().__init__()
        self.plain_port, self.upstream_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"

    def prepare(self):
        certificate = (
            "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
        )
        command = [require("openssl"), *certificate.split(), "-addext", "subjectAltName=DNS:localhost"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = adapted(
            (DEPLOY / "nginx.conf").read_text(),
            {
                "/etc/letsencrypt/live/mus.example.org": str(self.folder),
                "/var/log/nginx": str(self.folder),
                "mus.example.org": "localhost",
                "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
                "listen [::]:80;": f"listen [::1]:{self.plain_port};",
                "listen [::]:443 ": f"listen [::1]:{self.port} ",
                "listen 443 ": f"listen 127.0.0.1:{self.port} ",
                "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            },
        )
        paths = " ".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        self.folder.chmod(0o755)
        # As on Debian, the site inherits both logs.
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid pid; error_log error.log; events {{}} "
            f"http {{ access_log access.log; {paths} {site} }}"
        )

    def command(self):
        return [require("nginx", "/usr/sbin/nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Daemon):
    """Over plain HTTP, with no certificates to fetch."""

    crash_signal = signal.SIGTERM

    def __init__(self, upstream_port=None):
        super().__init__()
        self.upstream_port = upstream_port or free_port()

    def prepare(self):
        changes = {
            "\n{\n": "\n{\nauto_https off\n",
            "mus.test {": f"http://127.0.0.1:{self.port} {{\nbind 127.0.0.1",
            "lb_try_duration 10s": "lb_try_duration 10ms",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
        }
        (self.folder / "Caddyfile").write_text(adapted(Site("mus.test", "").text_of("Caddyfile"), changes))

    def command(self):
        folders = [f"{name}={self.folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")]
        return ["env", *folders, require("caddy"), "run", "--config", "Caddyfile"]


class SecureGuest(Guest):
    def __init__(self, nginx, address="127.0.0.1"):
        super().__init__(nginx.port)
        self.headers["Origin"] = nginx.url
        self._trust, self._address = nginx.trust, address

    def connection(self):
        return HTTPSConnection(
            "localhost", self.port, timeout=PATIENCE, context=self._trust, source_address=(self._address, 0)
        )
