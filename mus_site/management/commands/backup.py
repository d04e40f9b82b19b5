from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from mus_site.operating import backup


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as mus.tar.gz; in a folder, a dated file is made")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            if file.is_dir():
                file /= f"mus-{backup.timestamp()}.tar.gz"
            backup.write(file, replace=replace)
        except FileExistsError:
            raise CommandError(f"{file} exists. Choose another name, or add --replace.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except DatabaseError as error:
            raise backup.cannot_use(error) from None
        self.stdout.write(f"Wrote {file}. It holds the secret key, so keep it private.")
