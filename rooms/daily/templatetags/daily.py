from django import template

from games.table.remarks import percent
from rooms.daily.screens import wording

register = template.Library()
register.filter("outcome", wording.outcome_of)
register.filter("summary", wording.summary_of)
register.filter("percent", percent)
