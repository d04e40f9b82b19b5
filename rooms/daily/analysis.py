"""The two jobs: a day's par, and the review of an attempt."""

from random import Random

import msgspec
from django.db import transaction

from games import store
from games.bots import Level
from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from games.models import Hand, Match, Review
from games.study.review import HandReview, decision_score, review_hand
from rooms.daily import rehearsal
from rooms.daily.models import Attempt, Day
from rooms.daily.terms import SEAT

PAR_GAMES = 200
GAMES_A_STEP = 25


def ask_for_par(day: Day) -> None:
    runner.promise(finding_par, f"daily-par:{day}", day=str(day), wins=[])


@runner.register("daily-par")
def finding_par(job: Job) -> Steps:
    """Each step has its own seed, so any server finds the same par, however often it is interrupted."""
    day, wins = Day.objects.get(date=job.state["day"]), job.state["wins"]
    while left := PAR_GAMES // GAMES_A_STEP - len(wins):
        yield left
        rng = Random(f"{day.seed} par {len(wins)}")
        wins.append(rehearsal.wins(day.dealer, Level.HARD, GAMES_A_STEP, rng))
    Day.objects.filter(pk=day.pk).update(par=sum(wins) / PAR_GAMES)


def ask_for_score(match_id: int) -> None:
    runner.promise(scoring, f"daily-score:{match_id}", match=match_id)


@runner.register("daily-score")
def scoring(job: Job) -> Steps:
    """It stores what the review's own page would, so the two agree and that page has nothing to wait for."""
    match = Match.objects.filter(pk=job.state["match"]).first()
    if match is None:
        return
    reviews = reviews_of(match.pk)
    left = [played for number, played in store.played_hands(match).items() if number not in reviews]
    for done, played in enumerate(left):
        yield len(left) - done
        reviews[played.number] = review_hand(played, SEAT)
        _store(match.pk, played.number, reviews[played.number])
    Attempt.objects.filter(match=match).update(score=decision_score(reviews.values()))


def reviews_of(match_id: int) -> dict[int, HandReview]:
    """By hand number."""
    rows = Review.objects.filter(hand__match=match_id, seat=SEAT).order_by("hand__number")
    found = rows.values_list("hand__number", "findings")
    return {number: msgspec.convert(findings, HandReview) for number, findings in found}


@transaction.atomic
def _store(match_id: int, number: int, review: HandReview) -> None:
    # Its player may have been deleted meanwhile.
    for hand in Hand.objects.select_for_update().filter(match=match_id, number=number).only("pk"):
        Review.objects.get_or_create(hand=hand, seat=SEAT, defaults={"findings": msgspec.to_builtins(review)})
