"""The key that signs sessions, made on first use so that a fresh install needs no set-up."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from mus_site.durable_files import flush


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        # Linking a finished file is atomic, so processes that start together agree on one whole key.
        with NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
        flush(data_dir)
    return path.read_text().strip()
