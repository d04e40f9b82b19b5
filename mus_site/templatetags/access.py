from typing import Any

from django import template

from accounts import access, notices, passkeys
from accounts.access import Occasion
from accounts.guests import known_player
from accounts.notices import Notice
from stats.models import Outcome

register = template.Library()


@register.inclusion_tag("accounts/_keep_access.html", takes_context=True)
def keep_access(context: template.Context, occasion: str) -> dict[str, Any]:
    """Suggests a way back in to a player who has none."""
    request = context["request"]
    player = known_player(request)
    if player is None:
        return {}
    if access.has_way_back(request, player):
        return {"made": Notice.PASSKEY_MADE in notices.collect(request)}
    declined = occasion in player.declined_prompts
    if occasion == Occasion.MATCHES and not declined:
        played = player.match_results.exclude(outcome=Outcome.VOID)[: access.MATCHES_BEFORE_ASKING]
        if played.count() < access.MATCHES_BEFORE_ASKING:
            return {}
    return {
        "occasion": occasion,
        "declined": declined,
        "site": passkeys.site_of(request),
        "page": request.path,
    }
