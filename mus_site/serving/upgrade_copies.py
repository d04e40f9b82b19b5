"""A back-up of an SQLite database before it is migrated, since a migration cannot always be undone."""

import logging
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from mus_site.operating import backup

logger = logging.getLogger(__name__)

KEPT = 3


def keep_one() -> None:
    """Does nothing for a database that is new or up to date."""
    if connection.vendor != "sqlite":
        return
    executor = MigrationExecutor(connection)
    applied = len(executor.loader.applied_migrations)
    if not (applied and executor.migration_plan(executor.loader.graph.leaf_nodes())):
        return
    schema = f"-schema-{applied}.tar.gz"
    copy = settings.DATA_DIR / "before-upgrade" / f"{backup.timestamp()}{schema}"
    try:
        copy.parent.mkdir(exist_ok=True)
        backup.write(copy, replace=True)
    except (OSError, OperationalError) as error:
        raise CommandError(f"Cannot save {copy} ({error}), so the database was not upgraded.") from None
    logger.info("Saved the database to %s before upgrading it", copy)
    _drop_older(copy, schema)


def _drop_older(latest: Path, schema: str) -> None:
    """One for each schema, or restarts after a failed migration would push out the one that matters."""
    others = sorted(set(latest.parent.glob("*-schema-*.tar.gz")) - {latest}, reverse=True)
    kept = [one for one in others if not one.name.endswith(schema)][: KEPT - 1]
    for one in set(others) - set(kept):
        one.unlink()
