"""What one member's page shows of a room: the lobby, the table, or the wait at the door."""

from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from games import pacer
from games.table import frames, words
from games.table.frames import Frame
from games.table.region import EMPTY, Region, Regions
from games.table.sight import Sight, sight_of
from rooms.screens import exits, lobby, offers, people, playing, unlocks
from rooms.services import claims
from rooms.snapshot import Snapshot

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
    #: Achievements that the hand has earned, which must not run ahead of its count.
    unlocks: Region = EMPTY
    #: At the table, all that `live` was made from.
    basis: object = None
    #: The cards are still being dealt, so even a page that has just come sees the hand from its start.
    dealing: bool = False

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
            regions |= {**now.regions, "question": playing.Question(now.phase, self.sight.prompt)}
        return regions


def screen_for(snapshot: Snapshot, player_id: int, earlier: Screen | None = None) -> Screen:
    """`earlier` is this member's last screen. Most calls leave its live regions as they are."""
    me, table, ways_out = snapshot.attendees[player_id], snapshot.table, exits.exits(snapshot, player_id)
    if not me.inside:
        answerable = me.claim is not None and claims.can_be_answered(snapshot, me.claim)
        return Screen("door", playing.Door(answerable), {"exits": ways_out})
    if table is None:
        live = _around(snapshot, player_id, ways_out) | lobby.regions(snapshot, player_id)
        return Screen("lobby", lobby.Lobby(snapshot.code), live)
    seat, now = table.seat_of(player_id), timezone.now()
    stand_ins = pacer.stand_in_times(table, snapshot.attendance, now)
    sight = sight_of(table, seat, settings.MUS_PACE, pacer.deadline(table), stand_ins)
    room = (snapshot.attendees, snapshot.host_id, snapshot.locked, ways_out)
    basis = (
        room,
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
        away = [held for held, person in table.people.items() if not snapshot.is_present(person.id)]
        live = _around(snapshot, player_id, ways_out) | frames.live_regions(sight, away)
        live |= playing.regions(snapshot, table, player_id)
    stage = playing.Stage(table.match_id, seat, snapshot.solo, table.rules.senas)
    result, earned = playing.result(snapshot, sight, player_id), unlocks.earned_by(snapshot, player_id)
    dealing = not table.hand.calls and now < table.opens_at
    return Screen("table", stage, live, sight, result, earned, basis, dealing)


def _around(snapshot: Snapshot, player_id: int, ways_out: Region) -> Regions:
    """The regions outside the stage."""
    shown = people.regions(snapshot, player_id) | {"exits": ways_out}
    return shown if snapshot.solo else shown | {"requests": offers.banner(snapshot, player_id)}
