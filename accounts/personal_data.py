"""A player's own row: the profile, preferences, time zones, passkeys and an operator's actions."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F

from accounts import pairing
from accounts.models import Pairing, Player
from accounts.preferences import PreferencesForm
from accounts.registry import Handover, Part, Stage
from accounts.text import one_line

_PREFERENCES = (*PreferencesForm.base_fields, "hide_address")
_PROFILE = ("name", "face", *_PREFERENCES, "partner", "time_zone", "last_setup", "created_at")


def _export(player: Player) -> dict[str, Any]:
    actions = LogEntry.objects.filter(user=player).order_by("pk")
    return {
        "profile": {name: getattr(player, name) for name in _PROFILE},
        "time_zones": list(player.zone_changes.order_by("since").values("zone", "since")),
        # Nothing that would help to sign in.
        "access": {
            "passkeys": list(
                player.passkeys.order_by("pk").values("site", "device", "created_at", "used_at")
            ),
            "pairing": Pairing.objects.filter(player=player)
            .values("expires_at", "device", "approved")
            .first(),
            "has_other_devices": player.has_other_devices,
            "declined_prompts": player.declined_prompts,
        },
        # Without the rooms that they acted on, whose codes are other people's.
        "operator": {
            "groups": sorted(player.groups.values_list("name", flat=True)),
            "permissions": sorted(player.user_permissions.values_list("codename", flat=True)),
            "actions": list(actions.values(at=F("action_time"), what=F("change_message"))),
        },
    }


def _merge_now(source: Player, target: Player) -> None:
    """A choice made on either device outlasts the other's default. An operator's rights are left behind."""
    source.zone_changes.update(player=target)
    source.passkeys.update(player=target)
    pairing.cancel(source)
    LogEntry.objects.filter(user=source).update(user=target)
    default = Player()
    kept = {
        name: value for name in _PREFERENCES if (value := getattr(source, name)) != getattr(default, name)
    }
    if latest := target.zone_changes.order_by("since", "pk").last():
        kept["time_zone"] = latest.zone
    kept["name"] = one_line(target.name) or source.name
    kept["partner"] = source.partner if target.partner is None else target.partner
    kept["last_setup"] = target.last_setup or source.last_setup
    kept["declined_prompts"] = sorted({*source.declined_prompts, *target.declined_prompts})
    Player.objects.filter(pk=target.pk).update(**kept)


def _erase_now(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(name="")
    player.passkeys.all().delete()
    pairing.cancel(player)


def _delete(handover: Handover) -> None:
    """The row takes with it whatever still points to it."""
    with transaction.atomic():
        # A deletion would lock the row last, after all that points to it.
        if player := Player.objects.select_for_update(no_key=True).filter(pk=handover.source).first():
            player.delete()


PART = Part(
    export=_export,
    merge_now=_merge_now,
    erase_now=_erase_now,
    merge={Stage.LAST: _delete},
    erase={Stage.LAST: _delete},
)
