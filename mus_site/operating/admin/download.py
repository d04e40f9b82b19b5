"""A fresh back-up for the operator's browser. A worker makes it, and it leaves no file behind."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.http import StreamingHttpResponse

from games.jobs import runner
from games.runtime.workers import BusyError
from mus_site.operating import backup, dated_backups

#: Daphne holds in memory whatever a slow browser has not taken yet.
LARGEST = 200 * 1024**2
CHUNK = 256 * 1024


class NoBackupError(Exception):
    """Its text is for the operator."""


def new_backup() -> StreamingHttpResponse:
    name = dated_backups.new_name()
    try:
        # On Windows an open file cannot be deleted.
        with TemporaryDirectory(
            prefix="download-", dir=settings.DATA_DIR, ignore_cleanup_errors=True
        ) as folder:
            made = Path(folder, name)
            runner.worker.run(_write, made)
            if (size := made.stat().st_size) > LARGEST:
                raise NoBackupError(
                    f"The back-up is over {LARGEST // 1024**2} MB, too large to send from here. "
                    f"Copy one from {settings.MUS_BACKUP_DIR} with scp."
                )
            file = made.open("rb")
    except BusyError:
        raise NoBackupError("The server is busy. Try again, or run `mus backup` on it.") from None
    except (CommandError, DatabaseError, OSError) as error:
        raise NoBackupError(f"No back-up could be made: {error}") from None
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(size),
        # Or the middleware would compress it again, on the tables' event loop.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_chunks(file), content_type="application/gzip", headers=headers)


def _write(target: Path) -> None:
    try:
        backup.write(target)
    finally:
        connection.close()


async def _chunks(file: BinaryIO) -> AsyncIterator[bytes]:
    with file:
        while chunk := await asyncio.to_thread(file.read, CHUNK):
            yield chunk
