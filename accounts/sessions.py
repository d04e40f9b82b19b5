"""The session engine: Django's own, for which a cookie that no key could be is no cookie."""

import logging
from copy import deepcopy
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError

logger = logging.getLogger(__name__)

#: Notices, and the day of the last visit. Losing them is no reason to fail a request whose work is done.
_DISPENSABLE = ("_messages", "renewed")


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses even to look for a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
        self._stored: dict[str, Any] = {}

    def load(self) -> dict[str, Any]:
        contents = super().load()
        self._stored = _essentials(contents)
        return contents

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


def _essentials(contents: dict[str, Any]) -> dict[str, Any]:
    return deepcopy({key: value for key, value in contents.items() if key not in _DISPENSABLE})
