"""The jobs: a day's par, an attempt's score, and a week's older scores made again."""

from contextlib import suppress
from datetime import date
from random import Random

from django.db.models import QuerySet

from games import store
from games.bots import Level
from games.engine.record import UnknownRulesError
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from games.models import Match
from games.reviews import current_reviews, save_review
from games.study.review import review_hand
from rooms.daily import scores, weeks
from rooms.daily.models import Attempt, Day
from rooms.daily.services import simulation
from rooms.daily.terms import SEAT

PAR_GAMES = 200
GAMES_A_STEP = 25


def ask_for_par(day: Day, priority: Priority) -> None:
    if day.par is None:
        runner.enqueue(finding_par, f"daily-par:{day}", priority=priority, day=str(day), wins=[])


@runner.register("daily-par")
def finding_par(job: Job) -> Steps:
    """Each step has its own seed, so any server finds the same par, however often it is interrupted."""
    day, wins = Day.objects.get(date=job.state["day"]), job.state["wins"]
    while left := PAR_GAMES // GAMES_A_STEP - len(wins):
        yield left
        rng = Random(f"{day.seed} par {len(wins)}")
        wins.append(simulation.wins(day.dealer, Level.HARD, GAMES_A_STEP, rng))
    Day.objects.filter(pk=day.pk).update(par=sum(wins) / PAR_GAMES)


def ask_for_score(match_id: int) -> None:
    runner.enqueue(scoring, f"daily-score:{match_id}", priority=Priority.AWAITED, match=match_id)


@runner.register("daily-score")
def scoring(job: Job) -> Steps:
    """A new score makes the older editions of its week out of date, since they share its tables."""
    attempt = Attempt.objects.filter(match=job.state["match"]).first()
    if attempt is None:
        return
    yield from _scoring(attempt.match_id)
    monday = weeks.week_of(attempt.day_id)[0]
    if not attempt.practice and _outdated(monday).exists():
        runner.enqueue(rescoring, f"daily-rescore:{monday}", monday=str(monday))


@runner.register("daily-rescore")
def rescoring(job: Job) -> Steps:
    """The latest days go first."""
    outdated = _outdated(date.fromisoformat(job.state["monday"]))
    for match_id in list(outdated.order_by("-day", "pk").values_list("match", flat=True)):
        with suppress(UnknownRulesError):
            yield from _scoring(match_id)


def _outdated(monday: date) -> QuerySet[Attempt]:
    week = Attempt.objects.filter(day__in=weeks.week_of(monday), practice=False)
    return week.filter(score__isnull=False, edition__lt=scores.EDITION)


def _scoring(match_id: int) -> Steps:
    """It stores what the review's own page would, so the two agree and that page has nothing to wait for."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        return
    reviews = current_reviews(match_id, SEAT)
    left = [played for number, played in store.played_hands(match).items() if number not in reviews]
    for done, played in enumerate(left):
        yield len(left) - done
        reviews[played.number] = review_hand(played, SEAT)
        save_review(match_id, played.number, SEAT, reviews[played.number])
    score = scores.decision_score(reviews.values())
    Attempt.objects.filter(match=match).update(score=score, edition=scores.EDITION)
