from typing import Any

from django import template
from django.urls import reverse

from accounts.guests import known_player
from rooms.notifications.services import subscriptions

register = template.Library()


@register.inclusion_tag("notifications/_offer.html", takes_context=True)
def offer_notifications(context: template.RequestContext, kind: str, label: str, back: str) -> dict[str, Any]:
    """One small link, for a player who does not get this kind yet."""
    player = known_player(context.request)
    if player is None or subscriptions.reachable(kind).filter(player=player).exists():
        return {}
    return {"address": reverse("notifications", query={"kind": kind, "next": back}), "label": label}


@register.inclusion_tag("notifications/_looking.html", takes_context=True)
def report_looking(context: template.RequestContext) -> dict[str, Any]:
    """For the head of a page that shows what a notification would say. Only subscribers get the script."""
    player = known_player(context.request)
    return {"reports": player is not None and subscriptions.reachable().filter(player=player).exists()}
