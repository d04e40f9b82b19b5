from typing import Any

from daphne.management.commands import runserver
from django.core.management import call_command


class Command(runserver.Command):  # type: ignore[misc]
    help = "Migrate the database, then serve with DEBUG on, reloading when the code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        super().inner_run(*args, **options)
