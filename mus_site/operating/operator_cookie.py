"""Gives the operator's pages cookies of their own, so that signing in there leaves the guest alone."""

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse

from accounts.guests import View
from accounts.sessions import EARLIER_COOKIE, session_of

COOKIE = "mus_operator"
#: Signing in changes the CSRF token, which the guest's open forms must outlast.
CSRF_COOKIE = "mus_operator_csrf"
PATH = "/admin/"


def keep_guest(get_response: View) -> View:
    """Middleware that goes before the sessions' own, and swaps the cookies on the way in and out."""
    players, token = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.path_info.startswith(PATH) and (COOKIE in request.COOKIES or _has_guest(request))):
            return get_response(request)
        sent = request.COOKIES
        request.COOKIES = sent | {players: sent.get(COOKIE, ""), EARLIER_COOKIE: ""}
        if CSRF_COOKIE in sent:
            request.COOKIES[token] = sent[CSRF_COOKIE]
        response = get_response(request)
        response.cookies.pop(EARLIER_COOKIE, None)
        for usual, own in ((players, COOKIE), (token, CSRF_COOKIE)):
            if (cookie := response.cookies.pop(usual, None)) is not None:
                cookie.set(own, cookie.value, cookie.coded_value)
                cookie["path"] = PATH
                response.cookies[own] = cookie
        return response

    return middleware


def _has_guest(request: HttpRequest) -> bool:
    """A browser without one signs in to the whole site, since an operator may have results of their own."""
    request.session = session = session_of(request.COOKIES)
    return bool(session.sent_keys) and not get_user(request).is_staff
