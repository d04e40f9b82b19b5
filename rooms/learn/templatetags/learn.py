from django import template

from accounts.guests import known_player
from rooms.learn.services import mistake_queue

register = template.Library()


@register.simple_tag(takes_context=True)
def mistakes_due(context: template.RequestContext) -> int:
    player = known_player(context.request)
    return mistake_queue.due(player).count() if player else 0
