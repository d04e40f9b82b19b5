"""The daily job that deletes old notices, and the subscriptions of browsers that are signed in no longer."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from rooms.notifications import limits
from rooms.notifications.models import Notice, Subscriber

_BATCH = 100


def start() -> None:
    runner.enqueue(forgetting, "forget-notices")


@runner.register("forget-notices")
def forgetting(job: Job) -> Steps:
    now, cookie_age = timezone.now(), timedelta(seconds=settings.SESSION_COOKIE_AGE)
    notices = Notice.objects.filter(created_at__lt=now - limits.REMEMBERED)
    for rows in (notices, Subscriber.objects.filter(player__seen_at__lt=now - cookie_age)):
        while ids := list(rows.values_list("pk", flat=True)[:_BATCH]):
            rows.filter(pk__in=ids).delete()
            yield None
