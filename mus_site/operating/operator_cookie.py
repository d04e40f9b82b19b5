"""Gives the operator's pages a cookie of their own, so that signing in there leaves the guest alone."""

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse

from accounts.guests import View
from accounts.sessions import EARLIER_COOKIE, session_of

COOKIE = "mus_operator"
PATH = "/admin/"


def keep_guest(get_response: View) -> View:
    """Middleware that goes before the sessions' own, and swaps the cookie on the way in and out."""
    players = settings.SESSION_COOKIE_NAME

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.path_info.startswith(PATH) and (COOKIE in request.COOKIES or _has_guest(request))):
            return get_response(request)
        request.COOKIES = request.COOKIES | {players: request.COOKIES.get(COOKIE, ""), EARLIER_COOKIE: ""}
        response = get_response(request)
        response.cookies.pop(EARLIER_COOKIE, None)
        if (cookie := response.cookies.pop(players, None)) is not None:
            cookie.set(COOKIE, cookie.value, cookie.coded_value)
            cookie["path"] = PATH
            response.cookies[COOKIE] = cookie
        return response

    return middleware


def _has_guest(request: HttpRequest) -> bool:
    """A browser without one signs in to the whole site, since an operator may have results of their own."""
    request.session = session = session_of(request.COOKIES)
    return bool(session.sent_keys) and not get_user(request).is_staff
