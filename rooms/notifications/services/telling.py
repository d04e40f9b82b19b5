"""From something that has happened to the notices of those who asked to hear of it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job, new_token
from games.jobs.runner import Steps
from rooms.notifications.models import Delivery, Device, Notice, Subscriber
from rooms.notifications.services import sending, subscriptions
from rooms.notifications.sources.base import Source


def announce(source: Source, *abouts: Sequence[int]) -> None:
    """Call in the transaction of the cause. It costs one query, and a job's row if anyone there has asked."""
    if subscriptions.reachable(source.kind).filter(source.whom_it_may_concern()).exists():
        state: dict[str, Any] = {"source": source.name, "abouts": abouts, "at": timezone.now().isoformat()}
        runner.enqueue(telling, f"tell:{new_token()}", subject=source.subject, **state)


@runner.register("tell-news")
def telling(job: Job) -> Steps:
    assert job.subject is not None
    source, at = Source.named[job.state["source"]](job.subject), datetime.fromisoformat(job.state["at"])
    while job.state["abouts"]:
        about, *later = job.state["abouts"]
        if news := source.news(*about):
            tell(source, about, subscriptions.reachable(source.kind).filter(player__in=news.players), at)
        job.state["abouts"] = later
        yield len(later)
    sending.start_if_due()


def tell(source: Source, about: Iterable[int], subscribers: QuerySet[Subscriber], at: datetime) -> bool:
    """False if they all have their notice already. Two servers may do it at once."""
    same = {"source": source.name, "subject": source.subject, "about": " ".join(map(str, about))}
    untold = subscribers.exclude(pk__in=Notice.objects.filter(**same).values("subscriber"))
    if not untold.exists():
        return False
    with transaction.atomic():
        # Once they are locked, no other server is writing their notices.
        ids = list(
            untold.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk", flat=True)
        )
        notices = Notice.objects.bulk_create(
            Notice(subscriber=one, created_at=at, **same) for one in untold.filter(pk__in=ids)
        )
        notice_of = {one.subscriber_id: one for one in notices}
        Delivery.objects.bulk_create(
            Delivery(notice=notice_of[one.subscriber_id], device=one)
            for one in Device.objects.filter(subscriber__in=notice_of)
        )
    return True
