from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts import links, notices, passkeys, zones
from accounts.guests import acting_player, known_player
from accounts.models import FACES, Player
from accounts.notices import Notice
from accounts.partners import PartnerForm
from accounts.preferences import PreferencesForm
from accounts.privacy import private_page
from accounts.profile import ProfileForm
from accounts.qr import qr_code
from accounts.text import one_line


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    return _save(request, PreferencesForm(request.POST))


@require_POST
def save_partner(request: HttpRequest) -> HttpResponse:
    return _save(request, PartnerForm(request.POST))


def _save(request: HttpRequest, form: PreferencesForm | PartnerForm) -> HttpResponse:
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    form.save(acting_player(request))
    return HttpResponse(status=204) if getattr(request, "htmx", False) else redirect("home")


@require_POST
def save_address_choice(request: HttpRequest) -> HttpResponse:
    """The voice options' "Hide my IP address". Only a plain no turns it off."""
    player, choice = known_player(request), request.POST.get("hide_address")
    if choice not in ("true", "false"):
        return HttpResponseBadRequest("hide_address must be true or false.", content_type="text/plain")
    if player is None:
        return HttpResponseForbidden("This browser is not signed in.", content_type="text/plain")
    Player.objects.filter(pk=player.pk).update(hide_address=choice == "true")
    return HttpResponse(status=204)


@require_POST
def save_time_zone(request: HttpRequest) -> HttpResponse:
    player, zone = known_player(request), request.POST.get("zone", "")
    if zone not in zones.known_zones():
        return HttpResponseBadRequest(f"{zone[:64]!r} is not a time zone.", content_type="text/plain")
    if player and not zones.move_to(player, zone):
        refusal = f"A time zone can change {zones.CHANGES_A_DAY} times a day."
        return HttpResponse(refusal, status=429, content_type="text/plain")
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def profile(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    form = ProfileForm(
        request.POST if request.method == "POST" else None,
        initial={"name": one_line(player.name), "face": player.face} if player else {},
    )
    autosave = getattr(request, "htmx", False)
    if form.is_valid():
        form.save(acting_player(request))
        if autosave:
            return HttpResponse(status=204)
        notices.leave(request, Notice.SAVED)
        return redirect("profile")
    if form.errors and autosave:
        causes = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return HttpResponseBadRequest(causes, content_type="text/plain; charset=utf-8")
    news = notices.collect(request)
    context: dict[str, Any] = {"player": player, "form": form, "faces": range(FACES), "news": news}
    context |= {
        "site": passkeys.site_of(request),
        "passkeys": player.passkeys.order_by("pk") if player else (),
    }
    if player and (secret := links.remembered(request, player)):
        link = request.build_absolute_uri(reverse("private-link", args=[secret]))
        qr = qr_code(link)
        context |= {"link": link, "qr": qr}
    return render(request, "accounts/profile.html", context, status=400 if form.errors else 200)
