"""Who is who in a room: one person in two browsers is one, and two people of one name are two."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from accounts.models import Player
from games.state.forfeits import forfeit_at
from games.state.namesakes import numbered, numbers_for
from games.state.table import Person, Table
from games.store import person_of
from rooms.models import Room
from rooms.state.sponsors import Booking


def people_of(
    room: Room, known: Iterable[Person], table: Table | None, names: Mapping[int, str] | None = None
) -> dict[int, Person]:
    """By player id, how the room shows each of `known`, and everyone that its table names.

    `names` has, by player id, those to show in place of the profile's.
    """
    people = {person.id: person for person in known}
    if room.solo:
        return people
    if table:
        people |= {one.id: one for chair in table.chairs for one in (chair.person, chair.heir) if one}
        named = {notice.player for notice in table.notices}
        if forfeit := forfeit_at(table):
            named.update(forfeit.players)
        if departed := named - people.keys():
            people |= {player.pk: person_of(player) for player in Player.objects.filter(pk__in=departed)}
    people |= {alias.player_id: person_of(alias.same_as) for alias in room.aliases.select_related("same_as")}
    if names:
        people = {key: replace(one, name=names.get(one.id, one.name)) for key, one in people.items()}
    # Or a change of browser would make "Jon" and "Jon (2)" trade names.
    first_ids = {people[player_id].id: player_id for player_id in sorted(people, reverse=True)}
    numbers = numbers_for(people.values(), table.chairs if table else (), first_ids)
    return {player_id: numbered(person, numbers) for player_id, person in people.items()}


def booked_names(booking: Booking, seats: Mapping[int, int], table: Table | None) -> dict[int, str]:
    """By player id. At a table the name goes with the seat, so that whoever asks for one is told apart."""
    if table:
        return {person.id: booking.places[seat].name for seat, person in table.people.items()}
    holders = {place.player_id: place.name for place in booking.places if place.player_id}
    return holders | {player_id: booking.places[seat].name for player_id, seat in seats.items()}
