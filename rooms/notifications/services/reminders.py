"""What the clock alone brings: an evening's reminder, and a fixture's time.

Both follow from what is stored, so there is no timer to move, or to lose in a restart.
"""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.record import UnknownRulesError
from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from rooms.common.refusals import RefusedError
from rooms.evenings.services.dates import occurrences
from rooms.notifications.models import Kind
from rooms.notifications.services import sending, subscriptions, telling
from rooms.notifications.sources import evenings
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import seats


def start_if_wanted() -> None:
    if subscriptions.reachable(Kind.EVENINGS).exists():
        runner.enqueue(reminding, "remind-of-evenings")
    if _tournaments_behind().exists():
        runner.enqueue(calling, "call-fixtures")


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


@runner.register("call-fixtures")
def calling(job: Job) -> Steps:
    """A tournament otherwise notices that a match's time has come only when someone looks at it."""
    for tournament_id in set(_tournaments_behind().values_list("pk", flat=True)):
        with suppress(RefusedError, UnknownRulesError):
            seats.catch_up(tournament_id)
        yield None


def _tournaments_behind() -> QuerySet[Tournament]:
    asked = subscriptions.reachable(Kind.FIXTURES).values("player")
    return Tournament.objects.filter(reseat_at__lte=timezone.now(), entrants__player__in=asked)
