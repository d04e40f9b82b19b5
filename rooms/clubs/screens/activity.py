"""Who is at a club now, and its tables. Open pages ask every few seconds, so it reads no match."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from games.compiled import Ago, Select
from games.engine.seats import SEATS
from games.models import Seat
from games.store import person_of
from games.table.cast import name_of
from rooms import models as rooms
from rooms.clubs.models import Club, Member
from rooms.clubs.services.members import SEEN_EVERY
from rooms.clubs.services.tables import rooms_of
from rooms.screens.room_names import waiting_line

#: A room with people in it is marked as active at least once an hour.
LATELY = timedelta(hours=2)
#: Its people may only have stepped out, to send its link, say.
_STILL_WARM = timedelta(minutes=3)
LOOKING = 2 * SEEN_EVERY


class Face(Struct, frozen=True):
    name: str
    face: int


class OpenTable(Struct, frozen=True):
    code: str
    playing: bool
    locked: bool
    #: By pair. None for a seat that is free, or a computer's.
    pairs: tuple[tuple[Face | None, ...], ...]
    waiting: int
    #: The viewer sits or waits there, or is inside its lock.
    mine: bool

    @property
    def has_free_seat(self) -> bool:
        return any(None in pair for pair in self.pairs)

    @property
    def seated(self) -> list[Face]:
        return [one for pair in self.pairs for one in pair if one]

    @property
    def is_open_to_me(self) -> bool:
        return bool(self.seated) and not (self.mine or self.locked)

    @property
    def headline(self) -> str:
        """Who is there, and how many are missing if they have yet to start."""
        names = [one.name for one in self.seated]
        return waiting_line(names) if self.is_waiting else ", ".join(names)

    @property
    def is_waiting(self) -> bool:
        return bool(self.seated) and self.has_free_seat and not self.playing


class Tonight(Struct, frozen=True):
    here: tuple[Face, ...]
    tables: tuple[OpenTable, ...]

    @property
    def first_choice(self) -> OpenTable | None:
        """The viewer's own table, or else the one that most needs them."""
        wanting = [one for one in self.tables if one.is_open_to_me and one.has_free_seat]
        own = [one for one in self.tables if one.mine]
        return min(own or wanting, key=lambda one: (one.playing, -len(one.seated)), default=None)

    @property
    def in_order(self) -> list[OpenTable]:
        first = self.first_choice
        return sorted(self.tables, key=lambda one: one is not first)


def tonight(club: Club, me: Member) -> Tonight:
    now = timezone.now()
    lately = _tables(club.pk)
    attending = defaultdict[int, list[rooms.Member]](list)
    # By player: when they were last at each table.
    visits, present = defaultdict[int, dict[int, datetime]](dict), set[int]()
    for one in _inside(club.pk) if lately else ():
        attending[one.room_id].append(one)
        until = visits[one.player_id][one.room_id] = one.until or one.joined_at
        if until > now:
            present.add(one.player_id)
    occupied = {room_id for seen in visits.values() for room_id in _not_left_behind(seen, now)}
    warm = [room for room in lately if room.pk in occupied]
    seats = Seat.objects.filter(match__in=[room.match_id for room in warm if room.match_id])
    holders = {(seat.match_id, seat.position): seat.heir_id or seat.player_id for seat in seats}

    players = {one.player_id for room in warm for one in attending[room.pk]}
    known = {
        one.player_id: one for one in _about(club.pk) if one.player_id in players or _is_looking(one, now)
    }

    def face_of(one: rooms.Member) -> Face:
        name = known[one.player_id].shown if one.player_id in known else name_of(person_of(one.player))
        return Face(name, one.player.face)

    def table_at(room: rooms.Room) -> OpenTable:
        people, playing = attending[room.pk], room.match is not None and room.match.ended_at is None
        if room.match_id:
            staying = {one.player_id: one for one in people}
            at = {seat: staying.get(holders.get((room.match_id, seat)) or 0) for seat in SEATS}
        else:
            at = {seat: next((one for one in people if one.seat == seat), None) for seat in SEATS}
        faces = [face_of(one) if one else None for one in at.values()]
        waiting = sum(one.waiting_since is not None and one.player_id in present for one in people)
        mine = any(
            one.player_id == me.player_id and (room.locked or one.waiting_since or one in at.values())
            for one in people
        )
        return OpenTable(
            room.code, playing, room.locked, (tuple(faces[::2]), tuple(faces[1::2])), waiting, mine
        )

    here = (
        Face(one.shown, one.player.face)
        for one in known.values()
        if one.player and (one.player_id in present or _is_looking(one, now))
    )
    return Tonight(tuple(here), tuple(map(table_at, warm)))


def _used_lately(club_id: int) -> QuerySet[rooms.Room]:
    return rooms_of(club_id).filter(active_at__gt=Ago(LATELY))


def _members_inside(club_id: int) -> QuerySet[rooms.Member]:
    return rooms.Member.objects.filter(room__in=_used_lately(club_id), status=rooms.Member.Status.INSIDE)


@Select
def _tables(club_id: int) -> QuerySet[rooms.Room]:
    return _used_lately(club_id).select_related("match").order_by("pk")


@Select
def _inside(club_id: int) -> QuerySet[Any]:
    """Each has `until`, when their last connection ends or ended."""
    return _members_inside(club_id).select_related("player").annotate(until=Max("connections__expires_at"))


@Select
def _about(club_id: int) -> QuerySet[Member]:
    """Those who are looking at the club, or have been at one of its tables."""
    about = Q(seen_at__gt=Ago(LOOKING)) | Q(player__in=_members_inside(club_id).values("player"))
    return (
        Member.objects.with_browsers().filter(about, club=club_id).select_related("player").order_by("folded")
    )


def _is_looking(member: Member, now: datetime) -> bool:
    return member.seen_at is not None and member.seen_at > now - LOOKING


def _not_left_behind(seen: dict[int, datetime], now: datetime) -> list[int]:
    """Someone who has gone on to a newer table, as for an evening's next round, is not coming back."""
    latest = max(seen, key=seen.__getitem__)
    return [room for room, until in seen.items() if until > (now if room < latest else now - _STILL_WARM)]
