"""Daphne, set up for many long-lived sockets, and stopping cleanly."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from twisted.internet.defer import Deferred

from mus_site.serving import ceiling
from mus_site.serving.guard import GuardedSocket
from mus_site.serving.proxy import Application
from rooms.limits import SOCKET_FRAME_BYTES

logger = logging.getLogger(__name__)

SERVICE_RESTART = 1012
GOODBYE_SECONDS = 8
#: After a restart every page comes back at once.
BACKLOG = 2048
#: In one turn of the event loop. Twisted would take hundreds, and every table would wait for them.
#: With very few, a room's pages would reach the admission_queue too far apart to go in together.
ACCEPTED_AT_ONCE = 24
#: A full collection stops every table for as long as 20 calls take, so they are rare. The others are short.
COLLECTIONS = (700, 1, 250)
#: Only a full one frees a closed socket, so one also follows this many, or a quarter of those connected.
CLOSED_PER_COLLECTION = 100


def serve(application: Application, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Returns after SIGTERM or Ctrl-C. `ready` is given the port, once connections are accepted."""

    def listening() -> None:
        server.ws_factory.protocol = GuardedSocket
        ready(server.listening_addresses[0][1] if server.listening_addresses else port)

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = _PoliteServer(
        application,
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        websocket_timeout=-1,
        websocket_max_message_size=SOCKET_FRAME_BYTES,
        websocket_max_frame_size=SOCKET_FRAME_BYTES,
        ready_callable=listening,
        verbosity=0,
    )
    allow_many_sockets()
    # What is loaded by now lives for ever; leaving it out shortens every later collection.
    gc.freeze()
    gc.set_threshold(*COLLECTIONS)
    server.run()


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would be the first thing to give way."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 10_240, most))


class _PoliteServer(Server):  # type: ignore[misc]
    _port: Any = None
    _closed = 0

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        self._port.numberAccepts = ACCEPTED_AT_ONCE
        # Twisted would read each form on the event loop, for nobody, and hang up on one that it cannot.
        protocol._parsePOSTFormSubmission = False

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._closed += isinstance(protocol, GuardedSocket)
        if self._port.connected and self._closed >= max(CLOSED_PER_COLLECTION, len(self.connections) // 4):
            self._closed = 0
            gc.collect()

    def listen_success(self, port: Any) -> None:
        self._port = port
        if ceiling.MOST_SOCKETS:
            port.factory = ceiling.Capped(port.factory, ceiling.MOST_SOCKETS)
        super().listen_success(port)

    def kill_all_applications(self) -> Any:
        """Daphne's own cancels everything at once, in the middle of whatever it was doing."""
        return Deferred.fromFuture(asyncio.ensure_future(self._say_goodbye()))

    async def _say_goodbye(self) -> None:
        if self._port:
            self._port.stopListening()
        sockets = [
            one for one in self.connections if isinstance(one, GuardedSocket) and one.state == one.STATE_OPEN
        ]
        logger.info("Stopping: telling %s sockets to reconnect", len(sockets))
        for socket in sockets:
            socket.sendCloseFrame(code=SERVICE_RESTART)
        tasks = [
            task for details in self.connections.values() if (task := details.get("application_instance"))
        ]
        unfinished = (await asyncio.wait(tasks, timeout=GOODBYE_SECONDS))[1] if tasks else set()
        for task in unfinished:
            task.cancel()
        # The last answers are still in Twisted's buffers.
        await asyncio.sleep(0.05)
        logger.info("Stopped, with %s requests unfinished", len(unfinished))
