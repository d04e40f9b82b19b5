"""One page's socket: it lets the page in, checks and passes on its messages, and sends it updates."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from functools import partial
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
from games.table.wording import context_for
from rooms import limits, refusals
from rooms.common import full_disk, rates
from rooms.common.refusals import TOO_FAST, RefusedError
from rooms.realtime import database_queue
from rooms.sockets import messages
from rooms.sockets.admission_queue import Admission, PendingAdmission, admission_queue
from rooms.sockets.feed import Feed, Payload
from rooms.sockets.heartbeat import Liveness
from rooms.sockets.live import LAPSED, NOT_ALLOWED, LiveRoom
from rooms.state.snapshot import Snapshot
from rooms.voice.connection import VoiceConnection

logger = logging.getLogger(__name__)

#: A page answers every heartbeat, so this much silence means that the socket is dead.
SILENCE_SECONDS = 14.0
#: An overloaded process beats late, which is not the page's silence.
UNANSWERED_BEATS = 2
#: How often a page in the admission queue is told so, or it would give up and go to the back.
WAITING_SECONDS = 4.0

# Close codes. A page reloads on NOT_ALLOWED, to be told why; rests on CROWDED_OUT; and otherwise reconnects.
SILENT = 4408
CROWDED_OUT = 4409
FLOODING = 4429


class RoomConsumer(AsyncWebsocketConsumer):
    #: None, since the `LiveRoom` listens to the layer for all of a room's sockets.
    channel_layer_alias = ""
    live: LiveRoom | None = None
    player_id: int
    connection_id: int
    voice: VoiceConnection
    _dropped = False
    _arrival: tuple[PendingAdmission, asyncio.Task[None]] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Leaves the room however the socket ends. Channels skips `disconnect` after errors and cancels."""
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self._leave()

    async def dispatch(self, message: Any) -> None:
        """Calls the handler directly. Channels' own first visits a thread that all sockets share."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        asked = parse_qs(scope["query_string"].decode(errors="replace")).get("language", [""])[0]
        self._language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        translation.activate(self._language)
        self._buckets = {kind: rates.Bucket(*rate) for kind, rate in limits.SOCKET_RATES.items()}
        self._refusals_left = rates.Bucket(*limits.FLOOD)
        self._liveness = Liveness()
        await self.accept()
        # In a task of its own, so that a page which gives up meanwhile is noticed, and costs nothing.
        pending = admission_queue.join(scope["url_route"]["kwargs"]["code"], scope["user"])
        self._arrival = pending, asyncio.create_task(self._arrive(pending))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._liveness.begin_message()
        if self._arrival:
            await asyncio.wait([self._arrival[1]])
            self._arrival = None
        if self.live is None or self._dropped:
            return
        message = None
        try:
            message = _read(text_data or bytes_data or "")
            if not self._buckets[message.rate].take():
                raise RefusedError(TOO_FAST)
            await self._handle(self.live, message)
        except RefusedError as refusal:
            await self._refuse(refusal, message)
        except (IllegalCallError, TableRefusedError) as error:
            await self._refuse(RefusedError(REFUSALS[error.refusal]), message)
        except UnknownRulesError:
            await self.drop(NOT_ALLOWED)
        except Exception as error:
            logger.exception("A %s message failed in room %s", type(message).__name__, self.live.room_id)
            words = full_disk.NOT_SAVED if full_disk.caused(error) else refusals.FAILED
            await self._refuse(RefusedError(words), message)
        self._liveness.end_message()

    async def show(self, snapshot: Snapshot, now: datetime | None = None) -> None:
        if not snapshot.admits(self.player_id, self._sign_outs):
            await self.drop(NOT_ALLOWED)
        elif update := context_for(self._language).run(self._feed.update, snapshot, now):
            if self._liveness.pings_with_update(SILENCE_SECONDS):
                update["ping"] = True
            await self._send(update)

    async def beat(self, snapshot: Snapshot, now: float) -> None:
        if self._liveness.is_dead(SILENCE_SECONDS, UNANSWERED_BEATS):
            await self.drop(SILENT)
        elif self._liveness.needs_a_beat(SILENCE_SECONDS) or self._feed.eyes_run_out(now):
            self._liveness.note_ping()
            await self._send({"ping": True, **(self._feed.eyes(snapshot, now) or {"time": now})})

    async def explain(self, failure: Exception) -> None:
        """Tells the page of a failure that answers no message, if it is a full disk, since that lasts."""
        if full_disk.caused(failure):
            with translation.override(self._language):
                await self._send({"trouble": str(full_disk.NO_PLAY)})

    async def drop(self, code: int) -> None:
        """Closes the socket. Daphne ends the connection within a second, even if the other side is gone."""
        if not self._dropped:
            self._dropped = True
            with suppress(Disconnected):
                await self.close(code)

    async def _arrive(self, pending: PendingAdmission) -> None:
        try:
            while not (await asyncio.wait([pending], timeout=WAITING_SECONDS))[0]:
                await self._send({"waiting": True})
            if not pending.cancelled():
                await self._enter(pending.result())
        except RefusedError:
            await self.drop(NOT_ALLOWED)
        except Exception as error:
            logger.exception("A page could not be let into its room; it will try again")
            await self.explain(error)
            await self.drop(LAPSED)

    async def _enter(self, admission: Admission) -> None:
        self.player_id, self.connection_id = admission.player_id, admission.connection_id
        self._sign_outs, self._feed = admission.sign_outs, Feed(self.player_id, self._language)
        self.voice = VoiceConnection(self.player_id, self.connection_id, self._language, self._send)
        self.live = live = LiveRoom.enter(admission.room_id, self)
        for oldest in [socket for socket in live.sockets if socket.player_id == self.player_id][
            : -limits.SOCKETS_PER_MEMBER
        ]:
            await oldest.drop(CROWDED_OUT)
        await self._send({"pace": settings.MUS_PACE, "time": timezone.now().timestamp()})
        await live.refresh(publish=True)

    async def _handle(self, live: LiveRoom, message: messages.Message) -> None:
        if not isinstance(message, messages.Pong):
            self._liveness.force_next_beat()
        if isinstance(message, messages.TableMessage):
            if live.snapshot and live.snapshot.table:
                message.refuse_if_past(live.snapshot.table, self.player_id)
            await live.play(partial(message.play, self.player_id))
        elif isinstance(message, messages.RoomMessage):
            run = database_queue.run if message.repeatable else database_queue.run_alone
            await run(self._in_language, message, live.room_id)
            await live.refresh(publish=True)
        elif isinstance(message, messages.VoiceMessage):
            await message.perform(live.voice, self.voice)
        elif isinstance(message, messages.Ping) and live.snapshot:
            await self._send({"pong": True, **self._feed.eyes(live.snapshot)})

    def _in_language(self, message: messages.RoomMessage, room_id: int) -> None:
        with translation.override(self._language):
            message.perform(room_id, self.player_id)

    async def _refuse(self, refusal: RefusedError, message: messages.Message | None) -> None:
        if not self._refusals_left.take():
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
        if self._arrival:
            pending, arriving = self._arrival
            pending.cancel()
            await asyncio.wait([arriving])
        if live := self.live:
            self.live = None
            await live.leave(self)


def _read(data: str | bytes) -> messages.Message:
    if len(data) > limits.SOCKET_MESSAGE_LENGTH:
        raise RefusedError(refusals.OVERSIZED)
    try:
        return messages.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(refusals.MALFORMED, cause=str(error)[:120]) from None
