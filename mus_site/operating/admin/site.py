"""The first page, with the checks, the day's figures and the back-up."""

import logging
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_POST
from limits import RateLimitItemPerMinute

from mus_site.operating.admin import checks, download, figures
from rooms.common import rates

logger = logging.getLogger(__name__)

#: For one address.
SIGN_INS = RateLimitItemPerMinute(10, 10, namespace="operator-sign-ins")


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Mus"
    index_title = "This site"
    index_template = "operator/index.html"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method == "POST" and not rates.spend(SIGN_INS, request):
            logger.warning("Refused an operator's sign-in after too many attempts from one address")
            return HttpResponse("Too many attempts. Wait ten minutes.\n", "text/plain", status=429)
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, {"days": figures.of_two_days(), "now": figures.just_now()})

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("checks/", self.admin_view(_checks), name="checks"),
            path("backup/", self.admin_view(_backup), name="backup"),
            *super().get_urls(),
        ]


def _checks(request: HttpRequest) -> HttpResponse:
    # Every second part is a command.
    rows = [(name, finding, finding.detail.split("`")) for name, finding in checks.run().items()]
    return render(request, "operator/_checks.html", {"rows": rows})


@require_POST
def _backup(request: HttpRequest) -> HttpResponseBase:
    # It holds the secret key, which is worth more than any permission.
    if not getattr(request.user, "is_superuser", False):
        raise PermissionDenied
    try:
        response = download.new_backup()
    except download.NoBackupError as error:
        messages.error(request, str(error))
        return redirect("admin:index")
    logger.info("Operator %s downloaded a back-up", request.user.pk)
    return response


site = OperatorSite()
