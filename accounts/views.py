from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import acting_player
from accounts.preferences import PreferencesForm
from accounts.privacy import private_page


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    form.save(acting_player(request))
    return HttpResponse(status=204) if getattr(request, "htmx", False) else redirect("home")


@private_page
def profile(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/profile.html")
