"""How tournaments hear from rooms and clubs. Each receiver runs in the transaction of its cause."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext

from games import signals
from games.engine.seats import pair_of
from games.state.purpose import Purpose
from games.state.table import Departure, Exit, Table
from rooms.clubs import page_signals
from rooms.clubs.models import Club
from rooms.clubs.page_signals import Happening
from rooms.models import Room
from rooms.scorekeeper.offers import key_asked
from rooms.state import sponsors
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import online, score_keys

LISTED_IN_A_CLUB = 3

sponsors.readers["tournament"] = online.sponsor_of


@receiver(sponsors.dealt)
def note_deal(room: Room, table: Table, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE:
        online.note_deal(room, table)


@receiver(sponsors.walkover_claimed)
def note_claim(room: Room, pair: int, **_: Any) -> str | None:
    return online.note_claim(room, pair)


@receiver(signals.player_departed)
def note_departure(table: Table, departure: Departure, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE and departure.why is Exit.LEFT:
        online.note_leaving(table, pair_of(departure.seat))


@receiver(signals.match_ended)
def note_end(table: Table, **_: Any) -> None:
    if table.setup.purpose is Purpose.FIXTURE:
        online.note_end(table)


@receiver(page_signals.listed)
def list_tournaments(club: Club, **_: Any) -> list[Happening]:
    latest = Tournament.objects.filter(club=club).only("name", "code").order_by("-pk")[:LISTED_IN_A_CLUB]
    another = Happening("plus", gettext("Run a tournament"), f"{reverse('tournaments')}?club={club.pk}")
    return [*(Happening("crown", one.name, one.get_absolute_url()) for one in latest), another]


@receiver(key_asked)
def is_taken(key: str, **_: Any) -> bool:
    return score_keys.taken_by(key) is not None
