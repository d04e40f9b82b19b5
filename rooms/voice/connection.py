"""One socket's end of a room's call. static/js/voice/call.js reads what it sends."""

from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, NamedTuple

from django.utils import translation

from accounts.models import Player
from games.state.table import Person
from games.table.cast import name_of
from rooms.realtime import database_queue
from rooms.voice import ice
from rooms.voice.notes import Caller


class VoiceSeat(NamedTuple):
    seat: int
    person: Person
    caller: Caller | None


class VoiceConnection:
    def __init__(
        self,
        player_id: int,
        connection_id: int,
        language: str,
        send: Callable[[dict[str, Any]], Awaitable[None]],
    ) -> None:
        self.player_id, self.connection_id = player_id, connection_id
        self.caller: Caller | None = None
        self._language, self._send = language, send
        self._shown: tuple[VoiceSeat, ...] = ()
        self._renew_at = 0.0

    async def tell(self, **news: object) -> None:
        await self._send({"voice": news})

    async def welcome(self, caller: Caller) -> None:
        self._renew_at = monotonic() + ice.CREDENTIAL_LIFE.total_seconds() / 2
        await self.tell(
            player=self.player_id, session=caller.session, configuration=ice.configuration(self.player_id)
        )

    async def renew_credentials(self) -> None:
        if self.caller and monotonic() >= self._renew_at:
            await self.welcome(self.caller)

    async def show(self, seats: tuple[VoiceSeat, ...]) -> None:
        if seats != self._shown:
            self._shown = seats
            with translation.override(self._language):
                described = [_described(seat) for seat in seats]
            await self.tell(seats=described)


async def exposed_among(player_ids: list[int]) -> set[int]:
    """If calls are direct, those who have chosen on any device to hide their address."""
    if ice.turn_urls() or not player_ids:
        return set()
    hiding = Player.objects.filter(pk__in=player_ids, hide_address=True)
    return await database_queue.run(lambda: set(hiding.values_list("pk", flat=True)))


def _described(seat: VoiceSeat) -> dict[str, object]:
    voice = {"session": seat.caller.session, "microphone": seat.caller.microphone} if seat.caller else {}
    return {"seat": seat.seat, "player": seat.person.id, "name": name_of(seat.person), **voice}
