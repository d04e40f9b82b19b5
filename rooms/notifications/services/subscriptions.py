"""What a person has asked to be told, on which devices, and which page they have in view."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from rooms.common.refusals import RefusedError
from rooms.notifications import limits, refusals
from rooms.notifications.models import Device, Kind, Subscriber
from rooms.notifications.services import addresses, keys


class Subscription(Struct, frozen=True, kw_only=True):
    """As a browser has handed it over."""

    address: str
    p256dh: str
    auth: str
    site: str
    language: str
    name: str


def reachable(kind: str | None = None) -> QuerySet[Subscriber]:
    """Those who have a device, and have asked for this kind."""
    has_device = Exists(Device.objects.filter(subscriber=OuterRef("pk")))
    return Subscriber.objects.filter(has_device, player__is_active=True, **({kind: True} if kind else {}))


def devices_of(player_id: int) -> QuerySet[Device]:
    return Device.objects.filter(subscriber__player=player_id).order_by("pk")


@transaction.atomic
def choose(player_id: int, kinds: Collection[str]) -> Subscriber:
    _lock(player_id)
    chosen = {kind: kind in kinds for kind in Kind.values}
    return Subscriber.objects.update_or_create(player_id=player_id, defaults=chosen)[0]


@transaction.atomic
def turn_on(player_id: int, kinds: Collection[str], subscription: Subscription, token: str) -> Device:
    """`token` is from the browser's cookie, and names the subscription that this one replaces, if any."""
    if not kinds:
        raise RefusedError(refusals.NOTHING_CHOSEN)
    subscriber = choose(player_id, kinds)
    same = Device.objects.filter(Q(token=token) | Q(address=subscription.address))
    same.exclude(subscriber=subscriber).delete()
    device = same.first() or Device(subscriber=subscriber)
    same.exclude(pk=device.pk).delete()
    renew(device, subscription)
    _keep_the_newest(subscriber)
    return device


@transaction.atomic
def renew(device: Device, subscription: Subscription) -> None:
    if not addresses.is_push_service(subscription.address):
        raise RefusedError(refusals.UNKNOWN_SERVICE)
    if not (usable := keys.of_browser(subscription.p256dh, subscription.auth)):
        raise RefusedError(refusals.BAD_KEYS)
    Device.objects.filter(address=subscription.address).exclude(pk=device.pk).delete()
    device.address, (device.p256dh, device.auth) = subscription.address, usable
    device.site, device.language, device.name = subscription.site, subscription.language, subscription.name
    device.save()


def note_page(player_id: int, page: str, *, in_view: bool) -> None:
    mine = Subscriber.objects.filter(player=player_id)
    if in_view:
        mine.update(page=page, page_until=timezone.now() + limits.LOOKING)
    else:
        mine.filter(page=page).update(page="")


def merge(source_id: int, target_id: int) -> None:
    """Call with both players locked. They keep every device, and every kind that either asked for."""
    gone, kept = (Subscriber.objects.filter(player=one).first() for one in (source_id, target_id))
    if gone is None or kept is None:
        Subscriber.objects.filter(player=source_id).update(player=target_id)
        return
    choose(target_id, {*gone.kinds, *kept.kinds})
    gone.devices.update(subscriber=kept)
    same = {field: OuterRef(field) for field in ("source", "subject", "about")}
    gone.notices.exclude(Exists(kept.notices.filter(**same))).update(subscriber=kept)
    gone.delete()
    _keep_the_newest(kept)


def _lock(player_id: int) -> None:
    Player.objects.select_for_update(no_key=True).filter(pk=player_id).exists()


def _keep_the_newest(subscriber: Subscriber) -> None:
    oldest = subscriber.devices.order_by("-pk").values_list("pk", flat=True)[limits.DEVICES :]
    Device.objects.filter(pk__in=list(oldest)).delete()
