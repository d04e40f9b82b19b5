"""What pages say to each other to connect, and what a room's processes tell each other of its call."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rooms import limits

#: A whole number that JavaScript holds exactly.
Serial = Annotated[int, Meta(ge=0, lt=2**53)]
Microphone = Literal["on", "muted", "none"]


class Candidate(Struct, frozen=True, rename="camel"):
    candidate: Annotated[str, Meta(max_length=limits.VOICE_CANDIDATE_LENGTH)]
    sdp_mid: Annotated[str, Meta(max_length=32)] | None = None


class Signal(Struct, frozen=True, omit_defaults=True):
    """One step of connecting two pages. Only these fields are passed on."""

    kind: Literal["offer", "answer", "candidates", "redial"]
    #: Tells one try at connecting from the last, whose signals may still be on their way.
    attempt: Serial
    sdp: Annotated[str, Meta(max_length=limits.VOICE_DESCRIPTION_LENGTH)] = ""
    candidates: Annotated[tuple[Candidate, ...], Meta(max_length=limits.VOICE_CANDIDATES)] = ()


class Caller(Struct, frozen=True):
    """A page that is in the call."""

    player_id: int
    #: Lasts from joining to leaving, over any number of sockets. A later join has a higher one.
    session: int
    connection_id: int
    microphone: Microphone

    @property
    def recency(self) -> tuple[int, int]:
        return self.session, self.connection_id


class Here(Struct, frozen=True, tag=True):
    caller: Caller


class Gone(Struct, frozen=True, tag=True):
    caller: Caller
    #: False when only the socket went, which the audio can outlive.
    hung_up: bool


class Relayed(Struct, frozen=True, tag=True):
    sender: Caller
    player_id: int
    session: int
    signal: Signal


class WhoIsHere(Struct, frozen=True, tag="RollCall"):
    """Sent by a process that has just begun to listen. Its tag is the one that released servers read."""


Note = Here | Gone | Relayed | WhoIsHere
