"""Founding a club, and what its admins decide for all of it."""

from datetime import date, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.zones import day_in
from games.store import person_of
from games.table.cast import name_of
from rooms.clubs import refusals
from rooms.clubs.models import Club, FormerCode, Member, Season
from rooms.clubs.services import members, names
from rooms.clubs.services.access import hold, lock
from rooms.common import codes
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.terms.forms import SetupForm
from rooms.terms.setup import read_setup, remembered_setup

_SECOND_TAP = timedelta(minutes=1)


@transaction.atomic
def found(player: Player, club_name: str, own_name: str = "") -> Club:
    name = names.club_name(club_name)
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    just_founded = Club.objects.filter(name=name, created_at__gt=timezone.now() - _SECOND_TAP)
    if club := just_founded.filter(members__player=player, members__admin=True).first():
        return club
    members.require_room_for_another_club(player.pk)
    setup = msgspec.to_builtins(remembered_setup(player))
    club = Club.objects.create(name=name, code=_free_code(), setup=setup)
    club.seasons.create(number=1, started_on=today_for(player))
    founder = Member(club=club, player=player, admin=True, seen_at=timezone.now())
    names.give_name(founder, own_name.strip() or player.name or name_of(person_of(player)))
    if own_name.strip():
        members.lend_name(founder)
    return club


def rename(club_id: int, player_id: int, name: str) -> None:
    with hold(club_id, player_id, admin=True):
        Club.objects.filter(pk=club_id).update(name=names.club_name(name))


def set_terms(club_id: int, player_id: int, form: SetupForm) -> None:
    with hold(club_id, player_id, admin=True) as me:
        setup = form.applied_to(read_setup(me.club.setup))
        Club.objects.filter(pk=club_id).update(setup=msgspec.to_builtins(setup))


def replace_link(club_id: int, player_id: int, old_code: str) -> None:
    """Only the link that the admin meant, so that a second tap does not spoil the new one."""
    with hold(club_id, player_id, admin=True) as me:
        if me.club.code == old_code:
            me.club.former_codes.create(code=old_code)
            Club.objects.filter(pk=club_id).update(code=_free_code())


def set_closed(club_id: int, player_id: int, closed: bool) -> None:
    with hold(club_id, player_id, admin=True, even_closed=True) as me:
        if me.club.barred:
            raise RefusedError(refusals.BARRED)
        Club.objects.filter(pk=club_id).update(closed=closed)


def set_barred(club_id: int, barred: bool) -> None:
    """For the site's operator."""
    with lock(club_id, even_closed=True):
        Club.objects.filter(pk=club_id).update(closed=barred, barred=barred)


def start_season(club_id: int, player: Player, after: int) -> None:
    """`after` is the number of the season that the admin meant to close."""
    with hold(club_id, player.pk, admin=True) as me:
        current = current_season(me.club)
        if current.number != after:
            return
        if not current.results.rated().exists():
            raise RefusedError(refusals.SEASON_EMPTY)
        Season.objects.filter(pk=current.pk).update(ended_at=timezone.now())
        me.club.seasons.create(number=after + 1, started_on=max(today_for(player), current.started_on))


def current_season(club: Club) -> Season:
    return club.seasons.latest("number")


def season_on(club: Club, day: date) -> Season:
    """The first season takes all that came before it, such as a group's old notebook."""
    return club.seasons.filter(started_on__lte=day).order_by("number").last() or club.seasons.earliest(
        "number"
    )


def today_for(player: Player) -> date:
    return day_in(player.time_zone, timezone.now())


def _free_code() -> str:
    """The home page's field takes the codes of rooms and clubs alike."""
    while True:
        code = codes.new_code()
        if not any(model.objects.filter(code=code).exists() for model in (Club, FormerCode, Room)):
            return code
