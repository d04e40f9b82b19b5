"""What somebody who opens a room's link sees before they tap to come in."""

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.text import isolated
from games.table.cast import name_of
from rooms.screens import booked
from rooms.screens.lobby import RulesCard, Seating, seating
from rooms.screens.offers import chairs_of
from rooms.services import claims, membership, places, queue
from rooms.state.room_view import RoomView


class JoinPage(Struct, frozen=True):
    host_name: str
    seating: Seating
    rules: RulesCard
    playing: bool
    has_free_seat: bool
    #: Why nobody can come in, if that is so.
    barred: str
    claimable: list[tuple[int, str]]
    may_watch: bool
    queued: int
    sponsor: str
    is_booked: bool
    #: The rest is for a booked room. This is None once there is nothing more to play there.
    reserved: booked.Places | None
    has_place: bool

    @property
    def title(self) -> str:
        if self.is_booked:
            return self.sponsor or _("A booked table")
        if self.host_name:
            return _("%(name)s invites you to play Mus") % {"name": self.host_name}
        return _("You are invited to play Mus")


def join_page(snapshot: RoomView, player_id: int | None) -> JoinPage:
    host, refusal = (
        snapshot.attendees.get(snapshot.host_id or 0),
        membership.why_not_enter(snapshot, player_id),
    )
    chairs = chairs_of(snapshot)
    has_place = snapshot.booked and places.is_expected(snapshot, player_id)
    claimable = [] if has_place else claims.claimable_seats(snapshot, None)
    return JoinPage(
        host_name=isolated(host.person.name) if host else "",
        seating=seating(snapshot, None),
        rules=RulesCard(snapshot.setup),
        playing=snapshot.playing,
        has_free_seat=membership.free_seat(snapshot) is not None,
        barred=refusal.message if refusal else "",
        claimable=[(seat, name_of(chairs[seat])) for seat in claimable],
        may_watch=snapshot.setup.policy.watchers,
        queued=len(queue.waiting(snapshot)),
        sponsor=snapshot.sponsor.name if snapshot.sponsor else "",
        is_booked=snapshot.booked,
        reserved=booked.places_for(snapshot),
        has_place=has_place,
    )
