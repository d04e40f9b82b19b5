from django import template

from rooms.voice.ice import turn_urls

register = template.Library()


@register.simple_tag
def has_relay() -> bool:
    return bool(turn_urls())
