"""The dated back-ups in a folder. A file gets such a name only after it has been opened and checked."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from msgspec import Struct

from mus_site.operating import backup

_NAME = "mus-{}.tar.gz"


class Dated(Struct, frozen=True, order=True):
    made: datetime
    path: Path


def new_name() -> str:
    return _NAME.format(backup.timestamp())


def newest_first(folder: Path) -> list[Dated]:
    found = []
    for path in folder.glob(_NAME.format("*")):
        with suppress(ValueError):
            made = datetime.strptime(path.name, _NAME.format(backup.TIMESTAMP)).replace(tzinfo=UTC)
            found.append(Dated(made, path))
    return sorted(found, reverse=True)


def latest() -> Dated | None:
    return next(iter(newest_first(settings.MUS_BACKUP_DIR)), None)


def drop_older(new: Path, keep: int) -> None:
    """Leaves `keep` in its folder. The new one stays even if the clock has been set back."""
    others = [one.path for one in newest_first(new.parent) if one.path != new]
    for path in others[keep - 1 :]:
        path.unlink()
