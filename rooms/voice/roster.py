"""Who is in a room's call, as far as one process has heard."""

from time import monotonic

from rooms.voice.notes import Caller

#: Callers are announced at every heartbeat, because a process that dies says no goodbyes.
LEASE_SECONDS = 16.0


class Roster:
    def __init__(self) -> None:
        self._heard: dict[int, tuple[Caller, float]] = {}

    def add(self, caller: Caller) -> None:
        self._heard[caller.connection_id] = caller, monotonic()

    def remove(self, caller: Caller) -> None:
        """Removes a caller and their earlier sockets, which a dead process may have left behind."""
        self._heard = {
            key: (other, at)
            for key, (other, at) in self._heard.items()
            if other.player_id != caller.player_id or other.recency > caller.recency
        }

    def forget_expired(self) -> None:
        oldest = monotonic() - LEASE_SECONDS
        self._heard = {key: (caller, at) for key, (caller, at) in self._heard.items() if at > oldest}

    def by_player(self) -> dict[int, Caller]:
        """Each player's one caller: the page on which they joined last."""
        callers = sorted((caller for caller, _ in self._heard.values()), key=lambda caller: caller.recency)
        return {caller.player_id: caller for caller in callers}
