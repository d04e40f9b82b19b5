"""The page on which notifications are chosen, and what browsers report by themselves."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import zones
from accounts.guests import acting_player, known_player
from accounts.privacy import private_page
from rooms.common import rates
from rooms.common.refusals import RefusedError, status_of
from rooms.notifications import limits, this_device
from rooms.notifications.forms import ChoicesForm, subscription_in
from rooms.notifications.models import Device, Subscriber
from rooms.notifications.services import keys, subscriptions


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def notifications(request: HttpRequest) -> HttpResponse:
    """`?kind=` ticks what another page has offered, and `?next=` leads back to that page."""
    if request.method != "POST":
        return _page(request, ChoicesForm(initial={"kinds": _kinds(request) + request.GET.getlist("kind")}))
    form = ChoicesForm(request.POST)
    try:
        return _change(request, **form.cleaned_data) if form.is_valid() else _page(request, form)
    except RefusedError as refusal:
        return _page(request, form, refusal)


@require_http_methods(["GET", "POST"])
@private_page
def renew(request: HttpRequest) -> HttpResponse:
    """For the service worker, when the subscription or the language changes. It turns no device on."""
    device = _this_device(request)
    if device and request.method == "GET":
        return JsonResponse({"key": keys.public_key(), "token": get_token(request)})
    response = HttpResponse(status=204)
    if device:
        rates.charge(limits.CHANGES, device.subscriber.player_id)
        subscriptions.renew(device, subscription_in(request))
        this_device.remember(response, device)
    return response


@require_POST
def looking(request: HttpRequest) -> HttpResponse:
    player, page = known_player(request), request.POST.get("page", "")
    if (
        player
        and page.isprintable()
        and len(page) <= limits.PAGE_LENGTH
        and rates.spend(limits.LOOKS, player.pk)
    ):
        subscriptions.note_page(player.pk, page, in_view=request.POST.get("in_view") == "true")
    return HttpResponse(status=204)


def _change(request: HttpRequest, kinds: list[str], remove: int | None) -> HttpResponse:
    # Back without `kind`, or one that was offered and turned down would show as chosen.
    query = {"next": back} if (back := _way_back(request)) else None
    player, response = acting_player(request), redirect(reverse("notifications", query=query))
    rates.charge(limits.CHANGES, player.pk)
    if remove is not None:
        subscriptions.devices_of(player.pk).filter(pk=remove).delete()
        said = _("That device will get no more notifications.")
    elif "endpoint" in request.POST:
        device = subscriptions.turn_on(
            player.pk, kinds, subscription_in(request), this_device.token_of(request)
        )
        this_device.remember(response, device)
        # The night is the person's own, and this may be the first page that they have seen.
        if (zone := request.POST.get("zone", "")) in zones.known_zones():
            zones.move_to(player, zone)
        said = _("Notifications are on for this device.")
    else:
        subscriptions.choose(player.pk, kinds)
        said = _("Saved.")
    messages.success(request, said, extra_tags="notifications")
    return response


def _page(request: HttpRequest, form: ChoicesForm, refusal: RefusedError | None = None) -> HttpResponse:
    player = known_player(request)
    context = {
        "form": form,
        "refusal": refusal,
        "devices": subscriptions.devices_of(player.pk) if player else (),
        "here": _this_device(request),
        "key": keys.public_key(),
        "back": _way_back(request),
        "night": limits.NIGHT,
        "morning": limits.MORNING,
    }
    return render(
        request, "notifications/page.html", context, status=400 if form.errors else status_of(refusal)
    )


def _way_back(request: HttpRequest) -> str:
    back = request.GET.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""


def _kinds(request: HttpRequest) -> list[str]:
    player = known_player(request)
    subscriber = Subscriber.objects.filter(player=player).first() if player else None
    return subscriber.kinds if subscriber else []


def _this_device(request: HttpRequest) -> Device | None:
    player, token = known_player(request), this_device.token_of(request)
    return subscriptions.devices_of(player.pk).filter(token=token).first() if player and token else None
