"""A room's call, as one process holds it: the gate that all signalling passes.

Nothing is stored. Pages join again on each new socket, so a restart loses nothing. Every note is acted
on here and sent to the room's other processes, and seats are checked at both ends.
"""

from secrets import token_hex
from time import time_ns
from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.state.table import Person
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.realtime.channel_layer import publish
from rooms.state.snapshot import Snapshot
from rooms.voice.connection import VoiceConnection, VoiceSeat, exposed_among
from rooms.voice.notes import Caller, Gone, Here, Microphone, Note, Relayed, RollCall, Signal
from rooms.voice.roster import Roster

NOT_IN_CALL = _("Join voice first.")
OUT_OF_REACH = _("Voice only reaches the other players seated in this room.")

_decoder: msgspec.json.Decoder[Note] = msgspec.json.Decoder(Note)


class Switchboard:
    def __init__(self, room_id: int) -> None:
        self._room_id = room_id
        self._name = token_hex(8)
        self._lines: list[VoiceConnection] = []
        self._roster = Roster()
        self._seated: dict[int, tuple[int, Person]] = {}

    def plug(self, line: VoiceConnection) -> None:
        self._lines.append(line)

    async def unplug(self, line: VoiceConnection) -> None:
        self._lines.remove(line)
        await self._release(line, hung_up=False)

    async def join(self, line: VoiceConnection, microphone: Microphone, session: int | None) -> None:
        """A page that is already in the call, and has a new socket, quotes its `session`."""
        self._require_seat(line)
        if await self._drop_if_exposed(line):
            return
        if session is None:
            # Another machine's clock may be ahead of this one.
            earlier = self._roster.by_player().get(line.player_id)
            session = max(time_ns() // 1000, earlier.session + 1 if earlier else 0)
        line.caller = caller = Caller(line.player_id, session, line.connection_id, microphone)
        self._roster.add(caller)
        await line.welcome(caller)
        await self._announce(line)

    async def set_microphone(self, line: VoiceConnection, microphone: Microphone) -> None:
        line.caller = replace(self._require_caller(line), microphone=microphone)
        await self._announce(line)

    async def leave(self, line: VoiceConnection) -> None:
        await self._release(line, hung_up=True)

    async def relay(self, line: VoiceConnection, player_id: int, session: int, signal: Signal) -> None:
        sender = self._require_caller(line)
        if player_id not in self._seated or player_id == line.player_id:
            raise RefusedError(OUT_OF_REACH)
        if signal.kind == "offer" and await self._drop_if_exposed(line):
            return
        await self._spread(Relayed(sender, player_id, session, signal))

    async def follow(self, snapshot: Snapshot) -> None:
        if not snapshot.solo:
            self._seated = {
                player_id: (seat, attendee.person)
                for player_id, attendee in snapshot.attendees.items()
                if snapshot.is_open and (seat := snapshot.seat_of(player_id)) is not None
            }
            await self._update_pages()

    async def call_the_roll(self) -> None:
        await self._spread(RollCall())

    async def beat(self) -> None:
        # A call that is up sends no offer, and the address may have been hidden on another device.
        hiding = await exposed_among([line.player_id for line in self._calling()])
        for line in self._calling():
            if line.player_id in hiding:
                await self._drop_if_exposed(line)
        for line in list(self._lines):
            await line.renew_credentials()
            await self._announce(line)
        self._roster.forget_the_silent()
        await self._update_pages()

    async def receive(self, message: dict[str, Any]) -> None:
        """From the channel layer."""
        if message["sender"] != self._name:
            await self._act_on(_decoder.decode(message["note"]))

    def _require_seat(self, line: VoiceConnection) -> None:
        if line.player_id not in self._seated:
            raise RefusedError(refusals.SEATED_ONLY)

    def _require_caller(self, line: VoiceConnection) -> Caller:
        self._require_seat(line)
        if line.caller is None:
            raise RefusedError(NOT_IN_CALL)
        return line.caller

    async def _announce(self, line: VoiceConnection) -> None:
        if line.caller:
            await self._spread(Here(line.caller))

    async def _release(self, line: VoiceConnection, *, hung_up: bool) -> None:
        if caller := line.caller:
            line.caller = None
            await self._spread(Gone(caller, hung_up))

    async def _drop_if_exposed(self, line: VoiceConnection) -> bool:
        """Every connection starts with an offer, so both ends of each are checked, as well as a join."""
        if exposed := bool(await exposed_among([line.player_id])):
            await self._release(line, hung_up=True)
            await line.tell(hide_address=True, dropped="hidden")
        return exposed

    async def _spread(self, note: Note) -> None:
        # Published first, since acting on a note can bring on others, which must not overtake it.
        await publish(
            self._room_id, {"type": "voice", "sender": self._name, "note": msgspec.json.encode(note)}
        )
        await self._act_on(note)

    async def _act_on(self, note: Note) -> None:
        match note:
            case Here(caller):
                self._roster.add(caller)
                await self._update_pages()
            case Gone(caller, hung_up):
                self._roster.remove(caller)
                await self._update_pages()
                if hung_up:
                    for line in self._calling():
                        await line.tell(left={"player": caller.player_id, "session": caller.session})
            case Relayed(sender, player_id, session, signal) if sender.player_id in self._seated:
                for line in self._calling():
                    if line.caller and (line.player_id, line.caller.session) == (player_id, session):
                        if signal.kind == "offer" and await self._drop_if_exposed(line):
                            continue
                        await line.tell(
                            signal=signal, sender={"player": sender.player_id, "session": sender.session}
                        )
            case RollCall():
                for line in self._calling():
                    await self._announce(line)

    def _calling(self) -> list[VoiceConnection]:
        return [line for line in self._lines if line.caller and line.player_id in self._seated]

    async def _update_pages(self) -> None:
        for line in list(self._lines):
            await self._drop_if_displaced(line)
            await line.show(self._places() if line.player_id in self._seated else ())

    async def _drop_if_displaced(self, line: VoiceConnection) -> None:
        if (caller := line.caller) is None:
            return
        latest = self._roster.by_player().get(line.player_id, caller)
        seated = line.player_id in self._seated
        if seated and latest.recency <= caller.recency:
            return
        # The same session on a newer socket is the same page, whose old socket is not yet known to be dead.
        same_page = seated and latest.session == caller.session
        await self._release(line, hung_up=not same_page)
        if not same_page:
            await line.tell(dropped="elsewhere" if seated else "unseated")

    def _places(self) -> tuple[VoiceSeat, ...]:
        """Empty while nobody is in the call, so that a room without voice is sent nothing."""
        callers = self._roster.by_player()
        if not callers.keys() & self._seated.keys():
            return ()
        return tuple(
            VoiceSeat(seat, person, callers.get(player_id))
            for player_id, (seat, person) in self._seated.items()
        )
