"""What one member's page shows of a room: the lobby, the table, or the wait at the door.

`screen_for` and `eyes_for` are the gate. What they return, and all that the modules of this package are
given, is the viewer's `Sight` and the room without its secrets.
"""

from datetime import datetime

from django.conf import settings
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games import pacer
from games.state.table import Watch
from games.table import frames, words
from games.table.eyes import Eyes, eyes_of
from games.table.frames import Frame
from games.table.region import EMPTY, Region, Regions
from games.table.sharing import once_for_all
from games.table.sight import Sight, sight_of
from rooms.screens import booked, exits, lobby, offers, people, playing, unlocks
from rooms.screens.result import result
from rooms.services import claims
from rooms.state.room_view import RoomView
from rooms.state.snapshot import Snapshot

SENA_PANEL = [(sena, name, *words.SENA_HELP[sena]) for sena, name in words.SENAS.items()]


class Screen(Struct, frozen=True):
    #: "lobby", "table" or "door".
    mode: str
    #: The frame of the page, which holds most other regions. When it changes, they are all sent again.
    stage: Region
    #: The regions that follow real time.
    live: Regions
    sight: Sight | None = None
    #: Takes the table's place once the viewer is done with the last count.
    result: Region = EMPTY
    #: Achievements that the game has earned, which must not run ahead of its last count.
    unlocks: Region = EMPTY
    #: At the table, all that `live` was made from.
    basis: object = None
    #: The cards are still being dealt, so even a page that has just come sees the hand from its start.
    dealing: bool = False
    #: The deliberate looks at rivals, which everyone can see.
    watches: tuple[Watch | None, ...] = ()

    def frames_since(self, seen: int, heard: int | None = None) -> list[Frame]:
        if self.sight is None:
            return []
        *played, current = frames.frames_since(self.sight, seen, heard)
        current.regions.update(result=self.result, unlocks=self.unlocks)
        return [*played, current]

    @property
    def regions(self) -> Regions:
        """Everything, as it is now, for a page's first load."""
        regions = {"stage": self.stage, **self.live}
        if self.sight:
            now = self.frames_since(0 if self.dealing else len(self.sight.view.events))[0]
            regions |= {**now.regions, "question": playing.StageAttributes(now.phase, self.sight.prompt)}
        return regions


class _Shared(Struct, frozen=True):
    """What all of a room's pages have in common at one moment. It holds no secret."""

    room: RoomView
    seats: dict[int, int] = {}
    deadline: datetime | None = None
    stand_ins: dict[int, datetime] = {}
    dealing: bool = False


@once_for_all
def room_for_pages(snapshot: Snapshot) -> RoomView:
    return snapshot.without_secrets()


def screen_for(
    snapshot: Snapshot, player_id: int, earlier: Screen | None = None, now: datetime | None = None
) -> Screen:
    """`earlier` is this member's last screen. Most calls leave its live regions as they are.

    Pages that are given the same `now` share the work that does not depend on who is looking.
    """
    shared, table = _shared(snapshot, now or timezone.now()), snapshot.table
    room = shared.room
    if not room.attendees[player_id].inside:
        return _door(room, player_id)
    if table is None and room.booked:
        return Screen(
            "lobby", booked.Lobby(), _around(room, player_id) | booked.lobby_regions(room, player_id)
        )
    if table is None:
        return Screen(
            "lobby", lobby.Lobby(room.code), _around(room, player_id) | lobby.regions(room, player_id)
        )
    sight = sight_of(table, shared.seats.get(player_id), settings.MUS_PACE, shared.deadline, shared.stand_ins)
    return replace(_at_table(room, sight, player_id, earlier), dealing=shared.dealing, watches=table.watches)


def eyes_for(snapshot: Snapshot, player_id: int, now: float) -> Eyes | None:
    table = snapshot.table
    return eyes_of(table, table.seat_of(player_id), now) if table and table.rules.senas else None


@once_for_all
def _shared(snapshot: Snapshot, now: datetime) -> _Shared:
    room, table = room_for_pages(snapshot), snapshot.table
    if table is None:
        return _Shared(room)
    return _Shared(
        room,
        {person.id: seat for seat, person in table.people.items()},
        pacer.deadline(table),
        pacer.stand_in_times(table, room.attendance, now),
        dealing=not table.hand.calls and now < table.opens_at,
    )


def _door(room: RoomView, player_id: int) -> Screen:
    me = room.attendees[player_id]
    door = playing.Door(claims.has_an_approver(room, me), room.booked, for_a_seat=me.claimed is None)
    return Screen("door", door, {"exits": exits.exits(room, player_id)})


def _at_table(room: RoomView, sight: Sight, player_id: int, earlier: Screen | None) -> Screen:
    table, setup = room.table, sight.setup
    assert table is not None
    basis = (
        (
            room.attendees,
            room.host_id,
            room.locked,
            room.sponsor,
            room.booked and (room.grace_from, room.attendance),
            table.ended,
            exits.has_called(table, player_id),
        ),
        table.match_id,
        table.hand_number,
        table.chairs,
        sight.view.senas,
        sight.stand_ins,
        table.closed,
    )
    if earlier and earlier.basis == basis:
        live = earlier.live
    else:
        away = [held for held, person in table.people.items() if not room.is_present(person.id)]
        live = _around(room, player_id) | frames.live_regions(sight, away)
        live |= playing.regions(room, table, player_id)
    hints = room.solo and setup.policy.hints
    stage = playing.Stage(
        table.match_id,
        sight.view.seat,
        room.solo,
        setup.rules.senas,
        hints=hints,
        duplicate=setup.policy.duplicate,
    )
    ending, earned = result(room, sight, player_id), unlocks.earned_by(room, player_id)
    return Screen("table", stage, live, sight, ending, earned, basis)


def _around(room: RoomView, player_id: int) -> Regions:
    """The regions outside the stage."""
    shown = people.regions(room, player_id) | {"exits": exits.exits(room, player_id)}
    if room.booked:
        shown |= booked.around(room, player_id)
    return shown if room.solo else shown | {"requests": offers.banner(room, player_id)}
