"""The decision score, and which scores may be compared."""

from collections.abc import Iterable
from statistics import fmean

from games.study import review
from games.study.review import HandReview

#: Raise it when `decision_score` changes.
_FORMULA = 1
#: Stored with each score. Two scores compare only if the same formula and the same review made both.
EDITION = _FORMULA + review.VERSION
#: A game is scored as if it had this many decisions, so that ending it early gains nothing.
USUAL_DECISIONS = 25


def decision_score(reviews: Iterable[HandReview]) -> float:
    """From 0 to 100, by the mean cost of a decision."""
    costs = [decision.cost for one in reviews for decision in one.decisions]
    return round(100 * (1 - fmean(costs or [0])) ** USUAL_DECISIONS, 1)
