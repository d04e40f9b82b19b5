"""Cuts off a socket that floods or stops reading, below the application, where that costs least."""

import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from rooms.common.rates import Bucket

logger = logging.getLogger(__name__)

#: As (burst, refills a second). Far above the consumer's own rates, which refuse in words first.
FRAMES = (1000, 200.0)
#: Waiting to be sent to one socket, beyond what the system's own buffer holds.
UNREAD_BYTES = 256 * 1024


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Bucket(*FRAMES)
        # Twisted tells a transport's producer when its buffer is full. Until now that was the HTTP channel.
        self.transport.unregisterProducer()
        self.transport.bufferSize = UNREAD_BYTES
        self.transport.registerProducer(self, True)

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        if not self._frames.take():
            self._cut_off("it floods")

    def pauseProducing(self) -> None:
        self._cut_off("it has stopped reading")

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass

    def onClose(self, *details: Any) -> None:
        # A handshake that fails never reached the server's list of connections.
        if hasattr(self, "server"):
            super().onClose(*details)

    def _cut_off(self, reason: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("Cut off a socket because %s", reason)
            self.dropConnection(abort=True)
