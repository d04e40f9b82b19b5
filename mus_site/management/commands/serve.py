import logging
from argparse import ArgumentParser
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from games.runtime import processes
from mus_site.operating import notes
from mus_site.serving import addresses, locks, server, startup

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate the database, then serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="address to listen on; 0.0.0.0 lets in phones on the same network (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # First, since a second process is also the likeliest reason for a busy port.
        locks.claim_data_folder()
        addresses.check_free(host, port)
        startup.prepare()

        # WhiteNoise lists the static files when the application loads.
        from mus_site.asgi import application

        def ready(bound_port: int) -> None:
            # A job that a kill cut short must not wait for a visitor.
            application.start()
            local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            notes.write(notes.SERVER, addresses.url_of(local, bound_port).rstrip("/"))
            self._announce(host, bound_port)

        server.serve(application, host, port, ready)
        processes.stop_all()

    def _announce(self, host: str, port: int) -> None:
        shared = addresses.on_the_network() if host in addresses.EVERY_INTERFACE else [host]
        first, *others = [addresses.url_of(one, port) for one in shared or ["127.0.0.1"]]
        self.stdout.write(f"Mus is at {first}")
        if settings.MUS_PUBLIC_URL:
            self.stdout.write(f"Players reach it at {settings.MUS_PUBLIC_URL}/")
        elif host in addresses.EVERY_INTERFACE and shared:
            self.stdout.write("Share that address with phones on this network.")
            for other in others:
                self.stdout.write(f"On this machine's other network: {other}")
        self.stdout.flush()
        layer = "Redis" if settings.REDIS_URL else "no Redis"
        logger.info(
            "Mus %s is serving on port %s, with %s and %s",
            version("mus"),
            port,
            connection.display_name,
            layer,
        )
