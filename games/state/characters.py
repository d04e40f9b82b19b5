"""Which characters sit at a table as themselves, and seating those whom people chose as partners."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.bots.characters import Character, character_of
from games.bots.lineup import Lineup
from games.engine.seats import partner_of
from games.state.seating import BOT_NAMES
from games.state.table import Chair, Setup, Table


def character_in(chair: Chair, setup: Setup) -> Character | None:
    """A computer that only minds a person's seat plays plainly, and keeps quiet."""
    return character_of(chair.bot) if chair.person is None and setup.policy.characters else None


def lineup_at(table: Table) -> Lineup:
    humans = frozenset(seat for seat, chair in enumerate(table.chairs) if chair.played_by_person)
    characters = tuple(character_in(chair, table.setup) for chair in table.chairs)
    return Lineup(table.setup.level, humans, characters)


def with_partners(table: Table, chosen: Mapping[int, int]) -> Table:
    """For a new match. `chosen` is by player id. If two want the same one, the lower seat has them."""
    if not table.setup.policy.characters:
        return table
    bots, placed = [chair.bot for chair in table.chairs], set()
    for seat, person in table.people.items():
        wanted, opposite = chosen.get(person.id), partner_of(seat)
        if wanted is None or wanted in placed or opposite in table.people:
            continue
        if wanted in bots:
            bots[bots.index(wanted)] = bots[opposite]
        bots[opposite] = wanted
        placed.add(wanted)
    chairs = (replace(chair, bot=bot) for chair, bot in zip(table.chairs, bots, strict=True))
    return replace(table, chairs=tuple(chairs))


def without_twins(chairs: Sequence[Chair]) -> tuple[Chair, ...]:
    """For show, outside a room: a person who has a computer's face borrows another at this table."""
    computers = {chair.face for chair in chairs if chair.person is None}
    if not computers:
        return tuple(chairs)
    worn = computers | {chair.person.face for chair in chairs if chair.person}
    spare = (face for face in reversed(range(len(BOT_NAMES))) if face not in worn)
    return tuple(
        replace(chair, person=replace(chair.person, face=next(spare)))
        if chair.person and chair.person.face in computers
        else chair
        for chair in chairs
    )
