"""The club meets each week at a bar, and tonight's second round has been seated."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import Player
from mus_site.benchmark.steps import Facts
from rooms.evenings.models import Answer, Evening, Night
from rooms.evenings.services import feeds, plans, results, seating
from rooms.evenings.services.plans import Plan

COMING, PAST_NIGHTS = 14, 5


def add(facts: Facts, scale: int, rng: Random) -> None:
    club_id, me, now = facts["club_id"], facts["me"], timezone.now().replace(second=0, microsecond=0)
    evening = plans.plan(club_id, me, Plan(now - timedelta(minutes=5), weekly=True, place="Bar Txoko"), "UTC")
    tonight = evening.first_number = PAST_NIGHTS * scale + 1
    Evening.objects.filter(pk=evening.pk).update(first_number=tonight)
    for number in range(1, tonight + 2):
        night = Night.objects.create(
            evening=evening, number=number, starts_at=evening.start_of(number), place=evening.place
        )
        coming = rng.sample(facts["members"][1:], COMING * scale)
        Answer.objects.bulk_create(Answer(night=night, member_id=one, going=True) for one in coming)
    night = seating.seat(club_id, me, evening.pk, tonight, after=0)
    for table in night.tables.all():
        results.enter(club_id, me, evening.pk, tonight, table.pk, (3, rng.randrange(3)))
    seating.seat(club_id, me, evening.pk, tonight, after=1)
    facts |= {
        "evening": evening.pk,
        "tonight": tonight,
        "next_week": tonight + 1,
        "evening_table": night.tables.latest("pk").pk,
        "today": now.date(),
        "tomorrow": f"{now + timedelta(days=1):%Y-%m-%dT%H:%M}",
        "in_eight_days": f"{now + timedelta(days=8):%Y-%m-%dT%H:%M}",
        "feed": feeds.feed_of(Player.objects.get(pk=me), "es").secret,
    }
