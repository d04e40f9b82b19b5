"""When one socket needs a heartbeat. At a table in play, calls and their updates do most of that work."""

from math import inf
from time import monotonic

from rooms.sockets import live

#: An update within this share of the time between two heartbeats takes the second's place.
_RECENT = 0.7
# As shares of the silence that closes a socket: when an update asks for an answer, and when a heartbeat must.
_ASK_IN_PASSING, _ASK = 0.55, 0.8


class Pulse:
    def __init__(self) -> None:
        self._heard_at, self._updated_at, self._unanswered = monotonic(), -inf, 0

    def hear(self) -> None:
        """While a slow database holds up one message, the page's answers wait unread behind it."""
        self._heard_at = inf

    def owe_an_answer(self) -> None:
        """The page expects to hear something soon, even if its message changes nothing."""
        self._updated_at = -inf

    def listen_again(self) -> None:
        self._heard_at, self._unanswered = monotonic(), 0

    def ask(self) -> None:
        self._unanswered += 1

    def asks_with_an_update(self, silence: float) -> bool:
        self._updated_at = now = monotonic()
        asks = not self._unanswered and now - self._heard_at > _ASK_IN_PASSING * silence
        self._unanswered += asks
        return asks

    def needs_a_beat(self, silence: float) -> bool:
        now = monotonic()
        recent = now - self._updated_at < _RECENT * live.HEARTBEAT_SECONDS
        return not recent or self._unanswered > 0 or now - self._heard_at > _ASK * silence

    def has_stopped(self, silence: float, beats: int) -> bool:
        return self._unanswered >= beats and monotonic() - self._heard_at > silence
