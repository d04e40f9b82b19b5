"""The names in a tournament. Two people may share one; two entries may not."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts import models as accounts
from accounts.profile import name_if_unnamed
from accounts.text import isolated
from rooms.common.names import NO_NAME, group_name
from rooms.common.refusals import RefusedError
from rooms.tournaments import limits, refusals
from rooms.tournaments.lists import Entered, folded, key_of
from rooms.tournaments.models import Entrant, Pair, Tournament

PAIR_TAKEN = _("%(first)s and %(second)s are already entered. If these are other people, add a surname.")


def checked(text: str) -> str:
    """A player's or a team's, which may be longer than a profile's."""
    return group_name(text, limits.NAME_LENGTH, NO_NAME)


def named(entrant: Entrant, text: str) -> Entrant:
    """Unsaved."""
    entrant.name = checked(text)
    entrant.folded, entrant.unnamed = folded(entrant.name), False
    return entrant


def after_team(entrant: Entrant, team: str, number: int) -> Entrant:
    """Unsaved: “Los Pitos 2”, until they give their own name."""
    named(entrant, f"{Truncator(team).chars(limits.NAME_LENGTH - 2)} {number}").unnamed = True
    return entrant


def lend_to_profile(entrant: Entrant, player_id: int) -> None:
    """If that has no name. Of a long one it takes the words that fit."""
    words = [] if entrant.unnamed else entrant.name.split()
    while len(" ".join(words)) > accounts.NAME_LENGTH:
        words.pop()
    name_if_unnamed(player_id, " ".join(words))


def entered_in(tournament: Tournament, *, but: Pair | None = None) -> list[Entered]:
    teams = dict(tournament.pairs.exclude(team="").values_list("pk", "team"))
    playing, former = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    entrants = tournament.entrants.exclude(pair=but).order_by("pk")
    for pair, name, replaced in entrants.values_list("pair", "name", "replaced"):
        (former if replaced else playing)[pair].append(name)
    return [
        Entered(tuple(names), teams.get(pair, ""), tuple(former[pair])) for pair, names in playing.items()
    ]


def require_new(tournament: Tournament, names: Sequence[str], *, pair: Pair | None = None) -> None:
    """`names` would be all of `pair`, or of a new one. A namesake who is alone is likely the same person."""
    key = key_of(names)
    for other in entered_in(tournament, but=pair):
        theirs, shown = key_of(other.names), [isolated(name) for name in other.names]
        if len(theirs) == 1 and theirs[0] in key:
            raise RefusedError(refusals.NAME_TAKEN, name=shown[0])
        if theirs == key:
            raise RefusedError(PAIR_TAKEN, first=shown[0], second=shown[1])


def require_own_place(entrant: Entrant) -> None:
    """For one who is about to be saved under a new name."""
    beside = entrant.pair.entrants.playing().exclude(pk=entrant.pk).values_list("name", flat=True)
    require_new(entrant.tournament, [entrant.name, *beside], pair=entrant.pair)
