"""How tournaments hear from rooms and clubs. Each receiver runs in the transaction of its cause."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext

from games import signals
from games.engine.seats import pair_of
from games.state.purpose import Purpose
from games.state.table import Departure, Exit, Table
from rooms.clubs import member_signals, page_signals
from rooms.clubs.models import Member
from rooms.clubs.page_signals import Happening
from rooms.common.handover import Scope, Stage, moves
from rooms.maintenance.signals import half_minute
from rooms.models import Room
from rooms.scorekeeper.offers import key_asked
from rooms.state import sponsors
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import identity, online, roster, score_keys, seats

LISTED_IN_A_CLUB = 3

sponsors.readers["tournament"] = online.sponsor_of
moves(Scope.TOURNAMENT, Stage.OWN)(identity.move_entry)
moves(Scope.CLUB, Stage.DEPENDENT)(identity.follow_name)


@receiver(sponsors.dealt)
def note_deal(room: Room, table: Table, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE:
        online.note_deal(room, table)


@receiver(sponsors.walkover_claimed)
def note_claim(room: Room, pair: int, **_: Any) -> str | None:
    return online.note_claim(room, pair)


@receiver(sponsors.waiting_told)
def note_waiting(room: Room, pair: int, **_: Any) -> None:
    online.note_waiting(room, pair)


@receiver(signals.player_departed)
def note_departure(table: Table, departure: Departure, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE and departure.why is Exit.LEFT:
        online.note_leaving(table, pair_of(departure.seat))


@receiver(signals.match_ended)
def note_end(table: Table, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE:
        online.note_end(table)


@receiver(half_minute)
def seat_those_due(**_: Any) -> None:
    seats.watch_the_clock()


@receiver(page_signals.listed)
def list_tournaments(me: Member, **_: Any) -> list[Happening]:
    latest = Tournament.objects.filter(club=me.club_id).order_by("-pk")[:LISTED_IN_A_CLUB]
    address = f"{reverse('tournaments')}?club={me.club_id}"
    another = Happening("crown", gettext("Run a tournament"), address, is_offer=True)
    return [*(_happening(one, me) for one in latest), another]


def _happening(tournament: Tournament, me: Member) -> Happening:
    entered, sign_up = roster.entry_of(tournament, me) and not tournament.finished_at, ""
    if not entered and tournament.takes_entries and roster.member_with(tournament, me.player_id):
        sign_up = reverse("enter-tournament", args=[tournament.code])
    detail = gettext("Taking entries") if tournament.takes_entries else gettext("Tournament under way")
    detail = gettext("Tournament finished") if tournament.finished_at else detail
    return Happening("crown", tournament.name, tournament.get_absolute_url(), sign_up, bool(entered), detail)


@receiver(member_signals.arrived)
def welcome(member: Member, **_: Any) -> None:
    roster.welcome(member)


@receiver(member_signals.absorbed)
def follow_merge(kept: Member, gone: Member, **_: Any) -> None:
    roster.follow_merge(kept, gone)


@receiver(member_signals.erased)
def forget_member(member: Member, **_: Any) -> None:
    roster.forget_member(member)


@receiver(key_asked)
def is_taken(key: str, **_: Any) -> bool:
    return score_keys.taken_by(key) is not None
