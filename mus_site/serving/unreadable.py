"""Requests that no browser sends, and on which Django or PostgreSQL would fail, are refused in words."""

import codecs

from django.http import HttpRequest, HttpResponse

from accounts.guests import View


def refuse_unreadable(get_response: View) -> View:
    """Middleware, before any that reads a form. Django's page for a bad request would read it again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            if codecs.lookup(request.encoding).name != "utf-8":
                return HttpResponse("The charset of a request must be UTF-8.\n", "text/plain", status=400)
            # Django knows that charset by one of its names only.
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
