"""How a request is turned down. Each app keeps its own reasons in its `refusals.py`."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

M = TypeVar("M", bound=Model)


class Reason(Struct, frozen=True):
    """Words, and the HTTP status of the page that shows them. Words alone are a reason with status 400."""

    words: Promise | str
    status: int

    def __str__(self) -> str:
        return str(self.words)


class RefusedError(Exception):
    """A reason with its placeholders' values. It is translated when shown, for whoever asked."""

    def __init__(self, reason: Reason | Promise | str, **values: object) -> None:
        super().__init__()
        self.reason, self._values = reason, values
        self.status = reason.status if isinstance(reason, Reason) else 400

    @property
    def message(self) -> str:
        return str(self.reason) % self._values


def first_or_refuse(rows: QuerySet[M], reason: Reason | Promise) -> M:
    row = rows.first()
    if row is None:
        raise RefusedError(reason)
    return row


def status_of(refusal: RefusedError | None) -> int:
    """The status of a form's page, which may be showing a refusal."""
    return refusal.status if refusal else 200


TOO_FAST = Reason(_("That was too many, too fast. Wait a moment and try again."), 429)
BUSY = Reason(_("The server is busy. Try again in a moment."), 503)
NEWER_VERSION = Reason(
    _(
        "This was made by a newer version of Mus, with rules that this one does not know. Nothing is lost: "
        "it will open again once the server has been updated."
    ),
    409,
)
