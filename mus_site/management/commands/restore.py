from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from mus_site.operating import backup


class Command(BaseCommand):
    help = "Put back the database and the secret key that `mus backup` saved. Stop every server first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file written by `mus backup`")
        parser.add_argument(
            "--replace", action="store_true", help="even over a database that holds players, or is damaged"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            restored = backup.restore(file, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror or error}.") from None
        except DatabaseError as error:
            raise backup.cannot_use(error) from None
        self.stdout.write(f"Restored {file}.")
        if restored.replaced:
            self.stdout.write(f"The old database is in {restored.replaced}. Delete it once all is well.")
        if not restored.key_in_force:
            self.stderr.write(
                "MUS_SECRET_KEY is not the key of this back-up, so players would be signed out. "
                "Unset it, or set it to the contents of secret_key in the data folder."
            )
