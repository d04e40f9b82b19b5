"""What pages and services know of a room: its people, chat, tally, sponsor and table."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import FORMER_PLAYER
from games.engine.cards import Cards
from games.state.public import PublicTable
from games.state.table import Person, Setup, Table
from rooms.state.sponsors import Booking, Sponsor


class Attendee(Struct, frozen=True):
    person: Person
    #: In the match that is being played; otherwise in the lobby, or for the rematch.
    seat: int | None
    present: bool
    inside: bool
    claim: int | None
    wants_rematch: bool
    muted: frozenset[int]
    sign_outs: int = 0
    succeeds: int | None = None
    claim_answer: str = ""
    #: Another member who is this same person, in the browser that now has their place.
    moved_to: int | None = None
    #: False until their page first connects.
    has_connected: bool = False
    expected_until: datetime | None = None
    waiting_since: datetime | None = None
    sitting_since: datetime | None = None
    drew: Cards = ()
    #: The code of the second table, at which a seat is waiting for them.
    sent_to: str = ""
    deck: str = "spanish"
    ready: bool = False
    starts_early: bool = False
    ready_until: datetime | None = None
    #: None unless the room shows them under another.
    profile_name: str | None = None
    claimed: int | None = None
    inherits: int | None = None

    @property
    def asking(self) -> bool:
        """Whether they claim somebody's place, with a seat or without."""
        return self.claim is not None or self.claimed is not None

    @property
    def profile(self) -> Person:
        name = self.person.name if self.profile_name is None else self.profile_name
        return replace(self.person, name=name, namesake=0)


class Said(Struct, frozen=True):
    id: int
    person: Person
    text: str
    phrase: str
    key: str = ""


class Partnership(Struct, frozen=True):
    #: Computers make up the pair where there are fewer than two.
    people: tuple[Person, ...]
    wins: int


class RoomView(Struct, frozen=True, kw_only=True):
    """A room for code that needs none of its table's secrets. Pages get one that has none."""

    room_id: int
    code: str
    solo: bool
    is_open: bool
    active_at: datetime
    locked: bool
    setup: Setup
    host_id: int | None
    #: By player id, in the order in which they joined.
    attendees: dict[int, Attendee]
    attendance: dict[int, datetime]
    table: PublicTable | Table | None
    chat: tuple[Said, ...]
    #: Empty while a match is being played, when no page shows it.
    tally: tuple[Partnership, ...]
    #: What the game that has just ended unlocked, as (player id, achievement key).
    unlocks: tuple[tuple[int, str], ...] = ()
    #: By player id, everyone that the room's pages may name. An earlier browser gives the same as the latest.
    people: dict[int, Person] = {}
    sponsor: Sponsor | None = None
    progress: str = ""
    grace_from: datetime | None = None

    @property
    def booked(self) -> bool:
        """Whether it was opened for a fixture. It stays so when its sponsor and `booking` have gone."""
        return self.setup.policy.booked

    @property
    def booking(self) -> Booking | None:
        return self.sponsor.booking if self.sponsor else None

    @property
    def playing(self) -> bool:
        return self.table is not None and not self.table.ended

    def seat_of(self, player_id: int) -> int | None:
        return self.attendees[player_id].seat if player_id in self.attendees else None

    def at(self, seat: int) -> Attendee | None:
        return next((one for one in self.attendees.values() if one.seat == seat), None)

    def is_promised_a_seat(self, player_id: int) -> bool:
        """Whether the player takes a seat at the next deal."""
        return self.seat_promised_to(player_id) is not None

    def seat_promised_to(self, player_id: int) -> int | None:
        chairs = self.table.chairs if self.table and self.playing else ()
        return next((seat for seat, one in enumerate(chairs) if one.heir and one.heir.id == player_id), None)

    def person(self, player_id: int) -> Person:
        return self.people.get(player_id) or Person(FORMER_PLAYER, "", 0)

    def is_present(self, player_id: int) -> bool:
        return player_id in self.attendees and self.attendees[player_id].present

    def admits(self, player_id: int, sign_outs: int) -> bool:
        """Whether a socket may stay that was opened when its player had this count of sign-outs."""
        attendee = self.attendees.get(player_id)
        return self.is_open and attendee is not None and attendee.sign_outs <= sign_outs
