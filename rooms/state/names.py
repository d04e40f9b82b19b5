"""Who is who in a room: one person in two browsers is one, and two people of one name are two."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from accounts.models import Player
from games.state.computers import Taken
from games.state.forfeits import forfeit_at
from games.state.namesakes import numbered, numbers_for
from games.state.table import Person, Table
from games.store import person_of
from rooms.models import Room
from rooms.state import queries
from rooms.state.sponsors import Booking, Sponsor


def people_of(
    room: Room,
    known: Iterable[Person],
    table: Table | None,
    names: Mapping[int, str],
    sponsor: Sponsor | None,
    inheritors: Mapping[int, int],
) -> dict[int, Person]:
    """By player id, how the room shows each of `known`, and everyone that its table names.

    `names` has, by player id, those to show in place of the profile's, and `inheritors` the player whom
    each is about to become.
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
    people |= {alias.player_id: person_of(alias.same_as) for alias in queries.aliases(room.pk)}
    if names:
        people = {key: replace(one, name=names.get(one.id, one.name)) for key, one in people.items()}
    # By first browser, or a change of browser would make "Jon" and "Jon (2)" trade names.
    first_ids = {people[player_id].id: player_id for player_id in sorted(people, reverse=True)}
    members = {inheritors.get(key, key) for key in sponsor.members} if sponsor else set()
    order = sorted(first_ids, key=lambda key: (key not in members, first_ids[key]))
    distinct = [person for person in people.values() if person.id not in inheritors]
    numbers = numbers_for(distinct, (), {key: rank for rank, key in enumerate(order)})
    return {player_id: numbered(person, numbers) for player_id, person in people.items()}


def taken_by(people: Iterable[Person | None], sponsor: Sponsor | None) -> Taken:
    """The names and faces that no computer in the room may have."""
    return Taken.by(people, (one.name for one in sponsor.names) if sponsor else ())


def booked_names(booking: Booking, seats: Mapping[int, int], table: Table | None) -> dict[int, str]:
    """By player id. At a table the name goes with the seat, so that whoever asks for one is told apart."""
    if table:
        return {person.id: booking.places[seat].name for seat, person in table.people.items()}
    holders = {place.player_id: place.name for place in booking.places if place.player_id}
    return holders | {player_id: booking.places[seat].name for player_id, seat in seats.items()}
