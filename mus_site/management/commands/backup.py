from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from mus_site import backup


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write, such as mus.tar.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            backup.write(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        self.stdout.write(f"Wrote {file}. It holds the secret key, so keep it private.")
