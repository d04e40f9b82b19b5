"""Tells a disk that takes no more writes from other failures, so that players can be told the cause."""

import errno
import sqlite3

from django.utils.translation import gettext_lazy as _

NOT_SAVED = _("That was not saved: the server’s disk is full or faulty. Tell whoever runs this site.")
NO_PLAY = _("Play is on hold: the server’s disk is full or faulty. Tell whoever runs this site.")

#: SQLite reports a quota, or a limit on a file's size, as a write that failed.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_STATE = "53100"


def caused(error: BaseException | None) -> bool:
    """Looks behind the error too, since Django wraps the driver's, and a rollback may fail in its turn."""
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES
        or getattr(error, "sqlstate", None) == _POSTGRESQL_STATE
        or getattr(error, "errno", None) == errno.ENOSPC
        or caused(error.__context__)
    )
