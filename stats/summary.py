from msgspec import Struct

from accounts.models import Player
from games.store import person_of
from games.table.cast import name_of
from stats.careers import totals_of


class Summary(Struct, frozen=True):
    """Enough to recognise a player by, and to see what they would lose."""

    name: str
    face: int
    matches: int
    hands: int
    achievements: int
    has_link: bool

    @property
    def has_results(self) -> bool:
        return bool(self.matches or self.hands)


def summary_of(player: Player) -> Summary:
    totals = totals_of(player)
    return Summary(
        name=name_of(person_of(player)),
        face=player.face,
        matches=totals.overall("matches", "played"),
        hands=totals.overall("hands", "played"),
        achievements=len(totals.earned),
        has_link=bool(player.link_digest),
    )
