"""All that is stored about one player, as JSON. docs/reference/data.md describes the keys."""

from typing import Any

import msgspec
from django.utils import timezone

from accounts import registry
from accounts.models import Player

FORMAT = 1


def export_of(player: Player) -> bytes:
    data: dict[str, Any] = {"format": FORMAT, "exported_at": timezone.now()}
    for part in reversed(registry.parts()):
        data |= part.export(player)
    return msgspec.json.encode(data)
