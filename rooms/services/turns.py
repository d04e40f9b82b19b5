"""Taking turns when a room has more people than seats."""

from collections.abc import Sequence

from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Player
from games import services as games
from games.engine.partners import deal_for_partners, got_a_rey
from games.engine.seats import SEATS, pair_of
from games.state.forfeits import winner_at
from games.state.purpose import Purpose
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Member, Room
from rooms.services import due_actions, matches, membership, queue
from rooms.services.access import Held, hold
from rooms.state import sponsors
from rooms.state.room_view import Attendee, RoomView

TWO_TABLES = 2 * len(SEATS)


def wait_for_a_seat(room_id: int, player_id: int, waiting: bool) -> None:
    with hold(room_id, player_id) as held:
        has_a_seat = held.me.seat is not None or held.snapshot.is_promised_a_seat(player_id)
        if has_a_seat or held.me.inherits or (waiting and held.me.waiting_since):
            return
        held.update_member(player_id, waiting_since=timezone.now() if waiting else None)
        queue.fill_seats(held.afresh())


def same_again(room_id: int, player_id: int) -> None:
    """The same seats at the host's word, which a host who is waiting has no other way to give."""
    with hold(room_id, player_id) as held:
        _require_host_among_friends(held)
        matches.finished_table(held)
        if not queue.seated(held.snapshot):
            raise RefusedError(refusals.SEATED_ONLY)
        matches.deal(held, held.snapshot.setup, matches.seated_people(held.snapshot), awaited=False)


def winners_stay(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id) as held:
        _require_host_among_friends(held)
        known, winner = held.snapshot, winner_at(matches.finished_table(held))
        seated = _shortest_seated_first(queue.seated(known))
        beaten = [one for seat in SEATS if pair_of(seat) != winner and (one := known.at(seat))]
        staying = [one for one in seated if not (one in beaten and _has_played(known, one))]
        four = _next_four(known, staying, [one for one in seated if one not in staying])
        seats = [one if (one := known.at(seat)) in four else None for seat in SEATS]
        empty = [seat for seat, one in enumerate(seats) if one is None]
        empty.sort(key=lambda seat: pair_of(seat) == winner)
        for seat, newcomer in zip(empty, (one for one in four if one.seat is None), strict=False):
            seats[seat] = newcomer
        _reseat(held, seats)


def draw_partners(room_id: int, player_id: int, *, after_match: bool = True) -> None:
    """`after_match` is what the host's page showed, so that a second tap does not send newcomers back."""
    with hold(room_id, player_id) as held:
        _require_host_among_friends(held)
        here = _shortest_seated_first(queue.seated(held.snapshot))
        if after_match:
            matches.finished_table(held)
            played = [one for one in here if _has_played(held.snapshot, one)]
            here = _next_four(held.snapshot, [one for one in here if one not in played], played)
        else:
            held.require_lobby()
        four = games.chance.sample([*here, None, None, None, None][: len(SEATS)], len(SEATS))
        dealt = zip(four, deal_for_partners(games.chance), strict=True)
        drawn = sorted(dealt, key=lambda pair: not got_a_rey(pair[1]))
        by_seat = dict(zip(queue.FILLING_ORDER, drawn, strict=True))
        _reseat(held, [by_seat[seat][0] for seat in SEATS])
        for one, cards in drawn:
            if one:
                held.update_member(one.person.id, drew=" ".join(cards))


def may_split(snapshot: RoomView, player_id: int) -> bool:
    waiting = queue.waiting(snapshot)
    concerned = player_id == snapshot.host_id or any(one.person.id == player_id for one in waiting)
    return bool(snapshot.sponsor) and concerned and len(waiting) + len(queue.seated(snapshot)) >= TWO_TABLES


def split(room_id: int, player_id: int) -> Room:
    """The first four of the queue, with those who are away last, get a table on the same terms."""
    with hold(room_id, player_id) as held:
        if not may_split(held.snapshot, player_id):
            raise RefusedError(refusals.TOO_FEW_TO_SPLIT)
        waiting = sorted(
            queue.waiting(held.snapshot), key=lambda one: not queue.is_at_hand(held.snapshot, one)
        )
        going = waiting[: len(SEATS)]
        ids = [one.person.id for one in going]
        host_id = max(going, key=lambda one: (one.person.id == player_id, one.present)).person.id
        setup = replace(held.snapshot.setup, purpose=Purpose.CASUAL)
        second = membership.open_room(Player.objects.get(pk=host_id), setup, sponsored=True)
        Room.objects.filter(pk=second.pk).update(locked=held.room.locked, sponsor_code=held.room.sponsor_code)
        for seat, other in zip(queue.FILLING_ORDER[1:], (one for one in ids if one != host_id), strict=True):
            Member.objects.create(room=second, player_id=other, seat=seat)
        held.room.members.filter(player_id__in=ids).update(sent_to=second, waiting_since=None)
        if held.room.host_id in ids:
            staying = [*queue.seated(held.snapshot), *waiting[len(SEATS) :]]
            held.update_room(host_id=max(staying, key=lambda one: one.present).person.id)
        sponsors.split.send(Room, room=held.room, second=second)
        return second


def _require_host_among_friends(held: Held) -> None:
    if held.room.solo:
        raise RefusedError(refusals.PRIVATE)
    held.require_host()


def _has_played(snapshot: RoomView, seated: Attendee) -> bool:
    """In this browser or another, rather than taken the seat since the match ended."""
    people = snapshot.table.people.values() if snapshot.table else ()
    return any(seated.person.id in (person.id, snapshot.person(person.id).id) for person in people)


def _next_four(snapshot: RoomView, staying: list[Attendee], giving_way: list[Attendee]) -> list[Attendee]:
    """Nobody who is here sits out for someone who has gone home."""
    gone = [one for one in staying if queue.has_gone_home(snapshot, one)]
    away = [one for one in giving_way if not queue.is_at_hand(snapshot, one)]
    in_turn = [*staying, *queue.next_to_sit(snapshot), *giving_way]
    return sorted(in_turn, key=lambda one: one in gone or one in away)[: len(SEATS)]


def _shortest_seated_first(seated: Sequence[Attendee]) -> list[Attendee]:
    return sorted(seated, key=lambda one: one.sitting_since or timezone.now(), reverse=True)


def _reseat(held: Held, seats: Sequence[Attendee | None]) -> None:
    """To the lobby, where all can see who plays next. Whoever loses a seat joins the queue, if here."""
    if table := held.snapshot.table:
        matches.back_to_lobby(held, table)
    held.room.members.update(seat=None, drew="")
    moves = {one.seat: seat for seat, one in enumerate(seats) if one and one.seat is not None}
    for player_id, one in held.snapshot.attendees.items():
        if one in seats:
            arrival = queue.just_seated() | {"claim": None} if one.seat is None else {}
            held.update_member(player_id, seat=seats.index(one), **arrival)
        elif one.seat is not None:
            at_hand = queue.is_at_hand(held.snapshot, one)
            held.update_member(player_id, waiting_since=timezone.now() if at_hand else None)
        elif one.claim is not None:
            # A claim names a seat, but it means the person in it.
            if one.claim in moves:
                held.update_member(player_id, claim=moves[one.claim])
            else:
                due_actions.end_claim(held, one, Member.Answer.LAPSED)
