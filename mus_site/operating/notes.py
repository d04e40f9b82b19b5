"""Small files in the data folder, in which other processes leave word for `mus doctor`."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

#: The address at which the server that started last can be reached from this machine.
SERVER = "server"
#: The path of the last back-up, wherever it was written.
BACKUP = "backup"
JOBS = "jobs"


def read(name: str) -> str:
    try:
        return _path(name).read_text("utf-8", "surrogateescape")
    except OSError:
        return ""


def write(name: str, text: str) -> None:
    """Nothing fails for want of a note, even on a full disk."""
    if text != read(name):
        with suppress(OSError):
            draft = _path(f"{name}.{os.getpid()}")
            draft.parent.mkdir(exist_ok=True)
            try:
                draft.write_text(text, "utf-8", "surrogateescape")
                draft.replace(_path(name))
            finally:
                draft.unlink(missing_ok=True)


def _path(name: str) -> Path:
    return settings.DATA_DIR / "notes" / name
