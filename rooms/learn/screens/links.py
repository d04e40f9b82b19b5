"""A share link as its creator sees it, and as a chat app previews it."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import Player
from games.models import Share
from games.table.cast import Sides
from rooms.common.invitations import Invitation
from rooms.learn.services.archive import Archive


class Preview(Struct, frozen=True):
    title: str
    description: str


def links_of(request: HttpRequest, found: Archive, player: Player) -> dict[int, Invitation]:
    """The player's links to a match, by hand number."""
    return {
        share.hand_number: Invitation.to(share, request, preview(found, share.hand_number).title)
        for share in found.match.shares.filter(creator=player).order_by("hand_number")
    }


def preview(found: Archive, number: int) -> Preview:
    """It sets the scene without giving the ending away."""
    played = found.hand(number or max(found.hands))
    sides = Sides(None, found.chairs(played))
    pairs = {"first": sides.name(0), "second": sides.name(1)}
    if number == Share.WHOLE_MATCH:
        title = _("A match of Mus: %(first)s against %(second)s") % pairs
        return Preview(title, _("Replay every hand, call by call."))
    title = _("A hand of Mus: %(first)s against %(second)s") % pairs
    score = "–".join(map(str, played.hand.deal.score))
    return Preview(title, _("The score is %(score)s. What would you have called?") % {"score": score})
