from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts import links
from accounts.guests import known_player
from accounts.privacy import private_page
from games.jobs import runner
from games.runtime.worker_views import run_in_worker
from mus_site.personal_data import limits
from mus_site.personal_data.erasure import begin_erasing, erasing
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merging
from mus_site.personal_data.summary import summary_of
from rooms.common import rates


@run_in_worker(runner.worker)
@require_safe
@private_page
def export(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return redirect("profile")
    if runner.pending(merging, player.pk).exists():
        return redirect("combining")
    if not rates.spend(limits.EXPORTS, player.pk):
        return render(request, "accounts/too_many_exports.html", status=429)
    headers = {"Content-Disposition": 'attachment; filename="mus-data.json"'}
    return HttpResponse(export_of(player), content_type="application/json", headers=headers)


@require_safe
@private_page
def combining(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    job = runner.pending(merging, player.pk).first() if player else None
    return render(request, "accounts/combining.html", {"job": job}) if job else redirect("profile")


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def delete(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return _after_deletion(request)
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"summary": summary_of(player)})
    if job := begin_erasing(player):
        runner.run_if_small(job)
    response = redirect("delete-player")
    links.forget(response)
    return response


def _after_deletion(request: HttpRequest) -> HttpResponse:
    """The session no longer signs anyone in, but says whose it was. So each device can see the progress."""
    if was := request.session.get(SESSION_KEY):
        if job := runner.pending(erasing, was).first():
            return render(request, "accounts/deleting.html", {"job": job})
        logout(request)
    return render(request, "accounts/deleted.html")
