"""Answers and seats follow a club's names, and an evening's tables lead on to its next round."""

from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from games.jobs import runner
from rooms.clubs import member_signals
from rooms.clubs.models import Member
from rooms.clubs.receivers import sponsor_of as club_of
from rooms.evenings.services import answers, online, retention
from rooms.maintenance.signals import tidying
from rooms.models import Room
from rooms.state import sponsors


def sponsor_of(room: Room) -> sponsors.Sponsor | None:
    club = club_of(room)
    if club and room.match_id and (night := online.night_at(room)):
        return replace(club, next_round=f"{night.get_absolute_url()}#next-round")
    return club


sponsors.readers["club"] = sponsor_of


@receiver(member_signals.absorbed)
def join_names(kept: Member, gone: Member, **_: Any) -> None:
    answers.pass_on(gone, kept)
    gone.evening_turns.update(member=kept)


@receiver(member_signals.erased)
def forget(member: Member, **_: Any) -> None:
    """Their seats stay with their results, without a name."""
    member.evening_answers.all().delete()


@receiver(tidying)
def tidy(**_: Any) -> None:
    runner.enqueue(retention.delete_expired, "tidy-evenings")
