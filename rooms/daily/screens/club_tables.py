"""A player's clubs by name, for a day and for its week. Practice is left out."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import Player
from rooms.clubs.models import Club, Member
from rooms.daily import secrecy, weeks
from rooms.daily.models import Attempt


class DayLine(Struct, frozen=True):
    name: str
    mine: bool
    attempt: Attempt
    #: None unless the table may show it.
    score: float | None = None
    #: None without a score. Equal scores share one.
    place: int | None = None


class WeekLine(Struct, frozen=True):
    name: str
    mine: bool
    #: Those played to the end.
    days: int
    total: float
    #: A score is still being worked out.
    incomplete: bool
    place: int | None = None


class ClubTable(Struct, frozen=True):
    club: Club
    lines: list[DayLine]
    week: list[WeekLine]
    #: The week leaves out games whose day is not yet open to the player.
    holds_back: bool


def tables_for(player: Player, day: date) -> list[ClubTable]:
    mine = Member.objects.active().filter(player=player).values("club")
    clubs = list(Club.objects.filter(pk__in=mine, closed=False).order_by("name", "pk"))
    if not clubs:
        return []
    week, members = weeks.week_of(day), Member.objects.active().filter(club__in=clubs, player__is_active=True)
    counted = Attempt.objects.filter(day__in=week, practice=False, player__in=members.values("player"))
    attempts: dict[int | None, list[Attempt]] = defaultdict(list)
    for attempt in counted:
        attempts[attempt.player_id].append(attempt)
    played: dict[int, dict[Member, list[Attempt]]] = {club.pk: {} for club in clubs}
    for member in members.filter(player__in=counted.values("player")).order_by("folded"):
        played[member.club_id][member] = attempts[member.player_id]
    open_days = secrecy.open_days(player, week)
    return [_table(club, played[club.pk], player, day, open_days) for club in clubs]


def _table(
    club: Club, played: dict[Member, list[Attempt]], player: Player, day: date, open_days: set[date]
) -> ClubTable:
    """Until the day is open, its names are in an order that tells nothing."""
    every = [(member, attempt) for member, attempts in played.items() for attempt in attempts]
    scores = _comparable(attempt for _, attempt in every if attempt.day_id in open_days)
    lines = [
        DayLine(member.shown, member.player_id == player.pk, attempt, scores.get(attempt))
        for member, attempt in every
        if attempt.day_id == day
    ]
    week = [
        WeekLine(
            member.shown,
            member.player_id == player.pk,
            len(finished),
            weeks.total_of(scores.get(one, 0) for one in finished),
            any(one not in scores for one in finished),
        )
        for member, attempts in played.items()
        if (finished := [one for one in attempts if one.played_out and one.day_id in open_days])
    ]
    holds_back = any(attempt.day_id not in open_days for _, attempt in every)
    return ClubTable(club, _ranked_day(lines) if day in open_days else lines, _ranked_week(week), holds_back)


def _comparable(attempts: Iterable[Attempt]) -> dict[Attempt, float]:
    """The scores of the latest edition among them. The older ones are being made again."""
    scores = {one: one.score for one in attempts if one.score is not None}
    latest = max((one.edition for one in scores), default=0)
    return {one: score for one, score in scores.items() if one.edition == latest}


def _ranked_day(lines: list[DayLine]) -> list[DayLine]:
    lines = sorted(lines, key=_standing)
    scores = [line.score for line in lines]
    return [
        line if line.score is None else replace(line, place=scores.index(line.score) + 1) for line in lines
    ]


def _ranked_week(lines: list[WeekLine]) -> list[WeekLine]:
    lines = sorted(lines, key=lambda line: -line.total)
    totals = [line.total for line in lines]
    return [replace(line, place=totals.index(line.total) + 1) for line in lines]


def _standing(line: DayLine) -> tuple[bool, float, bool, bool]:
    """By score. Then come those who have none yet, and last those who gave up."""
    given_up, won = (line.attempt.outcome == one for one in (Attempt.Outcome.GIVEN_UP, Attempt.Outcome.WON))
    return line.score is None, -(line.score or 0), given_up, not won
