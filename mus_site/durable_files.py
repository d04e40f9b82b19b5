"""Files that a power cut leaves either whole or absent."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def flush(path: Path) -> None:
    """Waits until a file's contents, or a folder's names, are on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves it in the drive's cache. Not every file system can do more.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def put_in_place(draft: Path, target: Path, *, replace: bool = True) -> None:
    """Both are on one file system. Without `replace`, a taken name raises `FileExistsError`."""
    flush(draft)
    if not replace:
        target.touch(0o600, exist_ok=False)
    draft.replace(target)
    flush(target.parent)
