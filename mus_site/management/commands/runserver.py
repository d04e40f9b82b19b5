from typing import Any

from daphne.management.commands import runserver

from mus_site.serving import startup


class Command(runserver.Command):  # type: ignore[misc]
    help = "Migrate the database, then serve with DEBUG on, reloading when the code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        super().inner_run(*args, **options)
