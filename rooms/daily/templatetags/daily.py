from datetime import timedelta
from typing import Any

from django import template

from accounts.guests import known_player
from games.table.remarks import percent
from rooms.daily import days
from rooms.daily.screens import wording
from rooms.daily.services import attempts
from stats.careers import totals_of

register = template.Library()
register.filter("outcome", wording.outcome_of)
register.filter("summary", wording.summary_of)
register.filter("percent", percent)


@register.inclusion_tag("daily/_home.html", takes_context=True)
def daily_game(context: template.RequestContext) -> dict[str, Any]:
    """The home page's row."""
    player = known_player(context.request)
    if player is None:
        return {}
    today = days.today_in(player.time_zone)
    return {
        "attempt": attempts.attempt_at(player, today),
        "overnight": attempts.unfinished_at(player, today - timedelta(days=1)),
        "streak": totals_of(player).dailies.running(today),
    }
