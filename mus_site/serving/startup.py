"""What must be true before a process serves anyone."""

from functools import cache

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections

from mus_site.operating import backup
from mus_site.serving import locks, upgrade_copies
from mus_site.serving.static_files import collect_if_changed


@cache
def prepare() -> None:
    if settings.MUS_PUBLIC_URL.startswith("https:") and not settings.MUS_TRUSTED_PROXIES:
        raise CommandError(
            "MUS_PUBLIC_URL is https, so a proxy holds the certificate. Set MUS_TRUSTED_PROXIES to that "
            "proxy's address, such as 127.0.0.1, or every page would redirect to itself."
        )
    locks.claim_data_folder()
    try:
        with locks.setting_up():
            upgrade_copies.keep_one()
            call_command("migrate", interactive=False, verbosity=0)
            if not settings.DEBUG:
                collect_if_changed()
    except (DatabaseError, connection.Database.OperationalError) as error:  # type: ignore[attr-defined]
        raise backup.cannot_use(error) from error
    connections.close_all()
