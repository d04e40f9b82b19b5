"""Which characters sit at a table as themselves, and seating those whom people chose as partners."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.bots.characters import Character, character_of
from games.engine.seats import partner_of
from games.state.table import Chair, Setup, Table


def character_in(chair: Chair, setup: Setup) -> Character | None:
    """A computer that only minds a person's seat plays plainly, and keeps quiet."""
    return character_of(chair.bot) if chair.person is None and setup.policy.characters else None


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
