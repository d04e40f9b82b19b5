"""The menu's ways out, which warn of a loss only where one would be counted."""

from games.state.forfeits import forfeit_at
from games.state.public import PublicTable
from games.state.table import Happening, Table
from games.table.region import Region
from rooms.services import places
from rooms.state.room_view import RoomView

_ARRIVALS = (Happening.SAT_DOWN, Happening.CHANGED_BROWSER)


class Exits(Region, frozen=True):
    template = "rooms/_exits.html"

    solo: bool
    seated: bool
    playing: bool
    lesson: bool
    counts_as_loss: bool
    may_watch: bool = True
    #: The match cannot go on without the viewer, so there would be nothing to watch.
    ends_the_match: bool = False
    #: Going would lose the match for the viewer's pair, in the ranking of the room's sponsor.
    forfeits: bool = False
    booked: bool = False
    #: In a booked room's lobby.
    keeps_place: bool = False
    #: While a duplicate game lasts, its purpose.
    duplicate: str = ""


def exits(snapshot: RoomView, viewer_id: int) -> Exits:
    table, seated = snapshot.table, snapshot.seat_of(viewer_id) is not None
    policy = snapshot.setup.policy
    undecided = table is not None and snapshot.playing and not forfeit_at(table)
    at_stake = table is not None and undecided and seated and has_called(table, viewer_id)
    at_stake_for_sponsor = snapshot.sponsor is not None and (snapshot.sponsor.counting or snapshot.booked)
    return Exits(
        snapshot.solo,
        seated,
        snapshot.playing,
        policy.guided,
        at_stake and policy.statistics,
        policy.watchers and not snapshot.booked,
        table is not None and snapshot.playing and (len(table.people) == 1 or not policy.stand_ins),
        undecided and seated and at_stake_for_sponsor,
        snapshot.booked,
        snapshot.booked and seated and table is None and not places.is_over(snapshot),
        duplicate=snapshot.setup.purpose if snapshot.playing and policy.duplicate else "",
    )


def has_called(table: PublicTable | Table, player_id: int) -> bool:
    if table.hand_number > 1 and not table.notices:
        return True
    if player_id in [author.player for author in table.authors]:
        return True
    just_came = any(one.player == player_id and one.what in _ARRIVALS for one in table.notices)
    return table.hand_number > 1 and not just_came
