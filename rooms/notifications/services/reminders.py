"""Reminders follow from the evenings as they stand, so no timer can be lost in a restart."""

from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from rooms.evenings.services.dates import occurrences
from rooms.notifications.models import Kind
from rooms.notifications.services import sending, subscriptions, telling
from rooms.notifications.sources import evenings


def start_if_wanted() -> None:
    if subscriptions.reachable(Kind.EVENINGS).exists():
        runner.enqueue(reminding, "remind-of-evenings")


@runner.register("remind-of-evenings")
def reminding(job: Job) -> Steps:
    now, asked = timezone.now(), subscriptions.reachable(Kind.EVENINGS)
    zones = set(asked.values_list("player__time_zone", flat=True))
    for date in occurrences(now, now + evenings.EARLIEST):
        if due := [zone for zone in zones if evenings.reminder_time(date.night.starts_at, zone) <= now]:
            those = asked.filter(player__in=evenings.invited(date), player__time_zone__in=due)
            source = evenings.EveningNear(date.night.evening.club_id)
            if telling.tell(source, evenings.about(date), those, now):
                yield None
    sending.start_if_due()
