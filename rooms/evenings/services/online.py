"""An online round's tables, which are ordinary tables of the club, and getting people to them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.record import UnknownRulesError
from rooms import models as rooms
from rooms.clubs.models import Club, Member
from rooms.clubs.services.tables import rooms_of
from rooms.common.refusals import RefusedError
from rooms.evenings import limits
from rooms.evenings.models import Night, Table, Turn
from rooms.realtime.channel_layer import announce_change
from rooms.services import membership
from rooms.services.access import hold
from rooms.terms.setup import read_setup


def open_tables(me: Member, turns: list[Turn]) -> None:
    """Call with the club locked. Whoever sits out is in a table's queue, and watches meanwhile."""
    club, by_table = me.club, defaultdict[Table, list[Turn]](list)
    for turn in turns:
        assert turn.table is not None
        by_table[turn.table].append(turn)
    for table, its_turns in by_table.items():
        host = max(its_turns, key=lambda turn: turn.seat is not None and turn.member == me).member
        table.room = membership.create_room(
            read_setup(club.setup), host_id=host.player_id, sponsored=True, sponsor_code=club.code
        )
        table.save()
        club.tables.create(room=table.room)
        rooms.Member.objects.bulk_create(
            rooms.Member(
                room=table.room,
                player_id=turn.member.player_id or 0,
                seat=turn.seat,
                waiting_since=timezone.now() if turn.seat is None else None,
            )
            for turn in its_turns
        )


def fetch_from_other_tables(club: Club, turns: list[Turn]) -> None:
    """Pages that are open at another table go to the new one. Call outside the club's transaction."""
    new_rooms = {turn.member.player_id: turn.table.room_id for turn in turns if turn.table}
    elsewhere = rooms.Member.objects.filter(
        room__in=rooms_of(club.pk).exclude(pk__in=new_rooms.values()),
        player__in=new_rooms,
        connections__expires_at__gt=timezone.now() - limits.OPENS_BEFORE,
    )
    players_in = defaultdict(set)
    for room_id, player_id in elsewhere.values_list("room", "player"):
        players_in[room_id].add(player_id)
    for room_id, players in players_in.items():
        with suppress(RefusedError, UnknownRulesError), hold(room_id, 0, from_outside=True) as held:
            for player_id in players:
                held.update_member(player_id, sent_to_id=new_rooms[player_id], waiting_since=None)
        announce_change(room_id)


def take_to_table(me: Member) -> str | None:
    """The address of the table that awaits a member who has not been there yet. It is given only once."""
    tonight = Night.objects.filter(starts_at__gt=timezone.now() - limits.LASTS, place="")
    latest = turns_at(tonight, [me.pk]).last()
    if latest is None or latest.taken:
        return None
    Turn.objects.filter(pk=latest.pk).update(taken=True)
    return address_of(latest, connections=None) or None


def night_at(room: rooms.Room) -> Night | None:
    """The one that this room is a table of, until it is over."""
    tonight = Night.objects.filter(tables__room=room, starts_at__gt=timezone.now() - limits.LASTS)
    return tonight.select_related("evening__club").first()


def turns_at(nights: Iterable[Night], member_ids: Iterable[int]) -> QuerySet[Turn]:
    """The latest last."""
    turns = Turn.objects.filter(night__in=nights, member__in=member_ids)
    return turns.select_related("member", "table__room").order_by("pk")


def address_of(turn: Turn, **conditions: object) -> str:
    """Of its room, while its member has a place there and its four have not moved on. Otherwise empty."""
    if not (turn.table and (room := turn.table.room)):
        return ""
    four = turn.table.turns.exclude(seat=None).values("member")
    if Turn.objects.filter(night=turn.night_id, round__gt=turn.round, member__in=four).exists():
        return ""
    place = room.members.filter(player=turn.member.player_id, status=rooms.Member.Status.INSIDE, **conditions)
    return room.get_absolute_url() if place.exists() else ""
