"""What anyone may know of a table: who sits where, and how far the match has got."""

from msgspec import Struct

from games.state.table import Author, Chair, Departure, Notice, Person, Setup, Table


class PublicTable(Struct, frozen=True, kw_only=True):
    """Each name means what it does in `Table`. There are no cards here, no señas and no seeds."""

    match_id: int
    setup: Setup
    chairs: tuple[Chair, ...]
    departures: tuple[Departure, ...]
    people: dict[int, Person]
    hand_number: int
    hand_is_over: bool
    authors: tuple[Author, ...]
    notices: tuple[Notice, ...]
    ended: bool
    closed: bool

    @classmethod
    def of(cls, table: Table) -> "PublicTable":
        return cls(**{name: getattr(table, name) for name in cls.__struct_fields__})

    def seat_of(self, player_id: int) -> int | None:
        return next((seat for seat, person in self.people.items() if person.id == player_id), None)
