"""A room at one moment, read once and shared by all of a process's sockets."""

from collections import Counter
from datetime import datetime

from django.conf import settings
from django.db.models import Max, Prefetch
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games import store
from games.engine.seats import pair_of
from games.models import Seat
from games.state.table import Person, Setup, Table
from rooms import limits
from rooms.models import Member, Room
from rooms.setup import read_setup
from stats.unlocks import unlocked_at


class Attendee(Struct, frozen=True):
    person: Person
    #: In the match if there is one, and otherwise in the lobby.
    seat: int | None
    present: bool
    inside: bool
    claim: int | None
    wants_rematch: bool
    muted: frozenset[int]
    sign_outs: int = 0


class Said(Struct, frozen=True):
    id: int
    person: Person
    text: str
    phrase: str


class Partnership(Struct, frozen=True):
    #: Computers make up the pair where there are fewer than two.
    people: tuple[Person, ...]
    wins: int


class Snapshot(Struct, frozen=True, kw_only=True):
    room_id: int
    code: str
    solo: bool
    is_open: bool
    active_at: datetime
    locked: bool
    setup: Setup
    host_id: int | None
    #: By player id, in the order in which they joined.
    attendees: dict[int, Attendee]
    attendance: dict[int, datetime]
    table: Table | None
    chat: tuple[Said, ...]
    #: Empty while a match is being played, when no page shows it.
    tally: tuple[Partnership, ...]
    #: What the hand that has just ended unlocked, as (player id, achievement key).
    unlocks: tuple[tuple[int, str], ...] = ()

    def seat_of(self, player_id: int) -> int | None:
        if self.table:
            return self.table.seat_of(player_id)
        return self.attendees[player_id].seat if player_id in self.attendees else None

    def at(self, seat: int) -> Attendee | None:
        return next(
            (one for player_id, one in self.attendees.items() if self.seat_of(player_id) == seat), None
        )

    def is_present(self, player_id: int) -> bool:
        return player_id in self.attendees and self.attendees[player_id].present

    def admits(self, player_id: int, sign_outs: int) -> bool:
        """Whether a socket may stay that was opened when its player had this count of sign-outs."""
        attendee = self.attendees.get(player_id)
        return self.is_open and attendee is not None and attendee.sign_outs <= sign_outs


def load(room_id: int) -> Snapshot:
    return snapshot_of(Room.objects.get(pk=room_id))


def with_table(known: Snapshot, table: Table) -> Snapshot:
    """The room after a change to its match alone. Most need no query."""
    before = known.table
    # The end of a match changes the room's tally too, and that of a hand may unlock achievements.
    if before is None or (table.ended and not before.ended):
        return load(known.room_id)
    if table.hand.over and not (before.hand.over and table.hand_number == before.hand_number):
        return replace(known, table=table, unlocks=unlocked_at(table))
    return replace(known, table=table)


def snapshot_of(room: Room) -> Snapshot:
    # The table is read before presence. A return writes both, so a stand-in decided from this
    # snapshot either knows of the return or loses the race for the version.
    table = store.load(room.match_id) if room.match_id else None
    now = timezone.now()
    members = list(
        room.members.exclude(status=Member.Status.REMOVED)
        .select_related("player")
        .annotate(present_until=Max("connections__expires_at"))
        .order_by("pk")
    )
    attendance = {member.player_id: member.present_until or member.joined_at for member in members}
    attendees = {
        member.player_id: Attendee(
            person=store.person_of(member.player),
            seat=table.seat_of(member.player_id) if table else member.seat,
            present=attendance[member.player_id] > now,
            inside=member.status == Member.Status.INSIDE,
            claim=member.claim,
            wants_rematch=member.wants_rematch,
            muted=frozenset(member.muted),
            sign_outs=member.player.sign_outs,
        )
        for member in members
    }
    return Snapshot(
        room_id=room.pk,
        code=room.code,
        solo=room.solo,
        is_open=room.is_open,
        active_at=room.active_at,
        locked=room.locked,
        setup=read_setup(room.setup),
        host_id=acting_host(room.host_id, attendees, attendance, now),
        attendees=attendees,
        attendance=attendance,
        table=table,
        chat=() if room.solo else _chat(room),
        tally=() if room.solo or (table and not table.ended) else _tally(room),
        unlocks=unlocked_at(table) if table else (),
    )


def acting_host(
    host_id: int | None, attendees: dict[int, Attendee], attendance: dict[int, datetime], now: datetime
) -> int | None:
    """While the host is away, the role is lent to whoever has been in the room longest, players first."""
    inside = sorted((one for one in attendees.values() if one.inside), key=lambda one: one.seat is None)
    candidates = sorted((one.person.id for one in inside), key=lambda player_id: player_id != host_id)
    recent = (
        player_id for player_id in candidates if attendance[player_id] + settings.MUS_STAND_IN_WAIT > now
    )
    return next(recent, candidates[0] if candidates else None)


def _chat(room: Room) -> tuple[Said, ...]:
    latest = room.messages.select_related("player").order_by("-pk")[: limits.CHAT_HISTORY]
    return tuple(Said(row.pk, store.person_of(row.player), row.text, row.phrase) for row in reversed(latest))


def _tally(room: Room) -> tuple[Partnership, ...]:
    """Matches won by each partnership that has played here. All computers count as one partner."""
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("position"))
    wins: Counter[tuple[Person, ...]] = Counter()
    for match in room.matches.filter(winner__isnull=False).order_by("pk").prefetch_related(seats):
        for pair in (0, 1):
            players = [
                seat.player for seat in match.seats.all() if pair_of(seat.position) == pair and seat.player
            ]
            wins[tuple(map(store.person_of, sorted(players, key=lambda player: player.pk)))] += (
                match.winner == pair
            )
    return tuple(Partnership(people, won) for people, won in wins.most_common())
