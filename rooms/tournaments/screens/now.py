"""What is being played, who is next, what has just ended, and when it will all be over."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from msgspec import Struct

from rooms.terms.setup import read_setup
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats import estimate as estimates
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.hall import SESSION
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow
from rooms.tournaments.services import entries, results, seats

#: With no time to end by, one that has more than this to go does not fit an evening.
LONG_EVENING = timedelta(hours=6)
_ROUNDED_SECONDS = 5 * 60


class Estimate(Struct, frozen=True):
    ends_at: datetime
    #: Such as "It should end at about 23:40."
    sentence: str
    #: What that follows from.
    basis: str
    #: Empty if it fits.
    warning: str


def in_play(board: Board) -> list[FixtureRow]:
    """By table, and then those online."""
    return board.lines_with(seat.fixture for seat in board.tournament.seating.seats)


def next_in_line(board: Board, most: int | None = None) -> list[FixtureRow]:
    """Each has its `wait`. A pair may be in several, as the rival for whom others are waiting."""
    seating = board.tournament.seating
    return board.lines_with(
        [*dict.fromkeys([*(one.fixture for one in seating.ahead), *seating.queue])][:most]
    )


def latest_results(board: Board, most: int | None = None) -> list[FixtureRow]:
    """The newest first."""
    return [one for one in board.lines_with(board.tournament.seating.latest) if one.fixture.result][:most]


def estimate(board: Board) -> Estimate | None:
    """None if it cannot be drawn, is over, or goes on over other days."""
    tournament, hall, now = board.tournament, board.hall, seats.now()
    try:
        contest = board.contest or contests.draw(
            tournament.plan, range(1, 1 + entries.pairs_expected(tournament)), 0
        )
    except FormatError:
        return None
    times = [*hall.round_starts.values(), *hall.deadlines.values()]
    if tournament.finished_at or (times and max(times) - min(times) > SESSION) or needs_dates(board):
        return None
    start = max(now, hall.start, hall.round_starts.get(1, 0))
    if times and max(times) - start > SESSION:
        return None
    usual, final = (
        estimates.usual_seconds(read_setup(one or tournament.setup).rules)
        for one in (None, tournament.final_setup)
    )
    end = estimates.end(contest, tournament.seating, hall, now, usual, final)
    ends_at = seats.moment(-(-end // _ROUNDED_SECONDS) * _ROUNDED_SECONDS)
    return Estimate(
        ends_at,
        _sentence(board, ends_at, end - start, starts_now=not (board.contest or hall.start > now)),
        _basis(board, usual),
        _warning(board, ends_at, timedelta(seconds=end - start)),
    )


def needs_dates(board: Board) -> bool:
    """Whether it began on an earlier day, and nothing says when it goes on."""
    tournament, hall, earlier = board.tournament, board.hall, seats.now() - SESSION
    times = [tournament.seating.began, hall.start, *hall.round_starts.values(), *hall.deadlines.values()]
    if tournament.finished_at or not board.contest or max(times) > earlier:
        return False
    # A draw may be made days ahead, so it is the first result that tells.
    return tournament.events.filter(kind__in=results.SET_A_RESULT, at__lt=seats.moment(earlier)).exists()


def _sentence(board: Board, ends_at: datetime, length: int, *, starts_now: bool) -> str:
    if length > SESSION:
        return _("It needs about %(hours)s hours of play.") % {"hours": round(length / 3600)}
    if starts_now:
        return _("If it starts now, it should end at about %(time)s.") % {"time": _clock(board, ends_at)}
    return _("It should end at about %(time)s.") % {"time": _clock(board, ends_at)}


def _basis(board: Board, usual: int) -> str:
    seating = board.tournament.seating
    values = {"minutes": round(estimates.pace(seating, usual, seats.now()) / 60)}
    if estimates.timed(seating, usual):
        return _("That allows %(minutes)s minutes a match, from how long they are taking.") % values
    return _("That allows %(minutes)s minutes a match, which is a guess from the terms.") % values


def _warning(board: Board, ends_at: datetime, length: timedelta) -> str:
    if not (limit := board.tournament.ends_by):
        return _("That will not fit in one evening.") if length > LONG_EVENING else ""
    return _("It will not be over by %(time)s.") % {"time": _clock(board, limit)} if ends_at > limit else ""


def _clock(board: Board, at: datetime) -> str:
    """With its day, unless it is soon."""
    if abs((at - timezone.now()).total_seconds()) > SESSION:
        return board.time(at)
    return time_format(at.astimezone(ZoneInfo(board.tournament.time_zone)))
