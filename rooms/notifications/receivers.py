"""How notifications hear of what happens, in the transaction of its cause."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from rooms.clubs import models as clubs
from rooms.clubs.services.tables import table_opened
from rooms.maintenance.signals import half_minute, tidying
from rooms.models import Room
from rooms.notifications import this_device
from rooms.notifications.services import reminders, retention, sending
from rooms.notifications.services.telling import announce
from rooms.notifications.sources import clubs as of_clubs
from rooms.notifications.sources import tournaments as of_tournaments
from rooms.tournaments.formats.records import Fixture, Seat
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.signals import fixtures_ready


@receiver(half_minute)
def start_what_is_due(**_: Any) -> None:
    reminders.start_if_wanted()
    sending.start_if_due()


@receiver(tidying)
def tidy(**_: Any) -> None:
    retention.start()


@receiver(table_opened)
def note_table(room: Room, by: clubs.Member, **_: Any) -> None:
    announce(of_clubs.TableOpened(by.club_id), (room.pk, by.pk, int(timezone.now().timestamp())))


@receiver(post_save, sender=clubs.Claim)
def note_request_for_a_name(instance: clubs.Claim, created: bool, **_: Any) -> None:
    if created:
        announce(of_clubs.NameAskedFor(instance.member.club_id), (instance.pk,))


@receiver(fixtures_ready)
def note_fixtures(tournament: Tournament, ready: list[tuple[Fixture, Seat]], **_: Any) -> None:
    abouts = [(seat.fixture, seat.table, seat.since) for _fixture, seat in ready]
    announce(of_tournaments.FixtureReady(tournament.pk), *abouts)


@receiver(post_save, sender=Event)
def note_line_of_a_log(instance: Event, created: bool, **_: Any) -> None:
    event, tournament_id = instance, instance.tournament_id
    if not created or event.fixture is None:
        return
    if event.kind == Event.Kind.PROPOSED and event.by_entrant:
        games = event.details["result"][:2]
        announce(
            of_tournaments.ResultToConfirm(tournament_id), (event.fixture, event.by_entrant.pair_id, *games)
        )
        if event.details.get("disputes"):
            announce(of_tournaments.ResultDisputed(tournament_id), (event.fixture,))
    elif event.kind in (Event.Kind.WAITING, Event.Kind.CLAIM_REFERRED):
        about = (event.fixture, event.details["pair"], event.pk)
        announce(of_tournaments.RivalsWaiting(tournament_id), about)
        if event.kind == Event.Kind.CLAIM_REFERRED:
            announce(of_tournaments.WalkoverClaimed(tournament_id), about)


@receiver(user_logged_in)
def note_sign_in(request: HttpRequest, user: Player, **_: Any) -> None:
    """An operator's sign-in has a cookie of its own, and leaves the browser's player as it was."""
    if not user.is_staff:
        this_device.forget_earlier_player(request, user.pk)
