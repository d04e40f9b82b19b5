"""A club's tables, which are ordinary rooms."""

from contextlib import suppress

from django.db.models import Count, Q
from django.dispatch import Signal

from accounts.models import Player
from games.engine.record import UnknownRulesError
from rooms.clubs import refusals
from rooms.clubs.models import Club, Table
from rooms.clubs.services.access import hold
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.models import Room, RoomQuerySet
from rooms.realtime.channel_layer import announce_change
from rooms.services import claims, identity, membership, turns
from rooms.state.snapshot import snapshot_of
from rooms.terms.setup import read_setup

#: Sent with the `room` and the member that it was opened `by`, with the club locked.
table_opened = Signal()


def rooms_of(club_id: int) -> RoomQuerySet:
    return Room.objects.open().filter(pk__in=Table.objects.filter(club=club_id).values("room"))


def open_table(club_id: int, player: Player) -> Room:
    """Someone who is still alone at a table that they opened, on the same terms, gets that one again."""
    with hold(club_id, player.pk) as me:
        club = me.club
        unused = rooms_of(club.pk).filter(host=player, match=None, locked=False, setup=club.setup)
        unused = unused.filter(sponsor_code=club.code)
        room = unused.annotate(people=Count("members")).filter(people=1).first()
        if room is None:
            room = membership.open_room(player, read_setup(club.setup), sponsored=True)
            room.sponsor_code = club.code
            room.save(update_fields=["sponsor_code"])
            club.tables.create(room=room)
        table_opened.send(Club, room=room, by=me)
        return room


def go_to(club: Club, player: Player, code: str, *, watch: bool) -> Room:
    room = first_or_refuse(rooms_of(club.pk).filter(code=code), refusals.TABLE_GONE)
    inside = snapshot_of(room).attendees.get(player.pk)
    if inside is None:
        membership.join(room.pk, player, watch=watch, wait=True)
    elif inside.inside and not (watch or room.locked):
        turns.wait_for_a_seat(room.pk, player.pk, True)
    announce_change(room.pk)
    return room


def tell_tables(club: Club) -> None:
    """After a change to what they say of the club, or to whether their next match counts."""
    for room_id in rooms_of(club.pk).values_list("pk", flat=True):
        announce_change(room_id)


def move_places(club: Club, old_id: int, new_id: int) -> None:
    """A name takes its seat and its place in the queue along. Call outside the club's transaction."""
    for room in _visited_by(club, old_id):
        # A host may have removed the new browser, and a newer version may have made the room.
        with suppress(RefusedError, UnknownRulesError):
            claims.follow_sponsor(room.pk, old_id, new_id)


def forget_earlier_owner(club: Club, player_id: int) -> None:
    """A phone that gets a name may have been someone else's. Call outside the club's transaction."""
    for room_id in rooms_of(club.pk).filter(aliases__player=player_id).values_list("pk", flat=True):
        with suppress(RefusedError, UnknownRulesError):
            identity.forget_later_browser(room_id, player_id)


def _visited_by(club: Club, player_id: int) -> RoomQuerySet:
    return rooms_of(club.pk).filter(Q(members__player=player_id) | Q(aliases__player=player_id)).distinct()


def expel(club: Club, player_id: int) -> None:
    """Call outside the club's transaction, to keep the order of locks."""
    for room in _visited_by(club, player_id):
        with suppress(RefusedError):
            known = snapshot_of(room)
            for barred in known.attendees.keys() & (known.sponsor.barred if known.sponsor else ()):
                membership.expel(room.pk, barred)
            announce_change(room.pk)
