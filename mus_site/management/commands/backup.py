from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from mus_site.operating import backup, dated_backups, notes


class Command(BaseCommand):
    help = "Write the database and the secret key to one file, and check it. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            nargs="?",
            help="such as mus.tar.gz; in a folder, a dated file is made (default: the folder MUS_BACKUP_DIR)",
        )
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's newest N dated back-ups"
        )

    def handle(self, *args: Any, file: Path | None, replace: bool, keep: int | None, **options: Any) -> None:
        if keep is not None and (keep < 1 or (file and not file.is_dir())):
            raise CommandError("--keep needs a folder that exists, and a number of 1 or more.")
        target = file or settings.MUS_BACKUP_DIR
        try:
            if not file:
                target.mkdir(mode=0o700, parents=True, exist_ok=True)
            if target.is_dir():
                target /= dated_backups.new_name()
            backup.write(target, replace=replace)
            if keep:
                dated_backups.drop_older(target, keep)
        except FileExistsError:
            raise CommandError(f"{target} exists. Choose another name, or add --replace.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        except DatabaseError as error:
            raise backup.cannot_use(error) from None
        notes.write(notes.BACKUP, str(target.resolve()))
        self.stdout.write(f"Wrote {target}. It opens, and it holds the secret key, so keep it private.")
