"""Row ids in addresses and forms, short enough for any database to look up."""

from django.http import HttpRequest
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(IdConverter, "id")


def number_in(request: HttpRequest, name: str) -> int:
    """-1 unless the form gave a number that could be an id."""
    return _number((request.POST if request.method == "POST" else request.GET).get(name, ""))


def numbers_in(request: HttpRequest, name: str) -> list[int]:
    """Those of a posted field that has several, such as checkboxes."""
    return [_number(text) for text in request.POST.getlist(name)]


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1
