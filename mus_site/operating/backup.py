"""A back-up is one tar file: the database, and the key without which every guest would be signed out."""

import os
import shutil
import sqlite3
import subprocess
import tarfile
import zlib
from contextlib import ExitStack, closing
from gzip import BadGzipFile
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from mus_site.durable_files import flush, put_in_place
from mus_site.serving import locks

_DATABASES = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
_KEY = "secret_key"
TIMESTAMP = "%Y-%m-%d-%H%M%S"
#: An SQLite database's files. A log left beside another database would be played into it.
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


class Restored(Struct, frozen=True):
    #: False if MUS_SECRET_KEY overrides the back-up's key.
    key_in_force: bool
    #: The folder that holds the SQLite files and the key that were there before.
    replaced: Path | None


def timestamp() -> str:
    """For a file's name: it sorts by time, and every system allows it."""
    return timezone.now().strftime(TIMESTAMP)


def write(target: Path, *, replace: bool = False) -> None:
    """Safe while people play. `target` appears only once it is whole, checked and on the disk."""
    if not replace and target.exists():
        raise FileExistsError(target)
    if "django_migrations" not in connection.introspection.table_names():
        raise CommandError("The database is empty. Check MUS_DATA_DIR or DATABASE_URL.")
    with TemporaryDirectory(dir=target.parent) as folder:
        copy, key, archive = (Path(folder, name) for name in (_DATABASES[connection.vendor], _KEY, "archive"))
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(copy)])
        else:
            _postgres("pg_dump", "--format=custom", f"--file={copy}")
        key.write_text(settings.SECRET_KEY)
        with tarfile.open(archive, "w:gz", compresslevel=3) as tar:
            for path in (key, copy):
                tar.add(path, path.name)
        copy.unlink()
        _check(archive, Path(folder))
        archive.chmod(0o600)
        put_in_place(archive, target, replace=replace)


def restore(source: Path, *, replace: bool) -> Restored:
    with locks.no_server_running(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy, key = _unpack(source, Path(folder))
        if not replace and _holds_players():
            raise CommandError("The database already holds players. Add --replace to overwrite it.")
        replaced = None
        if connection.vendor == "sqlite":
            replaced = _restore_sqlite(copy)
        else:
            _restore_postgres(copy)
        key.chmod(0o600)
        in_force = not os.environ.get("MUS_SECRET_KEY") or key.read_text() == settings.SECRET_KEY
        put_in_place(key, settings.DATA_DIR / _KEY)
    return Restored(in_force, replaced)


def cannot_use(error: Exception) -> CommandError:
    """A database's error, in words for an operator."""
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    advice = ". It is damaged: `mus restore FILE --replace` moves it aside and puts a back-up in its place."
    return CommandError(f"Cannot use the database: {error}{advice if damaged else ''}")


def _unpack(source: Path, folder: Path) -> tuple[Path, Path]:
    paths = (folder / _DATABASES[connection.vendor], folder / _KEY)
    try:
        with tarfile.open(source) as tar:
            for path in paths:
                if path.name not in tar.getnames() or not (member := tar.extractfile(path.name)):
                    raise CommandError(f"{source} is not a back-up of Mus on {connection.display_name}.")
                with path.open("wb") as file:
                    shutil.copyfileobj(member, file)
            # gzip compares its checksum only at the very end, which tar does not read.
            while tar.fileobj.read(1024**2):
                pass
    except (tarfile.TarError, EOFError, BadGzipFile, zlib.error):
        raise CommandError(f"{source} is damaged, or is not a back-up of Mus.") from None
    return paths


def _check(archive: Path, folder: Path) -> None:
    """Opens it as a restore would, and reads all of its database."""
    try:
        copy, _key = _unpack(archive, folder)
        if connection.vendor == "sqlite":
            _check_sqlite(copy)
        else:
            _run("pg_restore", f"--file={os.devnull}", str(copy))
    except (CommandError, sqlite3.DatabaseError) as error:
        raise CommandError(f"The new back-up cannot be opened, so it was not kept: {error}") from None


def _check_sqlite(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as saved:
        if saved.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails its own check")


def _holds_players() -> bool:
    return Player._meta.db_table in connection.introspection.table_names() and Player.objects.exists()


def _restore_sqlite(copy: Path) -> Path | None:
    """It never opens the old database, which may be damaged. Returns the folder to which that was moved."""
    connection.close()
    try:
        _check_sqlite(copy)
    except sqlite3.DatabaseError as error:
        raise CommandError(f"Cannot restore the database: {error}.") from None
    live, aside = Path(connection.settings_dict["NAME"]).resolve(), None
    # DATABASE_URL may name a file on another disk than the data folder's.
    with TemporaryDirectory(dir=live.parent) as folder, ExitStack() as undo:
        draft = Path(shutil.move(copy, folder))
        flush(draft)
        if old := [path for suffix in _SQLITE_SUFFIXES if (path := Path(f"{live}{suffix}")).exists()]:
            aside = Path(mkdtemp(prefix=f"replaced-{timestamp()}-", dir=live.parent))
            if (key := settings.DATA_DIR / _KEY).exists():
                flush(Path(shutil.copy(key, aside)))
            for path in old:
                undo.callback(path.rename(aside / path.name).replace, path)
            flush(aside)
        put_in_place(draft, live)
        undo.pop_all()
    return aside


def _restore_postgres(copy: Path) -> None:
    """One transaction drops every table, those of later versions included, and loads the saved ones."""
    script = copy.with_suffix(".sql")
    _run("pg_restore", "--no-owner", "--no-acl", f"--file={script}", str(copy))
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
    _postgres(
        "psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *drops, f"--file={script}"
    )


def _postgres(program: str, *arguments: str) -> None:
    """Django's client passes the password in the environment, where other users cannot see it."""
    command, environment = connection.client.settings_to_cmd_args_env(connection.settings_dict, arguments)
    _run(program, "--no-password", *command[1:], **(environment or {}))


def _run(*command: str, **environment: str) -> None:
    if not shutil.which(command[0]):
        raise CommandError(f"{command[0]} is not on PATH. Install PostgreSQL's client programs.")
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CommandError(f"{command[0]} failed: {done.stderr.strip()}")
