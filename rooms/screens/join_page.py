"""What somebody who opens a room's link sees before they tap to come in."""

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.text import folded, isolated
from games.table.cast import name_of
from rooms import limits, refusals
from rooms.common.refusals import RefusedError
from rooms.screens import booked
from rooms.screens.lobby import RulesCard, Seating, seating
from rooms.screens.offers import chairs_of
from rooms.services import claims, membership, places, queue, short_handed
from rooms.state.room_view import Attendee, RoomView
from rooms.state.sponsors import SponsorName


class Returner(Struct, frozen=True):
    """Someone in the room, for an "I am" button."""

    name: str
    #: The button's field and value, and where it posts if that is the club.
    field: str
    value: int
    action: str = ""


class ClubOffer(Struct, frozen=True):
    action: str
    names: tuple[SponsorName, ...]
    may_join: bool

    def named(self, typed: str) -> SponsorName | None:
        return next((one for one in self.names if folded(one.name) == folded(typed)), None)


class JoinPage(Struct, frozen=True):
    host_name: str
    seating: Seating
    rules: RulesCard
    playing: bool
    has_free_seat: bool
    #: The name of the only person at the table, whom the visitor may join or play against.
    lone_player: str
    #: Why nobody can come in, if that is so.
    barred: str
    claimable: list[Returner]
    may_watch: bool
    queued: int
    sponsor: str
    is_booked: bool
    #: The rest is for a booked room. This is None once there is nothing more to play there.
    reserved: booked.Places | None
    has_place: bool
    club: ClubOffer | None

    @property
    def title(self) -> str:
        if self.is_booked:
            return self.sponsor or _("A booked table")
        if self.host_name:
            return _("%(name)s invites you to play Mus") % {"name": self.host_name}
        return _("You are invited to play Mus")


def join_page(snapshot: RoomView, player_id: int | None, *, put_out: bool = False) -> JoinPage:
    host, refusal = (
        snapshot.attendees.get(snapshot.host_id or 0),
        membership.why_not_enter(snapshot, player_id),
    )
    if put_out and refusal and refusal.reason is refusals.NO_WATCHERS:
        refusal = RefusedError(refusals.PLACE_PASSED)
    club = club_offer(snapshot, player_id)
    has_place = snapshot.booked and places.is_expected(snapshot, player_id)
    return JoinPage(
        host_name=isolated(host.person.name) if host else "",
        seating=seating(snapshot, None),
        rules=RulesCard(snapshot.setup),
        playing=snapshot.playing,
        has_free_seat=membership.free_seat(snapshot) is not None,
        lone_player=_lone_player(snapshot),
        barred=refusal.message if refusal else "",
        claimable=[] if has_place else _returners(snapshot, club),
        may_watch=snapshot.setup.policy.watchers,
        queued=len(queue.waiting(snapshot)),
        sponsor=snapshot.sponsor.name if snapshot.sponsor else "",
        is_booked=snapshot.booked,
        reserved=booked.places_for(snapshot),
        has_place=has_place,
        club=club,
    )


def club_offer(snapshot: RoomView, player_id: int | None) -> ClubOffer | None:
    sponsor = snapshot.sponsor
    if sponsor is None or not sponsor.way_in or sponsor.knows(player_id):
        return None
    inside = player_id in snapshot.attendees and snapshot.attendees[player_id].inside
    return ClubOffer(sponsor.way_in, sponsor.names, may_join=inside or not snapshot.locked)


def _lone_player(snapshot: RoomView) -> str:
    seat = short_handed.lone_seat(snapshot)
    return name_of(one.person) if seat is not None and (one := snapshot.at(seat)) else ""


def _returners(snapshot: RoomView, club: ClubOffer | None) -> list[Returner]:
    """A member's button asks the club as well as the room."""
    members = snapshot.sponsor.members if snapshot.sponsor else {}

    def returner(name: str, player_id: int, field: str, value: int) -> Returner:
        if club and player_id in members:
            return Returner(name, "member", members[player_id], club.action)
        return Returner(name, field, value)

    chairs = chairs_of(snapshot)
    seated = [
        returner(name_of(person), person.id, "claim", seat)
        for seat in claims.claimable_seats(snapshot, None)
        if (person := chairs[seat].person)
    ]
    others = [one.person for one in _last_seen(snapshot, claims.claimable_people(snapshot, None))]
    return seated + [returner(name_of(one), one.id, "claim_person", one.id) for one in others]


def _last_seen(snapshot: RoomView, people: list[Attendee]) -> list[Attendee]:
    """As many as a room holds, since an old one has had any number of watchers. They keep their order."""
    latest = sorted(people, key=lambda one: snapshot.attendance[one.person.id])[-limits.MEMBERS :]
    return [one for one in people if one in latest]
