"""Starting a day's game. Each change locks the player's row, so that two taps or two tabs deal once."""

from datetime import date

from django.db import transaction

from accounts.models import Player
from games import services as games
from games.bots import hard
from games.engine.seats import SEATS
from games.jobs.models import Priority
from games.store import person_of
from rooms.common.refusals import RefusedError
from rooms.daily import days, refusals, terms
from rooms.daily.models import Attempt, Day
from rooms.daily.services import analysis
from rooms.models import Room
from rooms.services import membership


@transaction.atomic
def play(player_id: int) -> Attempt:
    """Today's attempt, which may be one that is over. Whoever has practised that date has had theirs."""
    player = lock(player_id)
    today = days.today_in(player.time_zone)
    return attempt_at(player, today) or _begin(player, today, practice=False)


@transaction.atomic
def practise(player_id: int, day: date) -> Attempt:
    """An unfinished game of that day comes first, or practice would show its cards."""
    player = lock(player_id)
    today = days.today_in(player.time_zone)
    if unfinished := unfinished_at(player, day):
        return unfinished
    if not days.may_be_practised(day, today):
        raise RefusedError(refusals.NOT_PAST if day >= today else refusals.TOO_LONG_AGO)
    return _begin(player, day, practice=True)


def attempt_at(player: Player, day: date) -> Attempt | None:
    """The one that counts, or else the latest practice."""
    return player.daily_attempts.filter(day=day).order_by("practice", "-pk").first()


def unfinished_at(player: Player, day: date) -> Attempt | None:
    return player.daily_attempts.filter(day=day, outcome=Attempt.Outcome.PLAYING).order_by("practice").first()


def table_of(attempt: Attempt) -> Room | None:
    return Room.objects.filter(match=attempt.match_id).first()


def lock(player_id: int) -> Player:
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def _begin(player: Player, on: date, *, practice: bool) -> Attempt:
    _close_finished_tables(player)
    fixed = {"seed": days.seed_for(on), "hard_edition": hard.EDITION}
    day, _ = Day.objects.get_or_create(date=on, defaults=fixed)
    analysis.ask_for_par(day, Priority.IDLE if practice else Priority.ORDINARY)
    setup = terms.PRACTICE if practice else terms.SETUP
    people = [person_of(player) if seat == terms.SEAT else None for seat in SEATS]
    match_id = games.start_match(setup, people, dealer=day.dealer).match_id
    room = membership.open_room(player, setup, solo=True)
    Room.objects.filter(pk=room.pk).update(match=match_id)
    room.matches.add(match_id)
    return Attempt.objects.create(player=player, day=day, match_id=match_id, practice=practice)


def _close_finished_tables(player: Player) -> None:
    """Each game has a table of its own, and nothing more can happen at these."""
    over = player.daily_attempts.exclude(outcome=Attempt.Outcome.PLAYING)
    for room in Room.objects.filter(members__player=player, match__in=over.values("match")):
        membership.close(room)
