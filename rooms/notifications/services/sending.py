"""The job that posts what is due, having judged each message again at the last moment."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils import timezone, translation
from msgspec import Struct

from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Pause, Steps
from rooms.notifications import limits, night
from rooms.notifications.models import Delivery, Device, Notice
from rooms.notifications.sources.base import News, Source

if TYPE_CHECKING:
    from rooms.notifications.services.web_push import Answer

#: A turn waits so long for answers. Slower ones are heard in a later turn, and other jobs run meanwhile.
_WAIT_SECONDS, _PAUSE = 1, Pause(1)
#: This process's posts that are on their way, each with the time at which it is given up.
_unanswered: dict["Future[Answer]", tuple[Delivery, float]] = {}


class Letter(Struct, frozen=True):
    delivery: Delivery
    message: bytes
    #: How long the push service may keep it for a device that is off.
    lifetime: timedelta


def start_if_due() -> None:
    if _due().exists():
        runner.enqueue(sending, "send-notifications")


@runner.register("send-notifications")
def sending(job: Job) -> Steps:
    while _unanswered or _due().exists():
        places, read = limits.BATCH - len(_unanswered), _reader()
        due = list(_due().select_related("device", "notice__subscriber__player")[:places])
        if letters := [letter for one in due if (letter := _judge(one, read))]:
            _post(letters)
        if _unanswered:
            _hear_answers()
        yield _PAUSE if _unanswered else None


def _due() -> QuerySet[Delivery]:
    now = timezone.now()
    return Delivery.objects.filter(due_at__lte=now, device__not_before__lte=now).order_by("attempts", "pk")


def _reader() -> Callable[[Notice], News | None]:
    """Many notices are of the same news, which is read once."""
    source_of = cache(lambda name, subject: Source.named[name](subject))
    news_of = cache(lambda name, subject, about: source_of(name, subject).news(*map(int, about.split())))
    return lambda notice: news_of(notice.source, notice.subject, notice.about)


def _judge(delivery: Delivery, read: Callable[[Notice], News | None]) -> Letter | None:
    """None if it has been dropped, or put off until the morning."""
    notice, now = delivery.notice, timezone.now()
    zone, row = notice.subscriber.player.time_zone, Delivery.objects.filter(pk=delivery.pk)
    until = notice.created_at + Source.named[notice.source].lifetime
    news = read(notice) if until > now else None
    if news is None or (until := min(until, news.until or until)) <= now or not _is_wanted(notice, news, now):
        row.delete()
        return None
    if night.is_night(zone, now):
        row.update(due_at=night.next_morning(zone, now))
        return None
    with translation.override(delivery.device.language):
        # The title, and the options of the browser's `showNotification`.
        message = {
            "title": news.title,
            "body": news.body(zone)[: limits.BODY_LENGTH],
            "lang": delivery.device.language,
            "data": news.pages[0],
            "icon": static("img/icon-192.png"),
            # On the device, it takes the place of an earlier one that it has made out of date.
            "tag": f"{notice.source}:{notice.subject}",
            "renotify": True,
        }
    return Letter(delivery, msgspec.json.encode(message), min(until, night.next_night(zone, now)) - now)


def _is_wanted(notice: Notice, news: News, now: datetime) -> bool:
    subscriber = notice.subscriber
    return (
        subscriber.player_id in news.players
        and Source.named[notice.source].kind in subscriber.kinds
        and not (subscriber.page in news.pages and subscriber.page_until > now)
    )


def _take(delivery: Delivery) -> bool:
    """False if another server has taken it, or it would be one too many."""
    notice, now = delivery.notice, timezone.now()
    if not Delivery.objects.filter(pk=delivery.pk).delete()[0]:
        return False
    alike = Notice.objects.filter(
        subscriber=notice.subscriber_id, source=notice.source, subject=notice.subject
    )
    sent = dict(alike.exclude(sent_at=None).values_list("pk", "sent_at"))
    if notice.pk in sent:
        return True
    for most, period in Source.named[notice.source].most:
        if sum(1 for at in sent.values() if at and at > now - period) >= most:
            return False
    return bool(alike.filter(pk=notice.pk).update(sent_at=now))


def _post(letters: list[Letter]) -> None:
    from rooms.notifications.services import web_push

    # After the slow import, since a kill between here and the posts loses these messages.
    with transaction.atomic():
        letters = [one for one in letters if _take(one.delivery)]
    threads = ThreadPoolExecutor(limits.BATCH, thread_name_prefix="web-push")
    for one in letters:
        post = threads.submit(web_push.post, one.delivery.device, one.message, one.lifetime)
        _unanswered[post] = one.delivery, monotonic() + limits.ANSWER_SECONDS
    threads.shutdown(wait=False)


def _hear_answers() -> None:
    from rooms.notifications.services.web_push import Outcome

    for post in wait(_unanswered, _WAIT_SECONDS).done:
        (delivery, _limit), answer = _unanswered.pop(post), post.result()
        if answer.outcome is Outcome.GONE:
            Device.objects.filter(pk=delivery.device_id, address=delivery.device.address).delete()
        elif answer.outcome is Outcome.LATER:
            _put_back(delivery, answer.wait)
    for post in [post for post, (_delivery, limit) in _unanswered.items() if limit < monotonic()]:
        del _unanswered[post]


@transaction.atomic
def _put_back(delivery: Delivery, asked: timedelta) -> None:
    """The device's other messages wait as well. It may have been removed meanwhile."""
    not_before = timezone.now() + max(asked, limits.FIRST_WAIT * 2**delivery.attempts)
    delivery.attempts += 1
    if (
        Device.objects.filter(pk=delivery.device_id).update(not_before=not_before)
        and delivery.attempts < limits.ATTEMPTS
        and Notice.objects.filter(pk=delivery.notice_id).exists()
    ):
        delivery.save(force_insert=True)
