"""Decides when one socket needs a heartbeat, and when it is dead. In play, updates stand in for most."""

from collections.abc import Callable
from math import inf
from time import monotonic

from rooms.sockets import live

#: An update within this share of the time between two heartbeats takes the second's place.
_RECENT = 0.7
# As shares of the silence that closes a socket: when an update asks for an answer, and when a heartbeat must.
_ASK_IN_PASSING, _ASK = 0.55, 0.8


class Liveness:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._heard_at, self._updated_at, self._unanswered = clock(), -inf, 0

    def begin_message(self) -> None:
        """Stops counting silence, since the page's answers wait unread while its message is handled."""
        self._heard_at = inf

    def end_message(self) -> None:
        self._heard_at, self._unanswered = self._clock(), 0

    def force_next_beat(self) -> None:
        """Sends the next heartbeat in any case: a page expects an answer even if nothing changes."""
        self._updated_at = -inf

    def note_ping(self) -> None:
        self._unanswered += 1

    def pings_with_update(self, silence: float) -> bool:
        """Notes that an update is being sent, and says whether it should ask for an answer."""
        self._updated_at = now = self._clock()
        asks = not self._unanswered and now - self._heard_at > _ASK_IN_PASSING * silence
        self._unanswered += asks
        return asks

    def needs_a_beat(self, silence: float) -> bool:
        now = self._clock()
        recent = now - self._updated_at < _RECENT * live.HEARTBEAT_SECONDS
        return not recent or self._unanswered > 0 or now - self._heard_at > _ASK * silence

    def is_dead(self, silence: float, beats: int) -> bool:
        return self._unanswered >= beats and self._clock() - self._heard_at > silence
