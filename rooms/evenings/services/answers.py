"""Who is coming."""

from django.utils import timezone

from rooms.clubs import refusals as club_refusals
from rooms.clubs.models import Member
from rooms.clubs.services.access import hold
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.evenings import refusals
from rooms.evenings.models import Night
from rooms.evenings.services import dates


def answer(
    club_id: int, player_id: int, evening_id: int, number: int, going: bool, member_id: int | None = None
) -> Night:
    """For oneself, or for the member named if that is a name with no phone."""
    with hold(club_id, player_id) as me:
        night = dates.night_of(me.club, evening_id, number)
        require_to_come(night)
        member = first_or_refuse(
            me.club.members.active().filter(pk=member_id or me.pk), club_refusals.NOT_FOUND
        )
        if member != me and member.player_id:
            raise RefusedError(refusals.HAS_A_PHONE, name=member.shown)
        night.save()
        note(night, member, going)
        return night


def require_to_come(night: Night) -> None:
    if night.skipped:
        raise RefusedError(refusals.SKIPPED)
    if night.is_over:
        raise RefusedError(refusals.OVER)


def note(night: Night, member: Member, going: bool) -> None:
    """Call with the club locked."""
    if not night.answers.filter(member=member, going=going).exists():
        night.answers.update_or_create(member=member, defaults={"going": going, "at": timezone.now()})


def pass_on(gone: Member, kept: Member) -> None:
    """Of two names of one person, the later answer stands."""
    for given in gone.evening_answers.all():
        kept.evening_answers.filter(night=given.night_id, at__lt=given.at).delete()
    gone.evening_answers.exclude(night__in=kept.evening_answers.values("night")).update(member=kept)
