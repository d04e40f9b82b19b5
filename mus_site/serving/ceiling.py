"""Turns connections away before there are more than the event loop can watch."""

import logging
import sys
from typing import Any, cast

from django.conf import settings
from django.utils import translation
from twisted.internet import protocol, reactor

from games.runtime.worker_views import BUSY

logger = logging.getLogger(__name__)

#: On Windows, asyncio's selector fails at 512 sockets, and takes every table with it.
MOST_SOCKETS = 450 if sys.platform == "win32" else None
#: So many more are told why. The rest are hung up on.
TOLD = 50


class Capped(protocol.Factory):
    def __init__(self, factory: Any, most: int) -> None:
        self._factory, self._most = factory, most

    def buildProtocol(self, addr: Any) -> Any:
        spare = self._most - len(cast("Any", reactor).getReaders())
        if spare > 0:
            return self._factory.buildProtocol(addr)
        logger.warning("Refused a connection: this system holds only %s. Linux has no such limit", self._most)
        return _Refusal() if spare > -TOLD else None

    def doStop(self) -> None:
        self._factory.doStop()


class _Refusal(protocol.Protocol):
    transport: Any

    def dataReceived(self, data: bytes) -> None:
        lines = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                lines.append(f"{BUSY}\n")
        head = (
            "HTTP/1.1 503 Service Unavailable",
            "Content-Type: text/plain; charset=utf-8",
            "Connection: close",
        )
        self.transport.write("\r\n".join([*head, "", "".join(lines)]).encode())
        self.transport.loseConnection()
