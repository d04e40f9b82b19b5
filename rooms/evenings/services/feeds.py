"""The secret address of a player's calendar."""

from django.db import transaction

from accounts.models import Player
from rooms.evenings.models import Feed


def feed_of(player: Player, language: str) -> Feed:
    """It is made on first use."""
    return player.calendar_feeds.order_by("pk").last() or player.calendar_feeds.create(language=language)


def set_language(player: Player, language: str) -> None:
    player.calendar_feeds.exclude(language=language).update(language=language)


@transaction.atomic
def replace(player: Player, old_id: int) -> None:
    """Only the address that the page showed, so that a second tap does not spoil the new one."""
    if player.calendar_feeds.filter(pk=old_id).exists():
        player.calendar_feeds.all().delete()
