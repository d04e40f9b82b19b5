"""One process's part of a room's voice call. It checks and passes on all signalling.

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
from rooms.voice.notes import Caller, Gone, Here, Microphone, Note, Relayed, Signal, WhoIsHere
from rooms.voice.roster import Roster

NOT_IN_CALL = _("Join voice first.")
OUT_OF_REACH = _("Voice only reaches the other players seated in this room.")

_decoder: msgspec.json.Decoder[Note] = msgspec.json.Decoder(Note)


class VoiceRoom:
    def __init__(self, room_id: int) -> None:
        self._room_id = room_id
        self._name = token_hex(8)
        self._peers: list[VoiceConnection] = []
        self._roster = Roster()
        self._seated: dict[int, tuple[int, Person]] = {}

    def add(self, peer: VoiceConnection) -> None:
        self._peers.append(peer)

    async def remove(self, peer: VoiceConnection) -> None:
        self._peers.remove(peer)
        await self._release(peer, hung_up=False)

    async def join(self, peer: VoiceConnection, microphone: Microphone, session: int | None) -> None:
        """Adds a page to the call. One that is in it already, and has a new socket, quotes its `session`."""
        self._require_seat(peer)
        if await self._drop_if_exposed(peer):
            return
        if session is None:
            # Another machine's clock may be ahead of this one.
            earlier = self._roster.by_player().get(peer.player_id)
            session = max(time_ns() // 1000, earlier.session + 1 if earlier else 0)
        peer.caller = caller = Caller(peer.player_id, session, peer.connection_id, microphone)
        self._roster.add(caller)
        await peer.welcome(caller)
        await self._announce(peer)

    async def set_microphone(self, peer: VoiceConnection, microphone: Microphone) -> None:
        peer.caller = replace(self._require_caller(peer), microphone=microphone)
        await self._announce(peer)

    async def leave(self, peer: VoiceConnection) -> None:
        await self._release(peer, hung_up=True)

    async def relay(self, peer: VoiceConnection, player_id: int, session: int, signal: Signal) -> None:
        sender = self._require_caller(peer)
        if player_id not in self._seated or player_id == peer.player_id:
            raise RefusedError(OUT_OF_REACH)
        if signal.kind == "offer" and await self._drop_if_exposed(peer):
            return
        await self._broadcast(Relayed(sender, player_id, session, signal))

    async def follow(self, snapshot: Snapshot) -> None:
        if not snapshot.solo:
            self._seated = {
                player_id: (seat, attendee.person)
                for player_id, attendee in snapshot.attendees.items()
                if snapshot.is_open and (seat := snapshot.seat_of(player_id)) is not None
            }
            await self._update_pages()

    async def ask_who_is_here(self) -> None:
        await self._broadcast(WhoIsHere())

    async def beat(self) -> None:
        # A call that is up sends no offer, and the address may have been hidden on another device.
        hiding = await exposed_among([peer.player_id for peer in self._calling()])
        for peer in self._calling():
            if peer.player_id in hiding:
                await self._drop_if_exposed(peer)
        for peer in list(self._peers):
            await peer.renew_credentials()
            await self._announce(peer)
        self._roster.forget_expired()
        await self._update_pages()

    async def receive(self, message: dict[str, Any]) -> None:
        """Acts on a note from the channel layer, unless this process sent it."""
        if message["sender"] != self._name:
            await self._act_on(_decoder.decode(message["note"]))

    def _require_seat(self, peer: VoiceConnection) -> None:
        if peer.player_id not in self._seated:
            raise RefusedError(refusals.SEATED_ONLY)

    def _require_caller(self, peer: VoiceConnection) -> Caller:
        self._require_seat(peer)
        if peer.caller is None:
            raise RefusedError(NOT_IN_CALL)
        return peer.caller

    async def _announce(self, peer: VoiceConnection) -> None:
        if peer.caller:
            await self._broadcast(Here(peer.caller))

    async def _release(self, peer: VoiceConnection, *, hung_up: bool) -> None:
        if caller := peer.caller:
            peer.caller = None
            await self._broadcast(Gone(caller, hung_up))

    async def _drop_if_exposed(self, peer: VoiceConnection) -> bool:
        """Drops from a direct call whoever hides their address. Joins and both ends of offers ask it."""
        if exposed := bool(await exposed_among([peer.player_id])):
            await self._release(peer, hung_up=True)
            await peer.tell(hide_address=True, dropped="hidden")
        return exposed

    async def _broadcast(self, note: Note) -> None:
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
                    for peer in self._calling():
                        await peer.tell(left={"player": caller.player_id, "session": caller.session})
            case Relayed(sender, player_id, session, signal) if sender.player_id in self._seated:
                for peer in self._calling():
                    if peer.caller and (peer.player_id, peer.caller.session) == (player_id, session):
                        if signal.kind == "offer" and await self._drop_if_exposed(peer):
                            continue
                        await peer.tell(
                            signal=signal, sender={"player": sender.player_id, "session": sender.session}
                        )
            case WhoIsHere():
                for peer in self._calling():
                    await self._announce(peer)

    def _calling(self) -> list[VoiceConnection]:
        return [peer for peer in self._peers if peer.caller and peer.player_id in self._seated]

    async def _update_pages(self) -> None:
        for peer in list(self._peers):
            await self._drop_if_displaced(peer)
            await peer.show(self._seats() if peer.player_id in self._seated else ())

    async def _drop_if_displaced(self, peer: VoiceConnection) -> None:
        if (caller := peer.caller) is None:
            return
        latest = self._roster.by_player().get(peer.player_id, caller)
        seated = peer.player_id in self._seated
        if seated and latest.recency <= caller.recency:
            return
        # The same session on a newer socket is the same page, whose old socket is not yet known to be dead.
        same_page = seated and latest.session == caller.session
        await self._release(peer, hung_up=not same_page)
        if not same_page:
            await peer.tell(dropped="elsewhere" if seated else "unseated")

    def _seats(self) -> tuple[VoiceSeat, ...]:
        """The seats to show: none while nobody is in the call, so a room without voice is sent nothing."""
        callers = self._roster.by_player()
        if not callers.keys() & self._seated.keys():
            return ()
        return tuple(
            VoiceSeat(seat, person, callers.get(player_id))
            for player_id, (seat, person) in self._seated.items()
        )
