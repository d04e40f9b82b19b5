"""Whose table this is, and whether its match counts."""

from games.state.forfeits import forfeit_at
from games.state.purpose import Purpose
from games.state.table import Person
from games.table.region import Region
from rooms.screens.notices import forfeit_words
from rooms.services import rating
from rooms.state.room_view import RoomView
from rooms.state.sponsors import NameRequest


class Sponsorship(Region, frozen=True):
    template = "rooms/_sponsorship.html"

    name: str
    #: Empty for a guest.
    address: str
    #: Of the match on the table, if there is one.
    counting: bool | None
    #: Of the next match, unless one is being played.
    prospect: rating.Prospect | None
    #: The match on the table was dealt as one that counts.
    rated: bool = False
    #: Who has lost it by leaving, while the others play on.
    leaver: Person | None = None
    #: For a guest: where to join, or the name that they have asked for.
    way_in: str = ""
    request: NameRequest | None = None
    next_round: str = ""

    @property
    def forfeit(self) -> str:
        return forfeit_words(self.leaver) if self.leaver else ""


def sponsorship(snapshot: RoomView, viewer_id: int | None) -> Sponsorship | None:
    sponsor = snapshot.sponsor
    if sponsor is None or snapshot.booked:
        return None
    table = snapshot.table
    forfeit = forfeit_at(table) if table and snapshot.playing else None
    return Sponsorship(
        sponsor.name,
        sponsor.address if sponsor.knows(viewer_id) else "",
        sponsor.counting if snapshot.table else None,
        None if snapshot.playing else rating.prospect(snapshot, viewer_id),
        rated=table is not None and table.setup.purpose is Purpose.RATED,
        leaver=snapshot.person(forfeit.departure.player) if forfeit else None,
        way_in="" if sponsor.knows(viewer_id) else sponsor.way_in,
        request=next((one for one in sponsor.requests if one.player_id == viewer_id), None),
        next_round=sponsor.next_round if sponsor.knows(viewer_id) else "",
    )
