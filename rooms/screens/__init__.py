"""What one member's page shows of a room: the lobby, the table, or the wait at the door."""

from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from games import pacer
from games.table import frames, words
from games.table.frames import Frame
from games.table.region import EMPTY, Region, Regions
from games.table.sight import Sight, sight_of
from rooms.screens import lobby, people, playing, unlocks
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

    def frames_since(self, seen: int) -> list[Frame]:
        if self.sight is None:
            return []
        *played, current = frames.frames_since(self.sight, seen)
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
    if not snapshot.attendees[player_id].inside:
        return Screen("door", playing.Door(), {})
    table = snapshot.table
    if table is None:
        live = people.regions(snapshot, player_id) | lobby.regions(snapshot, player_id)
        return Screen("lobby", lobby.Lobby(snapshot.code), live)
    seat = table.seat_of(player_id)
    sight = sight_of(table, seat, settings.MUS_PACE, pacer.deadline(table))
    room = (snapshot.attendees, snapshot.host_id, snapshot.locked)
    basis = (room, table.setup, table.chairs, sight.view.senas, sight.standing_after, table.closed)
    if earlier and earlier.basis == basis:
        live = earlier.live
    else:
        away = [held for held, person in table.people.items() if not snapshot.is_present(person.id)]
        live = people.regions(snapshot, player_id) | frames.live_regions(sight, away)
        live |= playing.regions(snapshot, table, player_id)
    stage = playing.Stage(table.match_id, seat, snapshot.solo, table.rules.senas)
    result, earned = playing.result(snapshot, sight), unlocks.earned_by(snapshot, player_id)
    dealing = not table.hand.calls and timezone.now() < table.opens_at
    return Screen("table", stage, live, sight, result, earned, basis, dealing)
