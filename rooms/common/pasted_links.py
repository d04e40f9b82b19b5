"""The site's own links, as they arrive from a chat or a clipboard.

Only a link's path is read, and its address is built afresh, so none can lead to another host.
"""

import re
import unicodedata
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils import translation
from django.utils.encoding import escape_uri_path

from accounts.guests import View

# A secret has 32 characters and a token 22. One that is cut short still leads to the page that says so.
_LINK = re.compile(
    r"/r/(?P<code>[a-z0-9]{6})(?![a-z0-9])"
    r"|/link/(?P<secret>[\w-]{16,32})"
    r"|/s/(?P<token>[\w-]{11,22})(?:/(?P<hand>\d{1,6})(?![a-z0-9]))?",
    re.IGNORECASE | re.ASCII,
)
#: Eight digits alone, or the link in their QR code. With one more or fewer it is still told as a wrong code.
_PAIRING = re.compile(r"^(\d(?:[ .-]?\d){6,8})\.?$|/pair/(\d{8})(?![a-z0-9])", re.ASCII)
#: A replay's step and point of view.
_QUERY = re.compile(r"/?(\?\w+=\w+(?:&\w+=\w+)*)", re.ASCII)
#: Anything that does not go on as an address would.
_STRAY = re.compile(r"/*($|[^a-zA-Z0-9/])")
#: What follows the last letter or digit of any other address.
_PUNCTUATION = re.compile(r"[\W_]{1,16}$")


def readable(text: str) -> str:
    """Without the escapes of a mail program's redirect, full-width forms or invisible marks."""
    plain = (unicodedata.normalize("NFKC", character) for character in unquote(text))
    shown = (character for character in "".join(plain) if unicodedata.category(character) != "Cf")
    return " ".join("".join(shown).split())


def secret_in(text: str) -> str | None:
    """The secret of the text's first link, if that is a private link."""
    link = _LINK.search(readable(text))
    return link["secret"] if link else None


def pairing_code_in(text: str) -> str | None:
    found = _PAIRING.search(readable(text))
    return re.sub(r"\D", "", found[1] or found[2]) if found else None


def page_in(text: str) -> str | None:
    """The address of the text's first link, if that is a private link or a shared replay."""
    link = _LINK.search(text := readable(text))
    if link is None or link["code"]:
        return None
    query = _QUERY.match(text, link.end()) if link["token"] else None
    return _address(link) + (query[1] if query else "")


def mend_links(get_response: View) -> View:
    """Middleware: chat apps take the comma or the bracket after a link for part of it.

    It looks nothing up, so it tells a guesser nothing.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return get_response(request)
        link = _LINK.match(request.path_info)
        if link and _STRAY.match(request.path_info, link.end()) and _address(link) != request.path:
            return _sent_to(_address(link), request)
        response = get_response(request)
        if response.status_code == 404 and request.resolver_match is None:
            page = _PUNCTUATION.sub("", request.path_info, count=1) + "/"
            with translation.override(translation.get_language_from_path(page)):
                if is_valid_path(page):
                    return _sent_to(escape_uri_path(page), request)
        return response

    return middleware


def _sent_to(address: str, request: HttpRequest) -> HttpResponse:
    query = request.GET.urlencode()
    return redirect(address + (f"?{query}" if query else ""))


def _address(link: re.Match[str]) -> str:
    if link["code"]:
        return reverse("room", args=[link["code"].upper()])
    if link["secret"]:
        return reverse("private-link", args=[link["secret"]])
    if link["hand"]:
        return reverse("shared-hand", args=[link["token"], int(link["hand"])])
    return reverse("shared", args=[link["token"]])
