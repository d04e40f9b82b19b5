from django import template

from accounts.guests import known_player
from mus_site.learn import memory

register = template.Library()


@register.simple_tag(takes_context=True)
def mistakes_due(context: template.RequestContext) -> int:
    player = known_player(context.request)
    return memory.due(player).count() if player else 0
