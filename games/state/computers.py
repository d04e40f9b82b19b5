"""The computers' names and faces, which give way to people's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from accounts.text import folded
from games.state.seating import BOT_NAMES
from games.state.table import Chair, Person

#: For a computer whose own name is taken. Women and men alternate, as in `BOT_NAMES`.
SPARE_NAMES = (
    *("Garbiñe", "Anselmo", "Casilda", "Eusebio", "Felisa", "Gervasio"),
    *("Kontxi", "Isidro", "Petra", "Txomin", "Rufina", "Valentín"),
)


class Taken(Struct, frozen=True):
    """What belongs to people, and so to no computer."""

    #: Folded.
    names: frozenset[str] = frozenset()
    faces: frozenset[int] = frozenset()

    @classmethod
    def by(cls, people: Iterable[Person | None], other_names: Iterable[str] = ()) -> "Taken":
        known = [person for person in people if person]
        names = (*(person.name for person in known), *other_names)
        return cls(frozenset(map(folded, names)), frozenset(person.face for person in known))


def chairs_for(people: Sequence[Person | None], rng: Random, taken: Taken | None = None) -> tuple[Chair, ...]:
    """Each seat gets a character whose face and name nobody has, as far as there are enough of those."""
    taken = taken or Taken.by(people)

    def clashes(bot: int) -> tuple[bool, bool]:
        return folded(BOT_NAMES[bot]) in taken.names, bot in taken.faces

    free = [bot for bot in range(len(BOT_NAMES)) if not any(clashes(bot))]
    if len(free) >= len(people):
        bots = rng.sample(free, len(people))
    else:
        # The best go to the seats that computers play from the start.
        ranked = sorted(rng.sample(range(len(BOT_NAMES)), len(BOT_NAMES)), key=clashes)
        seats = sorted(range(len(people)), key=lambda seat: people[seat] is not None)
        bots = [ranked[seats.index(seat)] for seat in range(len(people))]
    return tuple(Chair(bot, person) for bot, person in zip(bots, people, strict=True))


def computer_name(chair: Chair) -> str:
    return chair.borrowed_name or BOT_NAMES[chair.bot]


def giving_way(chairs: Sequence[Chair], taken: Taken) -> tuple[Chair, ...]:
    """For show: a computer whose name or face is taken borrows another, and plays as it did."""
    computers = [chair.bot for chair in chairs if chair.person is None]
    names = set(taken.names)
    at_table = {*computers, *(chair.person.face for chair in chairs if chair.person)}

    def shown(chair: Chair) -> Chair:
        name, face = "", None
        if chair.person is None and folded(BOT_NAMES[chair.bot]) in names:
            name = next(spare for spare in _spare_names(chair.bot) if folded(spare) not in names)
            names.add(folded(name))
        if chair.person is None and chair.bot in taken.faces:
            # A big room may wear every face, but never all at the table.
            spare = (other for other in _nearest(chair.bot) if other not in at_table)
            face = min(spare, key=lambda other: other in taken.faces)
            at_table.add(face)
        return replace(chair, borrowed_name=name, borrowed_face=face)

    return tuple(map(shown, chairs))


def _nearest(bot: int) -> list[int]:
    """Every character from this one on, with those of the same sex first."""
    return sorted(
        range(len(BOT_NAMES)), key=lambda other: ((other - bot) % 2, (other - bot) % len(BOT_NAMES))
    )


def _spare_names(bot: int) -> Iterator[str]:
    yield from (SPARE_NAMES[other] for other in _nearest(bot))
    yield from (f"{SPARE_NAMES[bot]} {number}" for number in count(2))
