"""The queue for a seat, and the ways to take turns."""

from django.urls import reverse

from games.engine.cards import Cards
from games.engine.partners import got_a_rey
from games.state.table import Person
from games.table.cast import name_of
from games.table.region import EMPTY, Region
from rooms.services import queue, turns
from rooms.state.room_view import RoomView


class Queue(Region, frozen=True):
    template = "rooms/_queue.html"

    #: Tells apart the ids of its buttons, since a page may show it twice.
    where: str
    #: With whether each is here.
    people: tuple[tuple[Person, bool], ...]
    #: The viewer's, from 1.
    place: int | None
    may_wait: bool
    may_split: bool

    @property
    def rows(self) -> list[tuple[str, bool]]:
        return [(name_of(person), present) for person, present in self.people]


class Draw(Region, frozen=True):
    template = "rooms/_draw.html"

    dealt: tuple[tuple[Person, Cards], ...]
    may_draw: bool

    @property
    def rows(self) -> list[tuple[str, Cards, bool]]:
        return [(name_of(person), cards, got_a_rey(cards)) for person, cards in self.dealt]


class SecondTable(Region, frozen=True):
    template = "rooms/_second_table.html"

    code: str

    @property
    def address(self) -> str:
        return reverse("room", args=[self.code])


def queue_for(snapshot: RoomView, viewer_id: int, where: str) -> Queue | None:
    if snapshot.booked:
        return None
    me, waiting = snapshot.attendees[viewer_id], queue.waiting(snapshot)
    has_a_place = me.seat is not None or me.moved_to is not None or snapshot.is_promised_a_seat(viewer_id)
    all_taken = bool(waiting) or len(queue.seated(snapshot)) == 4
    may_wait = not has_a_place and me not in waiting and all_taken
    if not (waiting or may_wait):
        return None
    return Queue(
        where,
        tuple((one.person, one.present or one is me) for one in waiting),
        waiting.index(me) + 1 if me in waiting else None,
        may_wait,
        turns.may_split(snapshot, viewer_id),
    )


def draw(snapshot: RoomView, viewer_id: int) -> Region:
    seated = queue.seated(snapshot)
    drew = [one for one in seated if one.drew]
    # The cards say who is with whom only until somebody changes places.
    sides = {got_a_rey(one.drew) == (one.seat in (0, 2)) for one in drew}
    stands = len(drew) == len(seated) and len(sides) == 1
    dealt = sorted(((one.person, one.drew) for one in drew if stands), key=lambda row: row[0].id)
    may_draw = snapshot.host_id == viewer_id and len(seated) > 2
    return Draw(tuple(dealt), may_draw) if dealt or may_draw else EMPTY
