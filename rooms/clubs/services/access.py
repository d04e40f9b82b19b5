"""The checks that every change to a club starts with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from rooms.clubs import refusals
from rooms.clubs.models import Club, Member
from rooms.common.refusals import RefusedError, first_or_refuse


@contextmanager
def lock(club_id: int, *, even_closed: bool = False) -> Iterator[Club]:
    with transaction.atomic():
        if not Club.objects.filter(pk=club_id).update(revision=F("revision") + 1):
            raise RefusedError(refusals.UNKNOWN)
        club = Club.objects.get(pk=club_id)
        if club.closed and not even_closed:
            raise RefusedError(refusals.CLOSED)
        yield club


@contextmanager
def hold(club_id: int, player_id: int, *, admin: bool = False, even_closed: bool = False) -> Iterator[Member]:
    """Locks the club, and gives the member who is acting on it."""
    with lock(club_id, even_closed=even_closed) as club:
        me = first_or_refuse(club.members.active().filter(player_id=player_id), refusals.MEMBERS_ONLY)
        if admin and not me.admin:
            raise RefusedError(refusals.ADMINS_ONLY)
        yield me


def require_open_or_admin(wanted: Member) -> None:
    """In a closed club only an admin's name can pass, or a lost phone would keep it closed."""
    if wanted.club.closed and not wanted.admin:
        raise RefusedError(refusals.CLOSED)


def member_of(club: Club, member_id: int) -> Member:
    return first_or_refuse(
        club.members.exclude(status=Member.Status.DELETED).filter(pk=member_id), refusals.NOT_FOUND
    )
