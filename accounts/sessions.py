"""The session engine and its middleware: Django's own, except that they never discard an unknown cookie.

The cookie is all that identifies a guest, and the database that knows it may only be away: a server
rebuilt but not yet restored, or started with the wrong data folder or key.
"""

import logging
import re
from collections.abc import Mapping
from copy import deepcopy
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.core import signing
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

logger = logging.getLogger(__name__)

#: Holds the unknown keys that a new session has displaced, the latest first.
EARLIER_COOKIE = "mus_earlier"
#: Of more than twice this many, the first and the last are kept.
_KEPT_AT_EACH_END = 4
# PostgreSQL refuses even to look for a NUL.
_KEY = re.compile("[a-zA-Z0-9]{8,40}")
#: Notices, and the day of the last visit. Losing them is no reason to fail a request whose work is done.
_DISPENSABLE = ("_messages", "renewed")


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None, earlier: str = "") -> None:
        keys = [key for key in (session_key or "", *earlier.split(".")) if _KEY.fullmatch(key)]
        #: Those that the browser sent.
        self.sent_keys = _trimmed(list(dict.fromkeys(keys)))
        #: Whether the first of them has been looked for in vain.
        self.missed = False
        self._stored: dict[str, Any] = {}
        super().__init__(self.sent_keys[0] if keys else None)

    def load(self) -> dict[str, Any]:
        """The first of the browser's sessions that this server can read."""
        for key in self.sent_keys if self.session_key in self.sent_keys else [self.session_key]:
            self._session_key = key
            row = self._get_session_from_db()  # type: ignore[attr-defined]
            if row and (data := self.read(row.session_data)) is not None:
                self.modified |= self.missed
                self._stored = _essentials(data)
                return data
            self.missed = True
        # A row signed with another secret key is left as it is, rather than written over.
        self._session_key = None
        return {}

    def save(self, must_create: bool = False) -> None:
        """Django takes any failure for a session that was deleted, and answers that the request was bad."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if not isinstance(cause := error.__context__, OperationalError):
                raise
            if _essentials(dict(self.items())) != self._stored:
                raise OperationalError(*cause.args) from cause
            logger.warning("Could not save a session's notices or renewal: %s", cause)

    def read(self, session_data: str) -> dict[str, Any] | None:
        """As `decode`, but None if it was signed with another secret key."""
        try:
            data: dict[str, Any] = signing.loads(session_data, salt=self.key_salt, serializer=self.serializer)
        except signing.BadSignature:
            return None
        return data


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    return SessionStore(cookies.get(settings.SESSION_COOKIE_NAME), cookies.get(EARLIER_COOKIE, ""))


def remember(request: HttpRequest, key: str, value: object, lifetime: timedelta) -> None:
    request.session[key] = [value, (timezone.now() + lifetime).timestamp()]


def recall(request: HttpRequest, key: str) -> Any:
    """What `remember` kept, or None once its time is up."""
    value, until = request.session.get(key, (None, 0))
    return value if timezone.now().timestamp() < until else None


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session_of(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response, session = super().process_response(request, response), request.session
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is None or not (isinstance(session, SessionStore) and session.missed):
            return response
        if cookie.value:
            response.set_cookie(
                EARLIER_COOKIE,
                ".".join(key for key in session.sent_keys if key != cookie.value),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        else:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response


def _essentials(contents: dict[str, Any]) -> dict[str, Any]:
    return deepcopy({key: value for key, value in contents.items() if key not in _DISPENSABLE})


def _trimmed(keys: list[str]) -> list[str]:
    return keys[:_KEPT_AT_EACH_END] + keys[_KEPT_AT_EACH_END:][-_KEPT_AT_EACH_END:]
