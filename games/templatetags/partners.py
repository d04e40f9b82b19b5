from typing import Any

from django import template

from accounts.guests import known_player
from accounts.partners import PartnerForm
from games.table.characters import PORTRAITS

register = template.Library()


@register.inclusion_tag("games/_partners.html", takes_context=True)
def partner_choice(context: template.RequestContext) -> dict[str, Any]:
    player = known_player(context.request)
    chosen = player.partner if player else None
    return {"form": PartnerForm(initial={"partner": chosen}), "chosen": chosen, "portraits": PORTRAITS}
