"""What the profile page says once, after the action that made it true."""

from enum import StrEnum

from django.contrib import messages
from django.http import HttpRequest


class Notice(StrEnum):
    SAVED = "saved"
    LINKED = "linked"
    REPLACED = "replaced"
    PASSKEY_MADE = "passkey-made"
    PASSKEY_REMOVED = "passkey-removed"


def leave(request: HttpRequest, notice: Notice) -> None:
    messages.success(request, notice.value)


def collect(request: HttpRequest) -> set[str]:
    return {str(message) for message in messages.get_messages(request)}
