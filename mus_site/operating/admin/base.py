"""What the pages of rooms, clubs and tournaments share."""

import logging
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.text import one_line, unaccented
from rooms.common.refusals import RefusedError

logger = logging.getLogger(__name__)


def names_holding(term: str, rows: QuerySet[Any], field: str = "name") -> list[str]:
    """Compared here, since SQLite cannot ignore accents and PostgreSQL needs an extension to."""
    wanted = unaccented(one_line(term))
    names = rows.order_by().values_list(field, flat=True).distinct()
    return [name for name in names.iterator() if wanted in unaccented(name)] if wanted else []


class ServicesOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows rows, and leaves every change to the services."""

    view_on_site = False

    def buttons(self) -> dict[str, Callable[[HttpRequest, Any], HttpResponse | None]]:
        """What the buttons on a row's page do, by the value that each gives to `do`."""
        return {}

    def page_context(self, row: Any) -> dict[str, Any]:
        return {}

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        allowed = self.has_operate_permission(request)
        row = self.get_object(request, object_id)
        if not (act := self.buttons().get(request.POST.get("do", ""))):
            context = {"may_operate": allowed, **(self.page_context(row) if row else {})}
            return super().change_view(request, object_id, form_url, context)
        if not allowed:
            raise PermissionDenied
        if row is None:
            raise Http404
        try:
            return act(request, row) or redirect(request.path)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)

    def record(self, request: HttpRequest, row: Model, deed: str) -> None:
        self.log_change(request, row, deed)
        logger.info("Operator %s, %s %s: %s", request.user.pk, row._meta.model_name, row.pk, deed)

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
