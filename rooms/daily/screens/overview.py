"""A player's daily game, for the home page."""

from datetime import timedelta

from msgspec import Struct

from accounts.models import Player
from rooms.daily import days
from rooms.daily.models import Attempt
from rooms.daily.services import attempts
from stats.careers import totals_of


class Today(Struct, frozen=True):
    attempt: Attempt | None = None
    #: Yesterday's, if it can still be finished.
    overnight: Attempt | None = None
    streak: int = 0

    @property
    def is_done(self) -> bool:
        return self.attempt is not None and not self.attempt.playing


def today_of(player: Player | None) -> Today:
    if player is None:
        return Today()
    today = days.today_in(player.time_zone)
    return Today(
        attempts.attempt_at(player, today),
        attempts.unfinished_at(player, today - timedelta(days=1)),
        totals_of(player).dailies.running(today),
    )
