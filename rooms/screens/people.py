"""The list of who is in the room, and the room's running tally."""

from collections import Counter

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import FORMER_PLAYER
from games.state.table import Person
from games.table.cast import name_of, pair_name
from games.table.region import Region, Regions
from rooms.services import membership
from rooms.state.room_view import Partnership, RoomView


class Listed(Struct, frozen=True):
    person: Person
    seated: bool
    present: bool
    host: bool
    is_viewer: bool
    muted: bool
    waiting: bool

    @property
    def name(self) -> str:
        return name_of(self.person)


class People(Region, frozen=True):
    template = "rooms/_people.html"

    listed: tuple[Listed, ...]
    viewer_is_host: bool
    locked: bool
    may_remove_players: bool


class Tally(Region, frozen=True):
    """Matches won: by pair while the same two pairs of people have played them all, or else by person."""

    template = "rooms/_tally.html"

    partnerships: tuple[Partnership, ...]

    @property
    def rows(self) -> list[tuple[str, int]]:
        if [len(one.people) for one in self.partnerships] == [2, 2]:
            return [(partnership_name(one.people), one.wins) for one in self.partnerships]
        wins = Counter[Person | None]()
        for one in self.partnerships:
            wins.update(dict.fromkeys(one.people or [None], one.wins))
        return [
            (name_of(person) if person else partnership_name(()), won)
            for person, won in wins.most_common()
            if person is None or person.id != FORMER_PLAYER
        ]


def listed(snapshot: RoomView, person_id: int, viewer_id: int | None) -> Listed:
    one, viewer = snapshot.attendees[person_id], snapshot.attendees.get(viewer_id or 0)
    return Listed(
        person=one.person,
        seated=snapshot.seat_of(person_id) is not None,
        present=one.present or one is viewer,
        host=snapshot.host_id == person_id,
        is_viewer=one is viewer,
        muted=viewer is not None and person_id in viewer.muted,
        waiting=one.waiting_since is not None and one.seat is None,
    )


def regions(snapshot: RoomView, viewer_id: int) -> Regions:
    if snapshot.solo:
        return {}
    everyone, is_host = everyone_here(snapshot, viewer_id), snapshot.host_id == viewer_id
    return {"people": People(everyone, is_host, snapshot.locked, membership.may_remove_players(snapshot))}


def everyone_here(snapshot: RoomView, viewer_id: int) -> tuple[Listed, ...]:
    """A person who is here in two browsers is listed once."""
    everyone = (
        listed(snapshot, one.person.id, viewer_id)
        for one in snapshot.attendees.values()
        if one.inside and one.moved_to is None and (one.inherits is None or one.seat is not None)
    )
    return tuple(one for one in everyone if one.seated or one.present)


def partnership_name(people: tuple[Person, ...]) -> str:
    if len(people) == 2:
        return pair_name(*people)
    return _("%(name)s and a computer") % {"name": name_of(people[0])} if people else _("The computers")
