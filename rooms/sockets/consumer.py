import logging
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any
from urllib.parse import parse_qs

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import timezone, translation

from games.engine.calls import IllegalCallError
from games.engine.record import UnknownRulesError
from games.state.refusals import TableRefusedError
from games.table.refusals import REFUSALS
from games.table.wording import in_language
from rooms import database, limits, refusals
from rooms.models import Room
from rooms.refusals import RoomRefusedError
from rooms.services import presence
from rooms.snapshot import Snapshot
from rooms.sockets import messages
from rooms.sockets.feed import Feed, Payload
from rooms.sockets.live import NOT_ALLOWED, LiveRoom
from rooms.voice.line import Line

logger = logging.getLogger(__name__)

#: A page answers every heartbeat, so this much silence means that the socket is dead.
SILENCE_SECONDS = 14.0
#: An overloaded process beats late, which is not the page's silence.
UNANSWERED_BEATS = 2

# Close codes. A page reloads on NOT_ALLOWED, to be told why; rests on CROWDED_OUT; and otherwise reconnects.
SILENT = 4408
CROWDED_OUT = 4409
FLOODING = 4429


class RoomConsumer(AsyncWebsocketConsumer):
    live: LiveRoom | None = None
    player_id: int
    connection_id: int
    line: Line
    _dropped = False
    _unanswered = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and visits a thread that all sockets share.

        It also listens to the channel layer, which the `LiveRoom` does for all of a room's sockets.
        """
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                # While a slow database holds up one message, the page's answers wait unread behind it.
                self._heard_at = inf
                await getattr(self, get_handler_name(message))(message)
                self._heard_at, self._unanswered = monotonic(), 0
        finally:
            await self._leave()

    async def connect(self) -> None:
        scope: Any = self.scope
        asked = parse_qs(scope["query_string"].decode(errors="replace")).get("language", [""])[0]
        self._language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        translation.activate(self._language)
        self._buckets = {kind: limits.Bucket(*rate) for kind, rate in limits.SOCKET_RATES.items()}
        self._patience = limits.Bucket(*limits.FLOOD)
        self.player_id = scope["user"].pk
        self._sign_outs = getattr(scope["user"], "sign_outs", 0)
        self._feed = Feed(self.player_id, self._language)
        await self.accept()
        try:
            room_id, self.connection_id = await database.run(
                _arrive, scope["url_route"]["kwargs"]["code"], self.player_id
            )
        except (RoomRefusedError, UnknownRulesError):
            await self.close(NOT_ALLOWED)
            return
        self.line = Line(self.player_id, self.connection_id, self._language, self._send)
        self.live = live = LiveRoom.enter(room_id, self)
        for oldest in [socket for socket in live.sockets if socket.player_id == self.player_id][
            : -limits.SOCKETS_PER_MEMBER
        ]:
            await oldest.drop(CROWDED_OUT)
        await self._send({"pace": settings.MUS_PACE, "time": timezone.now().timestamp()})
        await live.refresh(publish=True)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.live is None or self._dropped:
            return
        message = None
        try:
            message = _read(text_data or bytes_data or "")
            if not self._buckets[message.rate].take():
                raise RoomRefusedError(refusals.TOO_FAST)
            await self._handle(self.live, message)
        except RoomRefusedError as refusal:
            await self._refuse(refusal, message)
        except (IllegalCallError, TableRefusedError) as error:
            await self._refuse(RoomRefusedError(REFUSALS[error.refusal]), message)
        except UnknownRulesError:
            await self.drop(NOT_ALLOWED)
        except Exception:
            logger.exception("A %s message failed in room %s", type(message).__name__, self.live.room_id)
            await self._refuse(RoomRefusedError(refusals.FAILED), message)

    async def show(self, snapshot: Snapshot) -> None:
        if not snapshot.admits(self.player_id, self._sign_outs):
            await self.drop(NOT_ALLOWED)
            return
        with in_language(self._language):
            update = self._feed.update(snapshot)
        if update:
            await self._send(update)

    async def beat(self, snapshot: Snapshot, now: float) -> None:
        if self._unanswered >= UNANSWERED_BEATS and monotonic() - self._heard_at > SILENCE_SECONDS:
            await self.drop(SILENT)
        else:
            self._unanswered += 1
            await self._send({"ping": True, **self._feed.eyes(snapshot, now)})

    async def drop(self, code: int) -> None:
        """Daphne then ends the connection, within a second even if the other side is gone."""
        if not self._dropped:
            self._dropped = True
            with suppress(Disconnected):
                await self.close(code)

    async def _handle(self, live: LiveRoom, message: messages.Message) -> None:
        if isinstance(message, messages.TableMessage):
            await live.play(message.play, self.player_id)
        elif isinstance(message, messages.RoomMessage):
            await database.run(self._in_language, message, live.room_id)
            await live.refresh(publish=True)
        elif isinstance(message, messages.VoiceMessage):
            await message.put_through(live.voice, self.line)
        elif isinstance(message, messages.Ping) and live.snapshot:
            await self._send({"pong": True, **self._feed.eyes(live.snapshot)})

    def _in_language(self, message: messages.RoomMessage, room_id: int) -> None:
        with translation.override(self._language):
            message.perform(room_id, self.player_id)

    async def _refuse(self, refusal: RoomRefusedError, message: messages.Message | None) -> None:
        if not self._patience.take():
            logger.warning("Closed a socket of player %s because it floods", self.player_id)
            await self.drop(FLOODING)
            return
        with translation.override(self._language):
            await self._send(
                {"refused": refusal.message, "about": message.__struct_config__.tag if message else None}
            )
        if isinstance(message, messages.TableMessage) and self.live and self.live.snapshot:
            self._feed.resend_buttons()
            await self.show(self.live.snapshot)

    async def _send(self, payload: Payload) -> None:
        if not self._dropped:
            # One socket that is closing must not keep an update from the others.
            with suppress(Disconnected):
                await self.send(msgspec.json.encode(payload).decode())

    async def _leave(self) -> None:
        self._dropped = True
        if live := self.live:
            self.live = None
            await live.leave(self)


def _arrive(code: str, player_id: int | None) -> tuple[int, int]:
    room = Room.objects.filter(code=code).first()
    if room is None or player_id is None:
        raise RoomRefusedError(refusals.UNKNOWN)
    return room.pk, presence.arrive(room.pk, player_id)


def _read(data: str | bytes) -> messages.Message:
    if len(data) > limits.SOCKET_MESSAGE_LENGTH:
        raise RoomRefusedError(refusals.OVERSIZED)
    try:
        return messages.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RoomRefusedError(refusals.MALFORMED, cause=str(error)[:120]) from None
