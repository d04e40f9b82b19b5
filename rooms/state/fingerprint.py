"""The few columns of a room that tell whether it has changed, read for many rooms in two queries."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Count, Max, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.models import Sena
from games.state.table import Person
from rooms.models import Member, Room
from rooms.state.snapshot import Snapshot, acting_host

_PERSON = [f"player__{name}" for name in ("id", "name", "face", "speed")]


class Fingerprint(Struct, frozen=True):
    #: Moves with every change that holds the room.
    active_at: datetime
    closed: bool
    host_id: int | None
    match_id: int | None
    version: int | None
    senas: int | None
    #: By player id: the person and their count of sign-outs.
    people: dict[int, tuple[Person, int]]
    attendance: dict[int, datetime]

    def confirm(self, known: Snapshot) -> Snapshot | None:
        """`known` with its leases brought up to date, or None if it must be read again."""
        table, now = known.table, timezone.now()
        same = (
            (self.active_at, self.closed) == (known.active_at, not known.is_open)
            and self.match_id == (table.match_id if table else None)
            # The process may have played on since the fingerprint was read.
            and (table is None or (self.version, self.senas or 0) <= (table.version, len(table.senas)))
            and self.people == {key: (one.profile, one.sign_outs) for key, one in known.attendees.items()}
            and all((self.attendance[key] > now) == one.present for key, one in known.attendees.items())
            and (
                known.booked
                or acting_host(self.host_id, known.attendees, self.attendance, now) == known.host_id
            )
        )
        return replace(known, attendance=self.attendance) if same else None


def fingerprints(room_ids: Collection[int]) -> dict[int, Fingerprint]:
    senas = Sena.objects.filter(hand__match=OuterRef("match"), hand__number=OuterRef("match__hand_number"))
    rooms = (
        Room.objects.filter(pk__in=room_ids)
        .annotate(senas=Subquery(senas.values("hand").annotate(count=Count("pk")).values("count")))
        .values_list("pk", "active_at", "closed", "host_id", "match_id", "match__version", "senas")
    )
    found = {row[0]: Fingerprint(*row[1:], people={}, attendance={}) for row in rooms}
    members = (
        Member.objects.filter(room__in=list(found), status__in=Member.ATTENDING)
        .values_list("room", "player__sign_outs", *_PERSON)
        .annotate(present_until=Coalesce(Max("connections__expires_at"), Max("joined_at")))
    )
    for room_id, sign_outs, *traits, present_until in members:
        person = Person(*traits)
        found[room_id].people[person.id] = (person, sign_outs)
        found[room_id].attendance[person.id] = present_until
    return found
