"""The database, its back-ups and its jobs."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.models import Player
from games.jobs.models import Job
from games.models import Hand
from mus_site.operating import dated_backups, job_watch, notes
from mus_site.operating.backup import cannot_use
from mus_site.operating.doctor.finding import Finding, fault, fine

#: A night, and time to spare for a change of the hour.
BACKUP_AGE = timedelta(hours=26)
JOB_OVERDUE = timedelta(minutes=10)
JOB_UNMOVED = timedelta(minutes=30)


def database() -> Finding:
    try:
        executor = MigrationExecutor(connection)
        behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        return fault(
            f"{cannot_use(error)}".strip(), "Check MUS_DATA_DIR or DATABASE_URL, and that it is running."
        )
    if behind:
        return fault("It is empty, or older than this version.", "Start or restart Mus, which migrates it.")
    return fine(f"{connection.display_name} opens, and is up to date.")


def backup() -> Finding:
    remedy = "`mus backup` makes one now. On a server, see `systemctl status mus-backup.timer mus-backup`."
    if not (made := _backups()):
        return fault(f"There is no back-up in {settings.MUS_BACKUP_DIR}.", remedy)
    # One from the future was dated by a wrong clock, and must not hide that they have stopped.
    last = max((one for one in made if one.made <= timezone.now()), default=None)
    if last is None:
        return fault(f"{max(made).path} is dated in the future.", f"Check the clock. {remedy}")
    words = f"The last back-up, {last.path}, is {_age(last.made)} old."
    return fault(words, remedy) if timezone.now() - last.made > BACKUP_AGE else fine(words)


def jobs() -> Finding:
    now = timezone.now()
    # The others wait for these by design.
    urgent = Job.objects.filter(priority=Job.objects.aggregate(top=Max("priority"))["top"] or 0)
    if overdue := urgent.filter(due_at__lt=now - JOB_OVERDUE).order_by("due_at").first():
        return fault(
            f"A job ({overdue.work}) has waited {_age(overdue.due_at)} for a worker.",
            "Start or restart Mus; `journalctl -u mus` says why its worker stopped.",
        )
    if unmoved := job_watch.unmoved_since(now - JOB_UNMOVED):
        kinds = ", ".join(sorted({job.work for job in unmoved}))
        return fault(
            f"A job ({kinds}) has made no progress for over {_age(now - JOB_UNMOVED)}.",
            "It is tried again each minute; `journalctl -u mus --grep 'A job'` says why it fails.",
        )
    return fine(f"None is stuck, of {Job.objects.count()} in hand.")


def last_written() -> datetime | None:
    """The time on the newest player or hand."""
    times = (
        Player.objects.values_list("created_at", flat=True).order_by("pk").last(),
        Hand.objects.values_list("dealt_at", flat=True).order_by("pk").last(),
    )
    return max(filter(None, times), default=None)


def _backups() -> list[dated_backups.Dated]:
    found = dated_backups.newest_first(settings.MUS_BACKUP_DIR)
    if (noted := notes.read(notes.BACKUP)) and Path(noted) not in [one.path.resolve() for one in found]:
        with suppress(OSError):
            found.append(
                dated_backups.Dated(datetime.fromtimestamp(Path(noted).stat().st_mtime, UTC), Path(noted))
            )
    return found


def _age(moment: datetime) -> str:
    return timesince(moment, depth=1).replace("\xa0", " ")
