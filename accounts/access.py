"""Whether a player could come back without this browser, and when to suggest making sure of it."""

from enum import StrEnum

from django.http import HttpRequest

from accounts import passkeys
from accounts.models import Player

#: So many are worth keeping.
MATCHES_BEFORE_ASKING = 3


class Occasion(StrEnum):
    """Each asks until it has been answered once."""

    CLUB = "club"
    TOURNAMENT = "tournament"
    MATCHES = "matches"


def has_way_back(request: HttpRequest, player: Player) -> bool:
    """A paired device does not count, since it is often an app on the same phone."""
    return (
        bool(player.is_staff or player.link_digest) or passkeys.usable(request).filter(player=player).exists()
    )


def outlives_this_browser(player: Player) -> bool:
    """Whether anything else may still lead to the player, who must then not be deleted by a switch."""
    return bool(player.link_digest) or player.has_other_devices or player.passkeys.exists()


def decline(player: Player, occasion: Occasion) -> None:
    Player.objects.filter(pk=player.pk).update(declined_prompts=sorted({*player.declined_prompts, occasion}))
