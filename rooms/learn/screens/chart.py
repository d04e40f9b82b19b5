"""The chance of winning each game, hand by hand, as shapes for an SVG."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct

from games.study.played import PlayedHand
from games.study.review import HandReview

MOST_LABELS = 10


class Stroke(Struct, frozen=True):
    """One hand. Places are percentages of the plot, so that it stretches while its text and dots do not."""

    number: int
    x1: str
    y1: str
    x2: str
    y2: str
    labelled: bool
    starts_game: bool
    key_moment: bool


def strokes(
    hands: Mapping[int, PlayedHand], reviews: Mapping[int, HandReview], marked: set[int]
) -> list[Stroke]:
    count, every = len(reviews), -(-len(reviews) // MOST_LABELS)
    games = groupby(reviews, key=lambda number: hands[number].standing)
    firsts = {next(numbers) for _, numbers in games} - {min(reviews, default=0)}
    return [
        Stroke(
            number,
            x1=_place(index / count),
            y1=_place(1 - review.before),
            x2=_place((index + 1) / count),
            y2=_place(1 - review.after),
            labelled=index % every == 0,
            starts_game=number in firsts,
            key_moment=number in marked,
        )
        for index, (number, review) in enumerate(reviews.items())
    ]


def _place(share: float) -> str:
    return f"{share:.2%}"
