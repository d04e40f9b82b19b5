"""Runs jobs. docs/developing/architecture.md says how to write one."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from time import monotonic, sleep
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from games.jobs.models import Job, Priority, new_token
from games.runtime import checkpoints
from games.runtime.processes import WorkerProcess
from games.runtime.workers import Worker

logger = logging.getLogger(__name__)


class Pause(Struct, frozen=True):
    """Yielded to end the job's turn, and leave the worker free for so long, up to `RETRY`."""

    seconds: float


#: Between two transactions, a job yields about how many steps it has left, or None if it does not know.
Steps = Iterator[int | Pause | None]
Work = Callable[[Job], Steps]

#: A job of no more steps than this is done within the request that asks for it.
AT_ONCE = 50
#: Jobs take turns of this length, with each other and with exports.
TURN_SECONDS = 5
SAVE_SECONDS = 0.5
#: How long after its runner's last sign of life a job is taken up again.
LEASE = timedelta(seconds=10)
RETRY = timedelta(minutes=1)
#: Someone who waits for SQLite's write lock sleeps between tries: as long as they have waited so far and
#: 2 ms more, up to this. So after a rest as long as the step, everyone who waited for it has been let in.
LONGEST_REST, REST_MARGIN = 0.1, 0.003

worker = Worker(WorkerProcess(), places=16, seconds=300)

_kinds: dict[str, Work] = {}


def register(kind: str) -> Callable[[Work], Work]:
    """Names a job's function. Rows store `kind`, so it never changes, and the function may move freely.

    The app's `ready` must import the function's module, or the worker's process would not know it.
    """

    def add(work: Work) -> Work:
        if _kinds.setdefault(kind, work) is not work:
            raise ValueError(f"Two jobs are registered as {kind!r}")
        return work

    return add


def enqueue(
    work: Work, key: str, *, subject: int | None = None, priority: Priority = Priority.ORDINARY, **state: Any
) -> Job:
    """Call it in the transaction that makes the work necessary. The server then sees to it."""
    defaults = {"work": _kind_of(work), "subject": subject, "priority": priority, "state": state}
    job = Job.objects.get_or_create(key=key, defaults=defaults)[0]
    if job.priority < priority:
        job.priority = priority
        Job.objects.filter(pk=job.pk).update(priority=priority)
    return job


def pending(work: Work, subject: int) -> QuerySet[Job]:
    return Job.objects.filter(work=_kind_of(work), subject=subject).order_by("pk")


def run_if_small(job: Job) -> bool:
    """For a view, once the promise is committed: does a small job now. Returns whether it is done."""
    return _take_turn(job, lambda taken: taken + max(job.left, 1) > AT_ONCE)


def finish(job: Job, watch: Callable[[Job], object] = lambda job: None) -> None:
    """Runs it to its end in this process, taking it over from any other. Raises whatever it raises."""

    def is_over(taken: int) -> bool:
        watch(job)
        return False

    job.runner = new_token()
    _run(job, is_over, insist=True)


def steps_of(job: Job) -> Steps:
    """A job may `yield from` another, if that one must be over first and keeps no changing state."""
    yield from _kinds[job.work](job)
    Job.objects.filter(pk=job.pk).delete()


def any_due() -> bool:
    return _due().exists()


def run_next() -> None:
    """For the worker's process: gives a turn to the most urgent job that has waited longest."""
    try:
        if job := _due().order_by("-priority", "due_at").first():
            end = monotonic() + TURN_SECONDS
            _take_turn(job, lambda _: monotonic() > end or _due().filter(priority__gt=job.priority).exists())
    finally:
        connection.close()


def _kind_of(work: Work) -> str:
    return {registered: kind for kind, registered in _kinds.items()}[work]


def _due() -> QuerySet[Job]:
    now = timezone.now()
    # A time that is further off than any wait was set before the clock was stepped back.
    return Job.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + 2 * RETRY))


def _take_turn(job: Job, is_over: Callable[[int], bool]) -> bool:
    job.runner = new_token()
    if not _due().filter(pk=job.pk).update(runner=job.runner, due_at=timezone.now() + LEASE):
        return not Job.objects.filter(pk=job.pk).exists()
    try:
        return _run(job, is_over)
    except Exception:
        logger.exception("A job (%s) failed; it will be tried again in a minute", job.work)
        with suppress(DatabaseError):
            Job.objects.filter(pk=job.pk, runner=job.runner).update(due_at=timezone.now() + RETRY)
        return False


def _run(job: Job, is_over: Callable[[int], bool], *, insist: bool = False) -> bool:
    _save(job, LEASE, insist)
    began = saved = monotonic()
    for taken, left in enumerate(steps_of(job), 1):
        if isinstance(left, Pause) and not insist:
            _save(job, min(timedelta(seconds=left.seconds), RETRY), insist)
            return False
        if isinstance(left, int):
            job.left, job.total = left, max(job.total, left)
        if is_over(taken):
            if not _save(job, timedelta(), insist):
                # Or two servers could take a step that outlasts the lease from each other for ever.
                Job.objects.filter(pk=job.pk).update(state=job.state)
            return False
        if monotonic() > saved + SAVE_SECONDS:
            if not _save(job, LEASE, insist) and not insist:
                return False
            saved = monotonic()
        # Inside a caller's transaction, nobody could use the rest.
        if not connection.in_atomic_block:
            checkpoints.now_and_then()
            sleep(min(monotonic() - began, LONGEST_REST) + REST_MARGIN)
        began = monotonic()
    return True


def _save(job: Job, due_in: timedelta, insist: bool) -> bool:
    """False if someone else has taken the job over."""
    row = Job.objects.filter(pk=job.pk) if insist else Job.objects.filter(pk=job.pk, runner=job.runner)
    due_at = timezone.now() + due_in
    return bool(row.update(state=job.state, total=job.total, left=job.left, runner=job.runner, due_at=due_at))
