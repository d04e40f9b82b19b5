from django import template
from django.conf import settings

from rooms.voice.ice import turn_urls

register = template.Library()


@register.simple_tag
def relay_use() -> str:
    """Whether calls go through a relay: "always", "optional" or "never"."""
    if settings.MUS_VOICE_RELAY_ONLY:
        return "always"
    return "optional" if turn_urls() else "never"
