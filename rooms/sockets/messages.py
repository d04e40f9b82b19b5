"""What a page may send. Each message names its type, its rate limit and what it does.

The sender is known from the socket, never from the message.
"""

from typing import Annotated, ClassVar, Union

import msgspec
from msgspec import Meta, Struct

from games import services as games
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.state import answers
from games.state.table import Table
from rooms.services import bookings, chat, claims, lobby, matches, membership, seats, turns, walkovers
from rooms.voice import notes
from rooms.voice.connection import VoiceConnection
from rooms.voice.room import VoiceRoom

Seat = Annotated[int, Meta(ge=0, le=3)]
Short = Annotated[str, Meta(max_length=80)]


class Message(Struct, frozen=True, tag_field="type"):
    #: A key of `limits.SOCKET_RATES`.
    rate: ClassVar[str] = "room"


class Pong(Message, frozen=True, tag="pong"):
    rate = "ping"


class Ping(Message, frozen=True, tag="ping"):
    """Asks for a pong. A page that has woken up sends it, to learn whether its socket still works."""

    rate = "ping"


class TableMessage(Message, frozen=True):
    """Changes the match and nothing else."""

    rate = "call"

    def play(self, player_id: int, table: Table) -> Table:
        raise NotImplementedError

    def refuse_if_past(self, table: Table, player_id: int) -> None:
        """Refuses an answer to an earlier question. It runs on the event loop, to spare the database."""
        answers.refuse_if_past(table, player_id, getattr(self, "prompt", ""))


class Call(TableMessage, frozen=True, tag="call"):
    prompt: Short
    call: Short

    def play(self, player_id: int, table: Table) -> Table:
        if self.call == "continue":
            return games.get_ready(table, player_id, self.prompt)
        return games.call(table, player_id, self.prompt, self.call)


class Defer(TableMessage, frozen=True, tag="defer"):
    prompt: Short

    def play(self, player_id: int, table: Table) -> Table:
        return games.defer(table, player_id, self.prompt)


class Talk(TableMessage, frozen=True, tag="talk"):
    rate = "talk"

    prompt: Short
    phrase: Phrase

    def play(self, player_id: int, table: Table) -> Table:
        return games.say(table, player_id, self.prompt, self.phrase)


class Signal(TableMessage, frozen=True, tag="sena"):
    rate = "sena"

    sena: Sena
    at: float | None = None

    def play(self, player_id: int, table: Table) -> Table:
        return games.send_sena(table, player_id, self.sena, self.at)


class Watch(TableMessage, frozen=True, tag="watch"):
    rate = "sena"

    seat: Seat

    def play(self, player_id: int, table: Table) -> Table:
        return games.watch(table, player_id, self.seat)


class RoomMessage(Message, frozen=True):
    """Changes the room, which is then read again."""

    #: Whether it is harmless to roll it back and perform it again, as the database queue may.
    repeatable: ClassVar[bool] = True

    def perform(self, room_id: int, player_id: int) -> None:
        raise NotImplementedError


class Refresh(RoomMessage, frozen=True, tag="refresh"):
    """Only has the room read again, after the player has changed a preference that the table uses."""

    def perform(self, room_id: int, player_id: int) -> None:
        pass


class Say(RoomMessage, frozen=True, tag="chat"):
    rate = "chat"
    # It charges the player's rate, which no rollback returns.
    repeatable = False

    text: str = ""
    phrase: Short = ""
    key: Annotated[str, Meta(max_length=24, pattern=r"\A[0-9a-z]*\Z")] = ""

    def perform(self, room_id: int, player_id: int) -> None:
        chat.say(room_id, player_id, self.text, self.phrase, self.key)


class Mute(RoomMessage, frozen=True, tag="mute"):
    player: int
    muted: bool

    def perform(self, room_id: int, player_id: int) -> None:
        chat.mute(room_id, player_id, self.player, self.muted)


class Sit(RoomMessage, frozen=True, tag="sit"):
    seat: Seat | None

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.sit(room_id, player_id, self.seat)


class StandUp(RoomMessage, frozen=True, tag="stand_up"):
    def perform(self, room_id: int, player_id: int) -> None:
        seats.stand_up(room_id, player_id)


class Swap(RoomMessage, frozen=True, tag="swap"):
    player: int

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.swap(room_id, player_id, self.player)


class ChooseSides(RoomMessage, frozen=True, tag="sides"):
    together: bool

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.choose_sides(room_id, player_id, together=self.together)


class Rename(RoomMessage, frozen=True, tag="rename"):
    name: str

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.rename(player_id, self.name)


class Configure(RoomMessage, frozen=True, tag="configure"):
    choices: dict[Short, Short]

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.configure(room_id, player_id, self.choices)


class Lock(RoomMessage, frozen=True, tag="lock"):
    locked: bool

    def perform(self, room_id: int, player_id: int) -> None:
        lobby.lock(room_id, player_id, self.locked)


class Remove(RoomMessage, frozen=True, tag="remove"):
    player: int

    def perform(self, room_id: int, player_id: int) -> None:
        membership.remove(room_id, player_id, self.player)


class Start(RoomMessage, frozen=True, tag="start"):
    def perform(self, room_id: int, player_id: int) -> None:
        matches.start(room_id, player_id)


class Rematch(RoomMessage, frozen=True, tag="rematch"):
    def perform(self, room_id: int, player_id: int) -> None:
        matches.ask_for_rematch(room_id, player_id)


class StepOut(RoomMessage, frozen=True, tag="step_out"):
    out: bool

    def perform(self, room_id: int, player_id: int) -> None:
        matches.step_out(room_id, player_id, self.out)


class ChangePartners(RoomMessage, frozen=True, tag="change_partners"):
    def perform(self, room_id: int, player_id: int) -> None:
        matches.change_partners(room_id, player_id)


class Wait(RoomMessage, frozen=True, tag="wait"):
    waiting: bool

    def perform(self, room_id: int, player_id: int) -> None:
        turns.wait_for_a_seat(room_id, player_id, self.waiting)


class SameAgain(RoomMessage, frozen=True, tag="same_again"):
    def perform(self, room_id: int, player_id: int) -> None:
        turns.same_again(room_id, player_id)


class WinnersStay(RoomMessage, frozen=True, tag="winners_stay"):
    def perform(self, room_id: int, player_id: int) -> None:
        turns.winners_stay(room_id, player_id)


class DrawPartners(RoomMessage, frozen=True, tag="draw_partners"):
    after_match: bool

    def perform(self, room_id: int, player_id: int) -> None:
        turns.draw_partners(room_id, player_id, after_match=self.after_match)


class Split(RoomMessage, frozen=True, tag="split"):
    def perform(self, room_id: int, player_id: int) -> None:
        turns.split(room_id, player_id)


class TakeOver(RoomMessage, frozen=True, tag="take_over"):
    seat: Seat

    def perform(self, room_id: int, player_id: int) -> None:
        seats.take_over(room_id, player_id, self.seat)


class Claim(RoomMessage, frozen=True, tag="claim"):
    seat: Seat

    def perform(self, room_id: int, player_id: int) -> None:
        claims.claim(room_id, player_id, self.seat)


class ClaimPerson(RoomMessage, frozen=True, tag="claim_person"):
    player: int

    def perform(self, room_id: int, player_id: int) -> None:
        claims.claim_person(room_id, player_id, self.player)


class AnswerName(RoomMessage, frozen=True, tag="answer_name"):
    request: int
    approve: bool

    def perform(self, room_id: int, player_id: int) -> None:
        claims.answer_name_request(room_id, player_id, self.request, self.approve)


class WithdrawClaim(RoomMessage, frozen=True, tag="withdraw_claim"):
    def perform(self, room_id: int, player_id: int) -> None:
        claims.withdraw(room_id, player_id)


class AnswerClaim(RoomMessage, frozen=True, tag="answer_claim"):
    player: int
    approve: bool

    def perform(self, room_id: int, player_id: int) -> None:
        claims.answer(room_id, player_id, self.player, self.approve)


class Ready(RoomMessage, frozen=True, tag="ready"):
    ready: bool
    early: bool = False

    def perform(self, room_id: int, player_id: int) -> None:
        bookings.set_ready(room_id, player_id, self.ready, early=self.early)


class ClaimWalkover(RoomMessage, frozen=True, tag="claim_walkover"):
    def perform(self, room_id: int, player_id: int) -> None:
        walkovers.claim(room_id, player_id)


class TellWaiting(RoomMessage, frozen=True, tag="tell_waiting"):
    def perform(self, room_id: int, player_id: int) -> None:
        walkovers.tell_waiting(room_id, player_id)


class VoiceMessage(Message, frozen=True):
    """Concerns the call, and never writes to the database."""

    rate = "voice"

    async def perform(self, voice: VoiceRoom, peer: VoiceConnection) -> None:
        raise NotImplementedError


class JoinVoice(VoiceMessage, frozen=True, tag="voice_join"):
    microphone: notes.Microphone
    session: notes.Serial | None = None

    async def perform(self, voice: VoiceRoom, peer: VoiceConnection) -> None:
        await voice.join(peer, self.microphone, self.session)


class SetMicrophone(VoiceMessage, frozen=True, tag="voice_microphone"):
    microphone: notes.Microphone

    async def perform(self, voice: VoiceRoom, peer: VoiceConnection) -> None:
        await voice.set_microphone(peer, self.microphone)


class SignalVoice(VoiceMessage, frozen=True, tag="voice_signal"):
    player: notes.Serial
    session: notes.Serial
    signal: notes.Signal

    async def perform(self, voice: VoiceRoom, peer: VoiceConnection) -> None:
        await voice.relay(peer, self.player, self.session, self.signal)


class LeaveVoice(VoiceMessage, frozen=True, tag="voice_leave"):
    async def perform(self, voice: VoiceRoom, peer: VoiceConnection) -> None:
        await voice.leave(peer)


_FAMILIES = (TableMessage, RoomMessage, VoiceMessage)
KINDS = (Ping, Pong, *(kind for family in _FAMILIES for kind in family.__subclasses__()))
_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Union[KINDS])  # noqa: UP007


def decode(text: str | bytes) -> Message:
    """Raises `msgspec.DecodeError`, which names the field at fault."""
    return _decoder.decode(text)
