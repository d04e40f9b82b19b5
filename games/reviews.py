"""Stores and reads the reviews of finished hands."""

from collections.abc import Mapping

import msgspec
from django.db import transaction

from games.models import Hand, Review
from games.study.review import VERSION, HandReview


@transaction.atomic
def save_review(match_id: int, number: int, seat: int, review: HandReview) -> None:
    """Does nothing if the match has been deleted meanwhile, with its player."""
    for hand in Hand.objects.select_for_update(no_key=True).filter(match=match_id, number=number).only("pk"):
        stored = {"findings": msgspec.to_builtins(review)}
        Review.objects.update_or_create(hand=hand, seat=seat, defaults=stored)


def current_reviews(match_id: int, seat: int | Mapping[int, int]) -> dict[int, HandReview]:
    """By hand number, without outdated ones. `seat` is one for the whole match, or one by hand number."""
    rows = Review.objects.filter(hand__match=match_id).order_by("hand__number")
    rows = rows.filter(seat=seat) if isinstance(seat, int) else rows.filter(hand__number__in=seat)
    return {
        number: msgspec.convert(findings, HandReview)
        for number, reviewed, findings in rows.values_list("hand__number", "seat", "findings")
        if (isinstance(seat, int) or seat[number] == reviewed) and findings.get("version", 1) >= VERSION
    }
