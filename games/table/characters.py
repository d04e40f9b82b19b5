"""The line that describes each character, and the menu's list of those at the table."""

from msgspec import Struct

from games.bots import Level
from games.bots.characters import Character
from games.state.characters import character_in
from games.state.computers import computer_name
from games.state.seating import BOT_NAMES
from games.table.region import EMPTY, Region
from games.table.sight import Sight
from games.table.wording import gettext_lazy

DESCRIPTIONS = {
    Character.MIREN: gettext_lazy("Cautious. When she bets, believe her."),
    Character.PATXI: gettext_lazy("Bluffs, and never blinks."),
    Character.AMAIA: gettext_lazy("Loves Chica, and bets on it with very little."),
    Character.KOLDO: gettext_lazy("Quick to cut. Any decent hand will do."),
    Character.CARMEN: gettext_lazy("Bets big. Two piedras bore her."),
    Character.JULEN: gettext_lazy("Stubborn. He pays to see your cards."),
}


class Portrait(Struct, frozen=True):
    character: Character
    face: int
    name: str

    @property
    def description(self) -> str:
        return str(DESCRIPTIONS[self.character])


PORTRAITS = tuple(Portrait(one, one.value, BOT_NAMES[one]) for one in Character)


class Company(Region, frozen=True):
    template = "games/_company.html"

    portraits: tuple[Portrait, ...]


def company(sight: Sight) -> Region:
    """Empty at Hard, where the descriptions would not be true."""
    seated = tuple(
        Portrait(one, chair.face, computer_name(chair))
        for chair in sight.chairs
        if (one := character_in(chair, sight.setup)) is not None
    )
    return Company(seated) if seated and sight.setup.level is not Level.HARD else EMPTY
