"""The secret address of a player's calendar."""

from django.db import transaction

from accounts.models import Player
from rooms.evenings.models import Feed


def feed_of(player: Player, language: str) -> Feed:
    """It is made on first use, and speaks the language in which its player last saw its link."""
    feed = player.calendar_feeds.order_by("pk").last() or player.calendar_feeds.create(language=language)
    if feed.language != language:
        player.calendar_feeds.update(language=language)
    return feed


@transaction.atomic
def replace(player: Player, old_id: int) -> None:
    """Only the address that the page showed, so that a second tap does not spoil the new one."""
    if player.calendar_feeds.filter(pk=old_id).exists():
        player.calendar_feeds.all().delete()
