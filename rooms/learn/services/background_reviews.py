"""The job that reviews finished matches without a visit, within a share of one processor's time."""

import logging
from time import monotonic

from django.conf import settings
from django.db import DatabaseError

from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from games.reviews import save_review
from games.study.review import VERSION, review_hand
from rooms.learn.models import StudiedMatch
from rooms.learn.services import archive, mistake_queue

logger = logging.getLogger(__name__)

#: In seconds. Even with a whole processor to spend, each hand has a turn of its own.
SHORTEST_REST = 0.01


def ask_for_reviews() -> None:
    """There is one job for all players and all server processes, so the budget is the whole site's."""
    if settings.MUS_REVIEW_PERCENT:
        runner.enqueue(review_matches, "review-matches", priority=Priority.IDLE)


@runner.register("review-matches")
def review_matches(job: Job) -> Steps:
    """Reviews one hand, and then leaves the worker free for as long as the budget asks."""
    while percent := settings.MUS_REVIEW_PERCENT:
        while owed := job.state.get("rest", 0):
            seconds = min(owed, runner.RETRY.total_seconds())
            job.state["rest"] = owed - seconds
            yield runner.Pause(seconds)
        began, studied = monotonic(), mistake_queue.unreviewed().select_related("match", "player").first()
        if studied is None:
            return
        try:
            _take_a_step(studied)
        except DatabaseError:
            raise
        except Exception:
            # It would fail again, and must not hold up the matches behind it.
            logger.exception("Match %s cannot be reviewed", studied.match_id)
            StudiedMatch.objects.filter(pk=studied.pk).update(version=VERSION, counts={})
        job.state["rest"] = max((monotonic() - began) * (100 / percent - 1), SHORTEST_REST)


def _take_a_step(studied: StudiedMatch) -> None:
    found = archive.read(studied.match)
    seats = found.seats_of(studied.player)
    reviews = found.reviews(seats)
    if waiting := [number for number in seats if number not in reviews]:
        number = waiting[0]
        reviews[number] = review_hand(found.hands[number], seats[number])
        save_review(studied.match_id, number, seats[number], reviews[number])
    if len(reviews) == len(seats):
        mistake_queue.remember(found, studied.player_id, reviews)
