from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import access, registry
from accounts.models import Player
from accounts.registry import Holding
from games.jobs import runner
from games.store import person_of
from games.table.cast import name_of
from mus_site.personal_data.merge import merging


class Summary(Struct, frozen=True):
    """Enough to recognise a player by, and to see what they would lose."""

    name: str
    face: int
    holdings: list[Holding]
    #: Something other than this browser leads to them.
    lives_on: bool
    #: The holdings that a deletion would take along.
    sole: list[Holding]


def summary_of(player: Player) -> Summary:
    holdings = [holding for part in registry.parts() for holding in part.holdings(player)]
    if runner.pending(merging, player.pk).exists():
        holdings.append(Holding(_("Results that are still arriving from another device")))
    sole = [holding for holding in holdings if holding.sole]
    return Summary(
        name_of(person_of(player)), player.face, holdings, access.outlives_this_browser(player), sole
    )
