"""The geometry of a member's rating over their latest matches, in percent of the drawing's box."""

from collections.abc import Sequence

from msgspec import Struct

from stats.ratings import START

_STEP = 50


class Chart(Struct, frozen=True):
    """Coordinates are strings, because a template would write a float with a comma in Spanish."""

    ratings: Sequence[int]

    @property
    def top(self) -> int:
        return -(-max(*self.ratings, START + _STEP) // _STEP) * _STEP

    @property
    def bottom(self) -> int:
        return min(*self.ratings, START - _STEP) // _STEP * _STEP

    @property
    def matches(self) -> int:
        return len(self.ratings) - 1

    @property
    def start(self) -> str:
        return self._height(START)

    @property
    def end(self) -> str:
        return self._height(self.ratings[-1])

    @property
    def line(self) -> str:
        return " ".join(
            f"{100 * number / self.matches:.2f},{self._height(rating)}"
            for number, rating in enumerate(self.ratings)
        )

    def _height(self, rating: int) -> str:
        return f"{100 * (self.top - rating) / (self.top - self.bottom):.2f}"
