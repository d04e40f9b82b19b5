"""The machine's disks, memory and clock."""

import shutil
import subprocess
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import psutil
from django.conf import settings
from django.db import connection
from django.utils import timezone

from mus_site.operating.doctor.finding import Finding, fault, fine

MB = 1024**2
#: Beside the room that a back-up or an upgrade takes while it is made, which is twice the database's.
SPARE_DISK = 200 * MB
#: About what one more worker takes.
SPARE_MEMORY = 128 * MB
CLOCK_MARGIN = timedelta(minutes=1)

_SET_CLOCK = "Run `timedatectl set-ntp true`, after installing systemd-timesyncd if it asks."


def disk() -> Finding:
    folders, needed = [settings.DATA_DIR, settings.MUS_BACKUP_DIR], SPARE_DISK
    if connection.vendor == "sqlite":
        with suppress(OSError):
            database = Path(connection.settings_dict["NAME"])
            needed += 2 * database.stat().st_size
            folders.append(database.parent)
    free = {folder: _free_at(folder) for folder in folders}
    fullest = min(free, key=free.__getitem__)
    if free[fullest] < needed:
        return fault(
            f"The disk of {fullest} has only {free[fullest] // MB:,} MB free, and needs {needed // MB:,}.",
            "Move old back-ups off it, run `journalctl --vacuum-size=100M`, or enlarge it.",
        )
    return fine(f"{free[fullest] // MB:,} MB are free.")


def memory() -> Finding:
    found = psutil.virtual_memory()
    words = f"{found.available // MB:,} of {found.total // MB:,} MB are available"
    if found.available < SPARE_MEMORY:
        return fault(f"Only {words}, so Mus may be killed.", "Stop other programs, or add memory or swap.")
    return fine(f"{words}.")


def clock(last_written: datetime | None) -> Finding:
    now = timezone.now()
    words = f"It reads {now:%Y-%m-%d %H:%M} UTC"
    if last_written and last_written > now + CLOCK_MARGIN:
        return fault(
            f"{words}, but play was stored at {last_written:%Y-%m-%d %H:%M}, so it is wrong or was then.",
            _SET_CLOCK,
        )
    match _is_synchronised():
        case True:
            return fine(f"{words}, and is kept in time.")
        case False:
            return fault(
                f"{words}, but nothing keeps it in time, as certificates and evenings need.", _SET_CLOCK
            )
    return fine(f"{words}. This system does not say whether it is kept in time.")


def _free_at(folder: Path) -> int:
    """The folder for back-ups may not have been made yet."""
    for place in (folder, *folder.absolute().parents):
        with suppress(OSError):
            return shutil.disk_usage(place).free
    return 0


def _is_synchronised() -> bool | None:
    """Only systemd is asked, and no time server."""
    if Path("/run/systemd/system").is_dir():
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
            answer = subprocess.run(command, capture_output=True, text=True, timeout=5, check=False)
            return {"yes": True, "no": False}.get(answer.stdout.strip())
    return None
