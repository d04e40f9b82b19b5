"""Leaving a rated match or a fixture loses it there and then, although a rated one may be played out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.engine.seats import SEATS, pair_of
from games.state.public import PublicTable
from games.state.purpose import Purpose
from games.state.table import Departure, Exit, Table


class Forfeit(Struct, frozen=True):
    departure: Departure
    #: By seat, who was playing at that moment. 0 for someone who has since been deleted.
    players: tuple[int, ...]

    @property
    def winner(self) -> int:
        return 1 - pair_of(self.departure.seat)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.players[self.winner :: 2]


def forfeit_in(purpose: str, departures: Sequence[Departure], seated: Mapping[int, int]) -> Forfeit | None:
    """`seated` has the player now in each seat. Once someone has been removed, nothing is at stake."""
    if purpose not in (Purpose.RATED, Purpose.FIXTURE):
        return None
    first = next((gone for gone in departures if gone.why is not Exit.RECLAIMED), None)
    if first is None or first.why is not Exit.LEFT:
        return None
    since = departures[departures.index(first) :]
    then = {**seated, **{gone.seat: gone.player for gone in reversed(since)}}
    return Forfeit(first, tuple(then.get(seat, 0) for seat in SEATS))


def forfeit_at(table: PublicTable | Table) -> Forfeit | None:
    if not table.departures:
        return None
    seated = {seat: person.id for seat, person in table.people.items()}
    return forfeit_in(table.setup.purpose, table.departures, seated)


def winner_at(table: Table) -> int | None:
    """The pair that is recorded as having won, whatever the cards said after a forfeit."""
    return forfeit.winner if (forfeit := forfeit_at(table)) else table.winner
