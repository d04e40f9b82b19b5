import gc
import socket
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from mus_site.static_files import collect_if_changed
from rooms.limits import SOCKET_FRAME_BYTES


class Command(BaseCommand):
    help = "Migrate the database, then serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _check_address(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        connections.close_all()
        collect_if_changed()

        # WhiteNoise lists the static files when the application loads.
        from mus_site.asgi import application

        def announce() -> None:
            bound_port = server.listening_addresses[0][1] if server.listening_addresses else port
            self.stdout.write(f"Mus is at http://{f'[{host}]' if ':' in host else host}:{bound_port}/")
            self.stdout.flush()

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_timeout=-1,
            websocket_max_message_size=SOCKET_FRAME_BYTES,
            websocket_max_frame_size=SOCKET_FRAME_BYTES,
            ready_callable=announce,
            verbosity=0,
        )
        # What is loaded by now lives for ever; leaving it out shortens every later collection.
        gc.freeze()
        server.run()


def _check_address(host: str, port: int) -> None:
    """Daphne only logs a failure to listen, and exits as if all were well."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
        ) from None
