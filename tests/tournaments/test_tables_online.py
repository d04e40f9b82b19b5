"""No pair is in two matches at once, when either is online."""

import pytest
from django.utils import timezone

from rooms.models import Room
from rooms.screens import booked
from rooms.services import bookings, due_actions
from rooms.state import snapshot
from rooms.tournaments.formats.records import ONLINE
from tests.factories import PlayerFactory
from tests.rooms.presence import arrive
from tests.tournaments.desk import problem
from tests.tournaments.four import Four

# Rooms are told of a change once it has been committed.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def gather(desk, browser_of):
    """Has a fixture's four ready in its room."""
    people = {entry.pair: PlayerFactory.create_batch(2) for entry in desk.contest.entries}

    def ready(fixture):
        players = [people[(fixture.a, fixture.b)[seat % 2]][seat // 2] for seat in range(4)]
        four = Four(desk, fixture, players, browser_of).gather()
        for player in players:
            arrive(four.room.pk, player.pk)
            bookings.set_ready(four.room.pk, player.pk, True)
        return four

    return ready


def is_dealt(four):
    return Room.objects.get(pk=four.room.pk).match_id is not None


def waits(four):
    regions = (booked.lobby_regions(snapshot.load(four.room.pk), player.pk) for player in four.players[:2])
    return [one["start"].wait for one in regions]


def test_a_pair_is_dealt_into_its_second_match_only_when_the_first_is_over(desk, gather):
    first, _, later, *_ = desk.open
    playing, waiting = gather(first), gather(later)
    assert (is_dealt(playing), is_dealt(waiting)) == (True, False)
    assert {(one.own_pair_is_busy, one.rivals_are_busy) for one in waits(waiting)} == {
        (True, False),
        (False, True),
    }
    assert "playing online" in problem(desk.post(f"matches/{later.id}/", "move", table=1))
    desk.agree(f"matches/{first.id}/", "walkover", winner=first.a, seen="")
    assert is_dealt(waiting)


def test_four_who_play_online_leave_their_table_to_others(desk, gather):
    desk.do("settings/tables/", "tables", table_count=1)
    first, second, *_ = desk.open
    gather(first)
    seats = desk.tournament.seating.seats
    assert [(seat.fixture, seat.table) for seat in seats] == [(second.id, 1), (first.id, ONLINE)]


@pytest.mark.sweep
def test_round_by_round_a_later_rounds_room_is_dealt_when_that_round_starts(desk, gather):
    desk.do("settings/tables/", "tables", by_rounds=True)
    first, second, later, *_ = desk.open
    early = gather(later)
    desk.win(first)
    assert not is_dealt(early)
    assert all(one.on_hold for one in waits(early))
    desk.win(second)
    assert due_actions.next_due(snapshot.load(early.room.pk), now := timezone.now()) == now
    due_actions.catch_up(early.room.pk)
    assert is_dealt(early)
