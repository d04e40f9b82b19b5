"""What a booked room shows in place of the invitation, the host's controls and the rematch."""

from datetime import datetime
from math import ceil

from msgspec import Struct

from games.engine.seats import SEATS, pair_of
from games.state.table import Person
from games.table.cast import both, name_of
from games.table.region import EMPTY, Region, Regions
from rooms.screens import offers
from rooms.screens.lobby import Bench, RulesCard
from rooms.screens.people import everyone_here
from rooms.services import places, walkovers
from rooms.services.matches import RELOAD_WAIT
from rooms.state.room_view import RoomView
from rooms.state.sponsors import BookedSeat


class Lobby(Region, frozen=True):
    template = "rooms/booked/_lobby.html"


class Heading(Region, frozen=True):
    template = "rooms/booked/_heading.html"

    sponsor: str
    starts_at: datetime | None
    rules: RulesCard


class Onward(Region, frozen=True):
    """The way to the sponsor's page, or home if there is no sponsor any more."""

    template = "rooms/booked/_onward.html"

    address: str
    main: bool = True


class Reserved(Struct, frozen=True):
    seat: int
    place: BookedSeat
    #: None until they are in the room.
    person: Person | None
    present: bool
    ready: bool
    is_viewer: bool
    starts_early: bool = False

    @property
    def name(self) -> str:
        return name_of(self.person) if self.person else self.place.shown


class Places(Region, frozen=True):
    template = "rooms/booked/_places.html"

    by_seat: tuple[Reserved, ...]

    @property
    def pairs(self) -> list[tuple[Reserved, ...]]:
        return [self.by_seat[0::2], self.by_seat[1::2]]


class Wait(Region, frozen=True):
    """For whom the table waits, and when that becomes a walkover. booked.js shows each part at its time."""

    template = "rooms/booked/_wait.html"

    missing: tuple[Reserved, ...]
    #: A timestamp, if one pair is complete and the other's grace is running.
    walkover_at: int | None
    viewer_may_claim: bool
    rivals_are_busy: bool = False
    own_pair_is_busy: bool = False
    on_hold: bool = False
    #: The claim has been made, and is with the organiser.
    referred: bool = False
    #: The viewer's pair is ready for a match that has no time, and whether it has told the organiser.
    untimed: bool = False
    told: bool = False

    @property
    def names(self) -> str:
        return ", ".join(one.name for one in self.missing)


class ClaimEffect(Region, frozen=True):
    """What claiming a walkover would do, for the question that comes before it."""

    template = "rooms/booked/_claim_effect.html"

    decides: bool


class Absence(Region, frozen=True):
    template = "rooms/booked/_absence.html"

    wait: Wait
    #: A timestamp, so that a reload covers nobody's table.
    shown_from: int


class Early(Struct, frozen=True):
    """The wait for the match's time."""

    #: A timestamp.
    until: int
    #: Those who would start now.
    willing: tuple[Reserved, ...]

    @property
    def names(self) -> str:
        return ", ".join(one.name for one in self.willing)

    @property
    def viewer_is_willing(self) -> bool:
        return any(one.is_viewer for one in self.willing)


class ReadyBar(Region, frozen=True):
    template = "rooms/booked/_ready.html"

    #: None for a watcher.
    ready: bool | None
    wait: Wait
    early: Early | None = None


class Ending(Region, frozen=True):
    template = "rooms/booked/_ending.html"

    #: A `Room.Progress`, or empty.
    progress: str
    winners: tuple[Reserved, ...]
    onward: Onward

    @property
    def winners_names(self) -> str:
        return both(*(one.name for one in self.winners))


def lobby_regions(snapshot: RoomView, viewer_id: int) -> Regions:
    me, reserved = snapshot.attendees[viewer_id], _reserved(snapshot, viewer_id)
    watchers = tuple(one.person for one in everyone_here(snapshot, viewer_id) if not one.seated)
    around = {"bench": Bench(watchers, viewer_seated=False)}
    if places.is_over(snapshot):
        pair = snapshot.booking.walkover_for if snapshot.booking else None
        ending = Ending(snapshot.progress, () if pair is None else reserved[pair::2], onward(snapshot))
        return {**around, "seating": ending, "watching": EMPTY, "start": EMPTY}
    return {
        **around,
        "seating": Places(reserved),
        "watching": offers.watching(snapshot, viewer_id) or EMPTY,
        "start": ReadyBar(
            None if me.seat is None else me.ready, _wait(snapshot, viewer_id), _early(snapshot, reserved)
        ),
    }


def around(snapshot: RoomView, viewer_id: int) -> Regions:
    """The regions outside the stage."""
    booking = snapshot.booking
    starts_at = (booking.starts_at or booking.not_before) if booking else None
    return {
        "heading": Heading(
            snapshot.sponsor.name if snapshot.sponsor else "", starts_at, RulesCard(snapshot.setup)
        ),
        "absence": _absence(snapshot, viewer_id),
        "claim-effect": ClaimEffect(snapshot.booking.claims_decide) if snapshot.booking else EMPTY,
        "sponsor-link": onward(snapshot, main=False) if snapshot.sponsor else EMPTY,
    }


def onward(snapshot: RoomView, *, main: bool = True) -> Onward:
    return Onward(snapshot.sponsor.address if snapshot.sponsor else "", main)


def places_for(snapshot: RoomView) -> Places | None:
    """For someone who has not come in."""
    return None if places.is_over(snapshot) or not snapshot.booking else Places(_reserved(snapshot, None))


def _absence(snapshot: RoomView, viewer_id: int) -> Region:
    if not snapshot.playing or not (wait := _wait(snapshot, viewer_id)).missing:
        return EMPTY
    since = min((snapshot.attendance[one.person.id] for one in wait.missing if one.person), default=None)
    return Absence(wait, int((since + RELOAD_WAIT).timestamp()) if since else 0)


def _early(snapshot: RoomView, reserved: tuple[Reserved, ...]) -> Early | None:
    booking = snapshot.booking
    if booking is None or booking.not_before is None or booking.on_hold or booking.busy:
        return None
    return Early(ceil(booking.not_before.timestamp()), tuple(one for one in reserved if one.starts_early))


def _wait(snapshot: RoomView, viewer_id: int) -> Wait:
    reserved, seat = _reserved(snapshot, viewer_id), snapshot.seat_of(viewer_id)
    missing = tuple(reserved[one] for one in walkovers.missing_seats(snapshot) if one != seat)
    if booking := snapshot.booking:
        if booking.on_hold:
            return Wait(missing, None, viewer_may_claim=False, on_hold=True)
        if seat is not None and pair_of(seat) in booking.busy:
            return Wait(missing, None, viewer_may_claim=False, own_pair_is_busy=True)
    for pair in (0, 1):
        if time := walkovers.claimable_from(snapshot, pair):
            theirs = seat is not None and pair_of(seat) == pair
            referred = snapshot.booking is not None and pair in snapshot.booking.referred
            return Wait(missing, ceil(time.timestamp()), theirs, referred=referred)
    if seat is not None and snapshot.booking and walkovers.waits_with_no_time(snapshot, pair_of(seat)):
        told = pair_of(seat) in snapshot.booking.told_waiting
        return Wait(missing, None, viewer_may_claim=False, untimed=True, told=told)
    busy = seat is not None and walkovers.rivals_are_busy(snapshot, pair_of(seat))
    return Wait(missing, None, viewer_may_claim=False, rivals_are_busy=busy)


def _reserved(snapshot: RoomView, viewer_id: int | None) -> tuple[Reserved, ...]:
    def reserved(seat: int) -> Reserved:
        one, place = (
            snapshot.at(seat),
            snapshot.booking.places[seat] if snapshot.booking else BookedSeat("", None),
        )
        if one is None:
            return Reserved(seat, place, None, present=False, ready=False, is_viewer=False)
        is_viewer = one.person.id == viewer_id
        here = one.present or is_viewer
        ready = here and one.ready and not snapshot.playing
        return Reserved(seat, place, one.person, here, ready, is_viewer, ready and one.starts_early)

    return tuple(map(reserved, SEATS))
