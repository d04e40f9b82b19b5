"""Opening, entering, leaving and closing rooms."""

from contextlib import suppress
from datetime import timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games import services as games
from games import store
from games.engine.record import UnknownRulesError
from games.engine.seats import SEATS
from games.state.purpose import POLICIES
from games.state.table import Exit, Setup, Table
from games.store import person_of
from rooms import limits, refusals
from rooms.common.refusals import RefusedError
from rooms.models import Member, Room, RoomQuerySet
from rooms.services import due_actions, identity, matches, places, queue, seats, short_handed
from rooms.services.access import Held, hold
from rooms.state import queries
from rooms.state.room_view import RoomView
from rooms.state.snapshot import is_readable

_LONG_GONE = timedelta(hours=1)
_DUPLICATE = [purpose.value for purpose, policy in POLICIES.items() if policy.duplicate]


@transaction.atomic
def open_room(host: Player, setup: Setup, *, solo: bool = False, sponsored: bool = False) -> Room:
    room = create_room(setup, host=host, solo=solo, sponsored=sponsored)
    Member.objects.create(room=room, player=host, seat=SEATS[0])
    return room


def create_room(setup: Setup, **fields: object) -> Room:
    while True:
        # The random code may be in use.
        with suppress(IntegrityError), transaction.atomic():
            return Room.objects.create(setup=msgspec.to_builtins(setup), **fields)


@transaction.atomic
def play_computer(player: Player, setup: Setup) -> Room:
    """Start a match at the player's own table, in place of any that is unfinished there."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    room = _table_to_deal_at(player, lesson=setup.lesson) or open_room(player, setup, solo=True)
    with hold(room.pk, player.pk) as held:
        table = held.snapshot.table
        # A double tap on the button must not deal twice, nor count as giving up.
        as_asked = table and table.setup == setup and games.has_chosen_partners(table)
        if not (table and as_asked and _untouched(table) and not table.ended):
            held.update_room(setup=msgspec.to_builtins(setup))
            matches.deal(held, setup, [held.me.person, None, None, None])
    return room


def match_at_stake(player: Player) -> Room | None:
    """The table whose unfinished match `play_computer` would give up as a loss."""
    room = _table_to_deal_at(player, lesson=False)
    table = store.load(room.match_id) if room and room.match_id else None
    return room if table and not table.ended and not _untouched(table) else None


def own_tables(player_id: int, *, lesson: bool) -> RoomQuerySet:
    """The latest first. There are several only after a merge, or beside one that cannot be read.

    The guided game has a table to itself, so that it never costs an unfinished match. So has each
    duplicate game, and those are never among these.
    """
    rooms = Room.objects.open().filter(solo=True, members__player=player_id, match__lesson=lesson)
    # By id, since a negated look into JSON would also drop the rooms that are older than purposes.
    return rooms.exclude(pk__in=rooms.filter(setup__purpose__in=_DUPLICATE)).order_by("-active_at")


def own_table(player: Player, *, lesson: bool) -> Room | None:
    """The one with an unfinished match, if there is one."""
    rooms = _readable_tables(player, lesson=lesson)
    return rooms.filter(match__ended_at=None).first() or rooms.first()


def free_seat(snapshot: RoomView, *, against: bool = False) -> int | None:
    """Where a newcomer would sit. Those who wait come first. `against` concerns only the second person."""
    if (lone := short_handed.lone_seat(snapshot)) is not None:
        return short_handed.seat_beside(lone, together=not against)
    if queue.waiting(snapshot):
        return None
    return min(seats.free_seats(snapshot), key=queue.FILLING_ORDER.index, default=None)


def why_not_enter(snapshot: RoomView, player_id: int | None = None) -> RefusedError | None:
    if snapshot.solo:
        return RefusedError(refusals.PRIVATE)
    if snapshot.booked and places.is_expected(snapshot, player_id):
        return None
    if snapshot.booked and not (snapshot.booking and snapshot.booking.watchers):
        return RefusedError(refusals.NO_WATCHERS if snapshot.booking else refusals.BOOKING_OVER)
    if snapshot.locked and snapshot.attendees:
        return RefusedError(refusals.LOCKED)
    if not snapshot.setup.policy.watchers and (snapshot.playing or free_seat(snapshot) is None):
        return RefusedError(refusals.NO_WATCHERS)
    # Watchers who have gone do not use up the space, or an old room would fill with them.
    here = [
        one for one in snapshot.attendees.values() if one.inside and (one.present or one.seat is not None)
    ]
    return RefusedError(refusals.FULL) if len(here) >= limits.MEMBERS else None


def join(
    room_id: int, player: Player, *, watch: bool = False, wait: bool = False, against: bool = False
) -> None:
    """With `wait`, a player who finds no seat joins the queue for one."""
    with hold(room_id, player.pk, from_outside=True) as held:
        snapshot, table = held.snapshot, held.snapshot.table
        if snapshot.booked:
            _join_booked(held)
            return
        if player.pk in snapshot.attendees:
            return
        if refusal := why_not_enter(snapshot):
            raise refusal
        if watch:
            held.require_watchers()
        admit(held, Member.Status.INSIDE)
        # An ended match keeps its players, so one who left after it has their seat still, if it is free.
        own = table.seat_of(player.pk) if table else None
        # The second person's own choice of side comes before that.
        keeps_own = own in seats.free_seats(snapshot) and short_handed.lone_seat(snapshot) is None
        seat = own if keeps_own else free_seat(snapshot, against=against)
        held.update_member(player.pk, stood_up=True)
        if watch:
            return
        if seat is None:
            if not wait:
                raise RefusedError(refusals.SEAT_TAKEN)
            held.update_member(player.pk, waiting_since=timezone.now())
            return
        players_are_there = any(one.present and one.seat is not None for one in snapshot.attendees.values())
        if table and table.ended and own is None and not players_are_there:
            # As when the link is opened next week: nobody is there to ask for a rematch.
            matches.back_to_lobby(held, table)
        seats.give_seat(held.afresh(), person_of(player), seat)


def admit(held: Held, status: Member.Status) -> None:
    if held.snapshot.sponsor and held.player_id in held.snapshot.sponsor.barred:
        raise RefusedError(refusals.BARRED)
    for player_id, member_id, earlier in queries.memberships(held.room.pk):
        if player_id == held.player_id:
            if earlier != Member.Status.OUTSIDE:
                raise RefusedError(refusals.REMOVED)
            Member.objects.filter(pk=member_id).delete()
    Member.objects.create(room=held.room, player_id=held.player_id, status=status)
    if not (held.snapshot.attendees or held.snapshot.booked):
        held.update_room(host_id=held.player_id, locked=False)


def leave(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id, from_outside=True) as held:
        if player_id not in held.snapshot.attendees:
            return
        Member.objects.filter(room=held.room, player_id=player_id).delete()
        _give_up_place(held, player_id, Exit.LEFT)
        if held.room.solo:
            close(held.room)


def may_remove_players(snapshot: RoomView) -> bool:
    return snapshot.setup.policy.removing or not snapshot.playing


def remove(room_id: int, player_id: int, unwanted: int) -> None:
    with hold(room_id, player_id) as held:
        held.require_host()
        seated = held.other(unwanted).seat is not None
        if seated and not may_remove_players(held.snapshot):
            raise RefusedError(refusals.NO_REMOVING)
        # Their earlier browsers go too, since the list does not show those.
        earlier = [key for key, one in held.snapshot.attendees.items() if one.moved_to == unwanted]
        members = held.room.members.filter(player_id__in=[unwanted, *earlier]).exclude(player_id=player_id)
        if max(held.snapshot.attendance[key] for key in (unwanted, *earlier)) + _LONG_GONE < timezone.now():
            # The host is only clearing last time's seats, and the friend may well come later.
            members.delete()
        else:
            members.update(status=Member.Status.REMOVED, seat=None, claim=None)
            members.update(**dict.fromkeys(identity.BECOMING))
        _give_up_place(held, unwanted, Exit.REMOVED)


def expel(room_id: int, player_id: int) -> None:
    """At the word of the room's sponsor, which bars them from coming back."""
    with hold(room_id, player_id, from_outside=True) as held:
        if player_id in held.snapshot.attendees:
            Member.objects.filter(room=held.room, player_id=player_id).delete()
            _give_up_place(held, player_id, Exit.REMOVED)


@transaction.atomic
def close(room: Room, *, called_off: bool = False) -> None:
    """For good. The matches stay, since they are their players' history; the rest goes.

    An unfinished match counts as left, unless it is `called_off` over its players' heads.
    """
    room = Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    if room.match_id:
        # A match that this version cannot read stays as it is, and must not keep its room from closing.
        with suppress(UnknownRulesError):
            (games.call_off if called_off else games.close)(room.match_id)
    room.members.all().delete()
    room.messages.all().delete()
    room.aliases.all().delete()
    Room.objects.filter(pk=room.pk).update(closed=True, match=None, host=None)


def _table_to_deal_at(player: Player, *, lesson: bool) -> Room | None:
    rooms = _readable_tables(player, lesson=lesson)
    return rooms.exclude(match__ended_at=None).first() or rooms.first()


def _readable_tables(player: Player, *, lesson: bool) -> RoomQuerySet:
    """One that a newer version made waits for that version, and the player gets another meanwhile."""
    rooms = own_tables(player.pk, lesson=lesson)
    return rooms.filter(pk__in=[room.pk for room in rooms if is_readable(room)])


def _join_booked(held: Held) -> None:
    """The booking says where they go, whatever they asked for."""
    if held.player_id not in held.snapshot.attendees:
        if refusal := why_not_enter(held.snapshot, held.player_id):
            raise refusal
        admit(held, Member.Status.INSIDE)
        held = held.with_members_afresh()
    due_actions.settle(held)


def _untouched(table: Table) -> bool:
    return table.hand_number == 1 and all(author.player is None for author in table.authors)


def _give_up_place(held: Held, player_id: int, why: Exit) -> None:
    if held.room.host_id == player_id:
        others = [one for one in held.afresh().snapshot.attendees.values() if one.inside]
        heir = min(others, key=lambda one: (not one.present, one.seat is None), default=None)
        held.update_room(host_id=heir.person.id if heir else None)
    seats.vacate(held, player_id, why)
