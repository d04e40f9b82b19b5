"""Answers and seats follow a club's names."""

from typing import Any

from django.dispatch import receiver

from games.jobs import runner
from rooms.clubs import member_signals
from rooms.clubs.models import Member
from rooms.evenings.services import answers, retention
from rooms.maintenance.signals import tidying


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
