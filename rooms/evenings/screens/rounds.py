"""Who sits where, and the offer to seat the next round."""

from itertools import groupby

from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Struct

from games.table.cast import both
from rooms.clubs.models import Member
from rooms.evenings import limits
from rooms.evenings.lineups import AT_A_TABLE
from rooms.evenings.services import presence, seating
from rooms.evenings.services.dates import Occurrence
from rooms.evenings.services.results import Sitting


class Side(Struct, frozen=True):
    name: str
    games: int | None
    won: bool


class TableRow(Struct, frozen=True):
    id: int
    number: int
    sides: tuple[Side, ...]
    mine: bool
    done: bool
    #: Addresses, or empty.
    room: str
    correction: str


class RoundRow(Struct, frozen=True):
    number: int
    tables: tuple[TableRow, ...]
    sitting_out: tuple[str, ...]


class SeatingOffer(Struct, frozen=True):
    #: The last round that has been seated.
    after: int
    there: int
    #: Those who are coming, and would miss the round for being in a match online.
    playing: int
    #: None of that round's tables has finished, so this may be a second go at the same round.
    too_soon: bool

    @property
    def fills_a_table(self) -> bool:
        return self.there >= AT_A_TABLE


def offer_to(me: Member, occurrence: Occurrence, sittings: list[Sitting]) -> SeatingOffer | None:
    after = sittings[-1].table.round if sittings else 0
    if (
        me.club.closed
        or after >= limits.ROUNDS
        or not (occurrence.night.is_on and seating.may_seat(occurrence, me))
    ):
        return None
    too_soon = bool(after) and not any(one.result for one in sittings if one.table.round == after)
    busy = set() if occurrence.night.place else presence.in_a_match(me.club)
    playing = sum(one.player_id in busy for one in occurrence.coming)
    return SeatingOffer(after, len(presence.there(occurrence)), playing, too_soon)


def rounds_of(me: Member, sittings: list[Sitting]) -> list[RoundRow]:
    """The latest first."""
    rounds = []
    for number, group in groupby(sittings, lambda one: one.table.round):
        its = list(group)
        waiting = tuple(one.shown for sitting in its for one in sitting.waiting)
        rounds.append(RoundRow(number, tuple(_row(me, sitting) for sitting in its), waiting))
    return rounds[::-1]


def _row(me: Member, sitting: Sitting) -> TableRow:
    table, result, games = sitting.table, sitting.result, sitting.games or (None, None)
    names = [one.shown if one else _("A former player") for one in sitting.people]
    correctable = result and result.entered_by_id and result.may_be_changed_by(me) and not me.club.closed
    return TableRow(
        table.pk,
        table.number,
        tuple(
            Side(both(*names[2 * pair : 2 * pair + 2]), games[pair], sitting.winners == pair)
            for pair in (0, 1)
        ),
        mine=me in sitting.people,
        done=result is not None,
        room=table.room.get_absolute_url() if table.room and table.room.is_open else "",
        correction=reverse("club-result", args=[me.club.code, result.pk]) if result and correctable else "",
    )
