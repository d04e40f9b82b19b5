"""The daily job that deletes old evenings, and calendars that can have nothing in them."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from rooms.evenings import limits
from rooms.evenings.models import Evening, Feed, Night
from rooms.maintenance.retention import BATCH, GRACE


@runner.register("evening-retention")
def delete_expired(job: Job) -> Steps:
    now = timezone.now()
    long_ago = now - limits.KEPT_FOR
    ended = Q(cancelled=True, changed_at__lt=long_ago) | Q(weekly=False, first_day__lt=long_ago.date())
    kinds: tuple[QuerySet[Any], ...] = (
        Night.objects.filter(starts_at__lt=long_ago),
        Evening.objects.filter(ended, nights=None),
        # Or it would keep an idle visitor for ever.
        Feed.objects.filter(player__club_members=None, player__entries=None, player__seen_at__lt=now - GRACE),
    )
    for rows in kinds:
        while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.model.objects.filter(pk__in=keys).delete()
            yield None
