"""Whether anyone could play just now."""

import asyncio
import logging
import shutil
from contextlib import closing
from pathlib import Path

from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.models import Match
from rooms.realtime.channel_layer import round_trip

logger = logging.getLogger(__name__)

SECONDS = 3
LOCK_MILLISECONDS = 2000
#: With less, SQLite may still take one small write, in space that its log already has, but not play.
FREE_BYTES = 16 * 1024**2


async def trouble() -> str | None:
    database = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and shutil.disk_usage(database.parent).free < FREE_BYTES:
        logger.error("Health check failed: the disk is full")
        return "The database's disk is full."
    checks = (
        ("The database is not answering, or takes no writes.", sync_to_async(_write)),
        ("The channel layer is not answering.", round_trip),
    )
    for words, check in checks:
        try:
            await asyncio.wait_for(check(), timeout=SECONDS)
        except Exception:
            logger.exception("Health check failed. %s", words)
            return words
    return None


def _write() -> None:
    """Commits as a call does, and leaves nothing behind. Reading works even when the database is locked."""
    # A thread that waits for a lock cannot be cancelled. Closing drops that shorter wait again.
    with closing(connection):
        if connection.vendor == "sqlite":
            connection.cursor().execute(f"PRAGMA busy_timeout={LOCK_MILLISECONDS}")
        with transaction.atomic():
            if connection.vendor == "postgresql":
                connection.cursor().execute(f"SET LOCAL lock_timeout={LOCK_MILLISECONDS}")
            Match.objects.filter(pk=0).update(version=0)
            Session.objects.create(session_key=get_random_string(32), expire_date=timezone.now()).delete()
