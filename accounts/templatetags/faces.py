from typing import Any

from django import template

from accounts.guests import known_player
from accounts.models import FACES

register = template.Library()


@register.inclusion_tag("accounts/_join_face.html", takes_context=True)
def face_choice(context: template.Context) -> dict[str, Any]:
    """For a form that joins something, whose view calls `accounts.profile.save_face`."""
    request = context["request"]
    player = known_player(request)
    initial = player.face if player else None
    return {"faces": range(FACES), "initial": initial, "chosen": request.POST.get("face", initial)}
