"""Ways to a seat for someone without one, and what the others are asked about it."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine.seats import SEATS, pair_of, partner_of
from games.state.table import Chair, Person
from games.table.cast import name_of
from games.table.region import EMPTY, Region
from rooms.screens import turns
from rooms.services import claims, queue, seats
from rooms.state.room_view import RoomView


class Request(Struct, frozen=True):
    claimant: Person
    holder: Chair
    at_once: bool

    @property
    def claimant_name(self) -> str:
        return name_of(self.claimant)

    @property
    def holder_name(self) -> str:
        return name_of(self.holder)


class Requests(Region, frozen=True):
    template = "rooms/_requests.html"

    requests: tuple[Request, ...]


class ClaimNews(Region, frozen=True):
    template = "rooms/_claim_news.html"

    #: A `Member.Answer`, or "unanswerable".
    news: str


class Watching(Region, frozen=True):
    template = "rooms/_watching.html"

    chairs: tuple[Chair, ...]
    claimable: tuple[int, ...]
    claiming: bool
    inheriting: bool
    #: "lobby", "playing" or "ended".
    stage: str = "playing"
    #: This browser's place in the room has passed to another.
    moved: bool = False
    #: Only during play. The lobby and the result show it to everyone.
    queue: turns.Queue | None = None
    #: Others have waited longer for the free seats.
    behind: bool = False

    @property
    def computers(self) -> list[tuple[int, str]]:
        return [
            (seat, name_of(chair))
            for seat, chair in enumerate(self.chairs)
            if not (chair.person or chair.heir)
        ]

    @property
    def free_seats(self) -> list[tuple[int, str]]:
        """With the words on each one's button. The lobby has its own."""
        if self.behind:
            return []
        if self.stage == "playing":
            return [(seat, _("Play for %(name)s") % {"name": name}) for seat, name in self.computers]
        by_words = {self._sit_with(seat): seat for seat, _name in reversed(self.computers)}
        return sorted((seat, words) for words, seat in by_words.items()) if self.stage == "ended" else []

    @property
    def holders(self) -> list[tuple[int, str]]:
        return [(seat, name_of(self.chairs[seat])) for seat in self.claimable if not self.claiming]

    def _sit_with(self, seat: int) -> str:
        partner = self.chairs[partner_of(seat)].person
        return _("Sit with %(name)s") % {"name": name_of(partner)} if partner else _("Take a seat")


def chairs_of(snapshot: RoomView) -> tuple[Chair, ...]:
    """Those of the match in play, or else of the next one."""
    if snapshot.table and snapshot.playing:
        return snapshot.table.chairs
    return tuple(Chair(0, one.person if (one := snapshot.at(seat)) else None) for seat in SEATS)


def watching(snapshot: RoomView, viewer_id: int) -> Watching | None:
    me = snapshot.attendees[viewer_id]
    if me.seat is not None:
        return None
    claimable = tuple(claims.claimable_seats(snapshot, viewer_id))
    here = {one.seat for one in queue.seated(snapshot) if one.present}
    # Whoever has joined the queue is hardly one of those whom they can see playing.
    offered = tuple(seat for seat in claimable if not (me.waiting_since and seat in here))
    return Watching(
        chairs_of(snapshot),
        offered,
        claiming=me.claim in claimable,
        inheriting=snapshot.is_promised_a_seat(viewer_id),
        stage="playing" if snapshot.playing else "ended" if snapshot.table else "lobby",
        moved=me.moved_to is not None,
        queue=turns.queue_for(snapshot, viewer_id, "table") if snapshot.playing else None,
        behind=seats.left_to_the_queue(snapshot, viewer_id),
    )


def banner(snapshot: RoomView, viewer_id: int) -> Region:
    """A question for the viewer comes before news of their own claim."""
    me = snapshot.attendees[viewer_id]
    if me.sent_to:
        return turns.SecondTable(me.sent_to)
    if me.seat is not None and (requests := _requests_for(snapshot, me.seat)):
        return Requests(requests)
    if me.claim is not None and not claims.can_be_answered(snapshot, me.claim):
        return ClaimNews("unanswerable")
    return ClaimNews(me.claim_answer) if me.claim_answer else EMPTY


def _requests_for(snapshot: RoomView, seat: int) -> tuple[Request, ...]:
    chairs = chairs_of(snapshot)
    return tuple(
        Request(one.person, chairs[one.claim], pair_of(one.claim) == pair_of(seat) or not snapshot.playing)
        for player_id, one in snapshot.attendees.items()
        if one.claim is not None
        and one.present
        and one.claim in claims.claimable_seats(snapshot, player_id)
        and claims.may_approve(snapshot, seat, one.claim)
    )
