from typing import Any

from django import template

from rooms.clubs.models import Member
from rooms.evenings.screens import pages
from rooms.evenings.screens.cards import Card

register = template.Library()


@register.inclusion_tag("evenings/_at_club.html")
def club_evenings(me: Member) -> dict[str, Any]:
    return {} if me.club.closed else pages.club_panel(me)


@register.inclusion_tag("evenings/_at_home.html")
def evening_card(card: Card) -> dict[str, Any]:
    return pages.card_context(card)
