"""A back-up is one tar file: the database, and the key without which every guest would be signed out."""

import os
import shutil
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import Player
from mus_site.serving import locks

_DATABASES = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
_KEY = "secret_key"


def write(target: Path) -> None:
    """Safe while people play. `target` appears only once it is whole."""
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
        archive.chmod(0o600)
        archive.replace(target)


def restore(source: Path, *, replace: bool) -> bool:
    """Returns whether the back-up's key is now in force; MUS_SECRET_KEY would override it."""
    with locks.no_server_running(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy, key = _unpack(source, Path(folder))
        if not replace and _holds_players():
            raise CommandError("The database already holds players. Add --replace to overwrite it.")
        if connection.vendor == "sqlite":
            _restore_sqlite(copy)
        else:
            _restore_postgres(copy)
        key.chmod(0o600)
        in_force = not os.environ.get("MUS_SECRET_KEY") or key.read_text() == settings.SECRET_KEY
        key.replace(settings.DATA_DIR / _KEY)
    return in_force


def _unpack(source: Path, folder: Path) -> tuple[Path, Path]:
    paths = (folder / _DATABASES[connection.vendor], folder / _KEY)
    try:
        with tarfile.open(source) as tar:
            for path in paths:
                if path.name not in tar.getnames() or not (member := tar.extractfile(path.name)):
                    raise CommandError(f"{source} is not a back-up of Mus on {connection.display_name}.")
                with path.open("wb") as file:
                    shutil.copyfileobj(member, file)
    except (tarfile.TarError, EOFError):
        raise CommandError(f"{source} is damaged, or is not a back-up of Mus.") from None
    return paths


def _holds_players() -> bool:
    return Player._meta.db_table in connection.introspection.table_names() and Player.objects.exists()


def _restore_sqlite(copy: Path) -> None:
    connection.close()
    try:
        with closing(sqlite3.connect(copy)) as saved:
            if saved.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails its own check")
            with closing(sqlite3.connect(connection.settings_dict["NAME"])) as live:
                saved.backup(live)
    except sqlite3.DatabaseError as error:
        raise CommandError(f"Cannot restore the database: {error}.") from None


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
