"""Ways to a seat for someone without one, and what the others are asked about it."""

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.text import folded
from games.engine.seats import SEATS, pair_of, partner_of
from games.state.table import Chair, Person
from games.table.cast import name_of
from games.table.region import EMPTY, Region
from rooms.screens import turns
from rooms.services import claims, queue, seats
from rooms.state.room_view import Attendee, RoomView
from rooms.state.sponsors import NameRequest


class Request(Struct, frozen=True):
    claimant: Person
    #: A person, if they have no seat.
    holder: Chair | Person
    at_once: bool

    @property
    def for_a_seat(self) -> bool:
        return isinstance(self.holder, Chair)

    @property
    def claimant_name(self) -> str:
        return name_of(self.claimant)

    @property
    def holder_name(self) -> str:
        return name_of(self.holder)


class Requests(Region, frozen=True):
    template = "rooms/_requests.html"

    requests: tuple[Request, ...]


class NameQuestion(Region, frozen=True):
    template = "rooms/_name_question.html"

    request: NameRequest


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
    #: Those without a seat who the viewer may be.
    others: tuple[Person, ...] = ()
    #: The viewer's own seat is in the match in play, under their old browser.
    seat_is_kept: bool = False

    @property
    def unseated(self) -> list[tuple[int, str]]:
        return [(person.id, name_of(person)) for person in self.others if not self.claiming]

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
        if self.behind or self.seat_is_kept:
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
    if me.inherits:
        offered = tuple(seat for seat in claimable if seat == snapshot.seat_of(me.inherits))
    return Watching(
        chairs_of(snapshot),
        offered,
        claiming=me.claim in claimable or me.claimed is not None,
        inheriting=snapshot.is_promised_a_seat(viewer_id),
        stage="playing" if snapshot.playing else "ended" if snapshot.table else "lobby",
        moved=me.moved_to is not None,
        queue=turns.queue_for(snapshot, viewer_id, "table") if snapshot.playing else None,
        behind=seats.left_to_the_queue(snapshot, viewer_id),
        others=() if me.inherits else _may_be(snapshot, me),
        seat_is_kept=me.inherits is not None,
    )


def _may_be(snapshot: RoomView, me: Attendee) -> tuple[Person, ...]:
    """Only namesakes and those missing from the queue, or every watcher would be offered all the others."""
    name, missing = folded(me.person.name), [one for one in queue.waiting(snapshot) if not one.present]
    return tuple(
        one.person
        for one in claims.claimable_people(snapshot, me.person.id)
        if one in missing or (name and folded(one.person.name) == name)
    )


def banner(snapshot: RoomView, viewer_id: int) -> Region:
    """A question for the viewer comes before news of their own claim."""
    me = snapshot.attendees[viewer_id]
    if me.sent_to:
        return turns.SecondTable(me.sent_to)
    for request in snapshot.sponsor.requests if snapshot.sponsor else ():
        if viewer_id in request.approvers and not request.refused and snapshot.is_present(request.player_id):
            return NameQuestion(request)
    for_seats = () if me.seat is None else _requests_for(snapshot, me.seat)
    if requests := (*for_seats, *_requests_for_people(snapshot, me)):
        return Requests(requests)
    if me.asking and not me.inherits and not claims.has_an_approver(snapshot, me):
        return ClaimNews("unanswerable")
    return ClaimNews(me.claim_answer) if me.claim_answer else EMPTY


def _requests_for_people(snapshot: RoomView, me: Attendee) -> tuple[Request, ...]:
    return tuple(
        Request(one.person, snapshot.person(one.claimed), at_once=True)
        for one in snapshot.attendees.values()
        if one.claimed and one.present and claims.may_confirm(snapshot, me, one)
    )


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
