"""Who is who in a room: one person in two browsers is one, and two people of one name are two."""

from collections.abc import Iterable

from accounts.models import Player
from games.state.namesakes import numbered, numbers_for
from games.state.table import Person, Table
from games.store import person_of
from rooms.models import Room


def people_of(room: Room, known: Iterable[Person], table: Table | None) -> dict[int, Person]:
    """By player id, how the room shows each of `known`, and everyone that its table names."""
    people = {person.id: person for person in known}
    if room.solo:
        return people
    if table:
        people |= {one.id: one for chair in table.chairs for one in (chair.person, chair.heir) if one}
        if departed := {notice.player for notice in table.notices} - people.keys():
            people |= {player.pk: person_of(player) for player in Player.objects.filter(pk__in=departed)}
    people |= {alias.player_id: person_of(alias.same_as) for alias in room.aliases.select_related("same_as")}
    # Or a change of browser would make "Jon" and "Jon (2)" trade names.
    first_ids = {people[player_id].id: player_id for player_id in sorted(people, reverse=True)}
    numbers = numbers_for(people.values(), table.chairs if table else (), first_ids)
    return {player_id: numbered(person, numbers) for player_id, person in people.items()}
