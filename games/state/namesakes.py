"""Tells apart people who go by the same name."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from accounts.text import folded
from games.state.computers import computer_name
from games.state.table import Chair, Person

#: By player id, for those who need a number after their name.
Numbers = Mapping[int, int]


def guest_number(person: Person) -> int:
    """Stands for the name of someone who has given none."""
    return person.id % 1000


def numbers_for(
    people: Iterable[Person], chairs: Iterable[Chair] = (), first_ids: Mapping[int, int] | None = None
) -> dict[int, int]:
    """A computer in one of the chairs, or else the oldest player, keeps the plain name.

    `first_ids` has, by player id, the id under which that person first came.
    """
    seen = Counter(folded(computer_name(chair)) for chair in chairs if chair.person is None)
    numbers, by_id, first_ids = {}, {person.id: person for person in people}, first_ids or {}
    for player_id in sorted(by_id, key=lambda key: (first_ids.get(key, key), key)):
        person = by_id[player_id]
        name = folded(person.name) or f"\0{guest_number(person)}"
        seen[name] += 1
        if seen[name] > 1:
            numbers[player_id] = seen[name]
    return numbers


def numbered(person: Person, numbers: Numbers) -> Person:
    return replace(person, namesake=numbers.get(person.id, 0))


def numbered_chairs(chairs: Iterable[Chair], numbers: Numbers) -> tuple[Chair, ...]:
    return tuple(
        replace(
            chair,
            person=chair.person and numbered(chair.person, numbers),
            heir=chair.heir and numbered(chair.heir, numbers),
        )
        for chair in chairs
    )
