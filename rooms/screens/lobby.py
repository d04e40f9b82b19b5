from msgspec import Struct

from games.state.table import Person, Setup
from games.table.cast import name_of
from games.table.region import EMPTY, Region, Regions
from rooms.screens import offers, turns
from rooms.screens.people import Listed, Tally, everyone_here, listed
from rooms.screens.sponsorship import sponsorship
from rooms.services import short_handed
from rooms.state.room_view import RoomView
from rooms.terms.forms import SetupForm
from rooms.terms.line import parts_of, terms_line


class Lobby(Region, frozen=True):
    template = "rooms/_lobby.html"

    code: str


class LobbySeat(Struct, frozen=True):
    seat: int
    taken_by: Listed | None


class Seating(Region, frozen=True):
    template = "rooms/_seating.html"

    pairs: tuple[tuple[LobbySeat, LobbySeat], ...]
    viewer_inside: bool
    viewer_seated: bool


class TwoPlayers(Region, frozen=True):
    """Asks two people whether they play together."""

    template = "rooms/_two_players.html"

    together: bool


class ThreePlayers(Region, frozen=True):
    template = "rooms/_three_players.html"


class Bench(Region, frozen=True):
    """Who is watching, and the way to join them."""

    template = "rooms/_bench.html"

    watchers: tuple[Person, ...]
    viewer_seated: bool

    @property
    def names(self) -> str:
        return ", ".join(map(name_of, self.watchers))


class NameForm(Region, frozen=True):
    template = "rooms/_name.html"

    person: Person


class RulesCard(Region, frozen=True):
    template = "rooms/_rules.html"

    setup: Setup
    editable: bool = False

    @property
    def form(self) -> SetupForm:
        return SetupForm.showing(self.setup)

    @property
    def summary(self) -> list[str]:
        return parts_of(self.setup)

    @property
    def line(self) -> str:
        return terms_line(self.setup)


class StartBar(Region, frozen=True):
    template = "rooms/_start.html"

    host: Person | None
    viewer_is_host: bool
    empty_seats: int

    @property
    def host_name(self) -> str:
        return name_of(self.host) if self.host else ""


def seating(snapshot: RoomView, viewer_id: int | None) -> Seating:
    def place(seat: int) -> LobbySeat:
        one = snapshot.at(seat)
        return LobbySeat(seat, listed(snapshot, one.person.id, viewer_id) if one else None)

    seated = viewer_id is not None and snapshot.seat_of(viewer_id) is not None
    return Seating(((place(0), place(2)), (place(1), place(3))), viewer_id is not None, seated)


def regions(snapshot: RoomView, viewer_id: int) -> Regions:
    is_host, host = snapshot.host_id == viewer_id, snapshot.attendees.get(snapshot.host_id or 0)
    empty_seats = 4 - sum(one.seat is not None for one in snapshot.attendees.values())
    watchers = tuple(
        one.person for one in everyone_here(snapshot, viewer_id) if not (one.seated or one.waiting)
    )
    return {
        "seating": seating(snapshot, viewer_id),
        "short-handed": _short_handed(snapshot, viewer_id),
        "bench": Bench(watchers, snapshot.seat_of(viewer_id) is not None),
        "queue": turns.queue_for(snapshot, viewer_id, "lobby") or EMPTY,
        "draw": turns.draw(snapshot, viewer_id),
        "patronage": sponsorship(snapshot, viewer_id) or EMPTY,
        "watching": offers.watching(snapshot, viewer_id) or EMPTY,
        "name": NameForm(snapshot.attendees[viewer_id].person),
        "rules": RulesCard(snapshot.setup, is_host),
        "tally": Tally(snapshot.tally),
        "start": StartBar(host.person if host else None, is_host, empty_seats),
    }


def _short_handed(snapshot: RoomView, viewer_id: int) -> Region:
    if snapshot.seat_of(viewer_id) is None:
        return EMPTY
    if (together := short_handed.are_together(snapshot)) is not None:
        return TwoPlayers(together)
    return ThreePlayers() if len(short_handed.seats_taken(snapshot)) == 3 else EMPTY
