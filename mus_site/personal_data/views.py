from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from limits import RateLimitItemPerMinute

from accounts import links
from accounts.guests import known_player
from accounts.privacy import private_page
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from rooms import limits
from stats.summary import summary_of

#: For one player.
EXPORTS = RateLimitItemPerMinute(10, 10, namespace="exports")


@require_safe
@private_page
def export(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return redirect("profile")
    if not limits.spend(EXPORTS, player.pk):
        return render(request, "accounts/too_many_exports.html", status=429)
    headers = {"Content-Disposition": 'attachment; filename="mus-data.json"'}
    return HttpResponse(export_of(player), content_type="application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def delete(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return render(request, "accounts/deleted.html")
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"summary": summary_of(player)})
    erase(player)
    logout(request)
    response = redirect("delete-player")
    links.forget(response)
    return response
