"""Made-up clubs whose members' true strengths are known, for the benchmark and the tests."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from math import exp
from random import Random
from statistics import correlation

from django.utils import timezone

from accounts.models import Player
from rooms.clubs.models import SLOTS, Club, Member, Result
from rooms.clubs.services import clubs, standings
from stats.ratings import Win, replay

#: In log-odds of a match. Beside average partners, the best member beats the worst about four times in five.
SPREAD = 1.5


def evenly_spread(people: int, spread: float = SPREAD) -> list[float]:
    return [spread * number / (people - 1) for number in range(people)]


def matches(strengths: Sequence[float], count: int, rng: Random) -> Iterator[Win]:
    """Four people at random each time. A pair is as strong as its two together."""
    for _ in range(count):
        a1, a2, b1, b2 = rng.sample(range(len(strengths)), 4)
        edge = strengths[a1] + strengths[a2] - strengths[b1] - strengths[b2]
        yield ((a1, a2), (b1, b2)) if rng.random() < 1 / (1 + exp(-edge)) else ((b1, b2), (a1, a2))


def rank_correlation(people: int, count: int, rng: Random, spread: float = SPREAD) -> float:
    """Spearman's, between the ranking and the truth, in which each person's number is their rank."""
    records = replay(matches(evenly_spread(people, spread), count, rng))
    return correlation(sorted(records, key=lambda person: records[person].mu), range(people))


def club_of(founder: Player, people: int, results: int, rng: Random) -> Club:
    """Ten results a day, up to today."""
    club = clubs.found(founder, f"Club of {people}", "Member 0")
    names = (f"Member {number}" for number in range(1, people))
    Member.objects.bulk_create(Member(club=club, name=name, folded=name.lower()) for name in names)
    members, season, today = list(club.members.order_by("pk")), club.seasons.get(), timezone.now().date()
    Result.objects.bulk_create(
        Result(
            club=club,
            season=season,
            games_a=2,
            games_b=rng.randrange(2),
            a_won=True,
            played_on=today - timedelta(days=(results - number) // 10),
            entered_by=members[winners[0]],
            **{slot: members[one] for slot, one in zip(SLOTS, (*winners, *losers), strict=True)},
        )
        for number, (winners, losers) in enumerate(matches(evenly_spread(people), results, rng))
    )
    standings.fall_behind([season.pk])
    standings.catch_up(club.seasons.get())
    return club
