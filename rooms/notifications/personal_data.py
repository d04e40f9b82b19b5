"""A player's notifications in an export, a merge and a deletion."""

from typing import Any

from accounts.models import Player
from accounts.registry import Part
from rooms.notifications.models import Subscriber
from rooms.notifications.services import subscriptions


def _export(player: Player) -> dict[str, Any]:
    """Without a device's address and keys, with which anyone could write to it."""
    subscriber = Subscriber.objects.filter(player=player).first()
    if subscriber is None:
        return {"notifications": None}
    return {
        "notifications": {
            "kinds": subscriber.kinds,
            "devices": list(
                subscriber.devices.order_by("pk").values("name", "language", "site", "created_at")
            ),
            "lately": list(subscriber.notices.order_by("pk").values("source", "created_at", "sent_at")),
        }
    }


PART = Part(
    export=_export,
    merge_now=lambda source, target: subscriptions.merge(source.pk, target.pk),
    erase_now=lambda player: Subscriber.objects.filter(player=player).delete(),
)
