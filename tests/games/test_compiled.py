"""Each compiled query gives what the ORM gives. `make test-postgres` runs these on PostgreSQL too."""

import re
from datetime import timedelta
from inspect import signature

import pytest
from django.db import connection
from django.db.models import Model
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import compiled, store
from games.models import Hand, Match, Seat, Sena
from games.state.table import Setup
from rooms.clubs.services import clubs, tables
from rooms.models import Alias, Member, Message, Room
from rooms.services import membership
from rooms.state import queries
from rooms.tournaments.models import FixtureRoom
from tests.factories import PlayerFactory
from tests.rooms.presence import arrive
from tests.scripts import WIN, begin, play
from tests.tournaments.conftest import desk_for, organiser  # noqa: F401
from tests.tournaments.four import Four


def loaded(row, via=None):
    """All that was read, with its types, and the same of each row that came with it."""
    if not isinstance(row, Model):
        return repr(row)
    values = {name: repr(value) for name, value in vars(row).items() if not name.startswith("_")}
    related = {
        name: loaded(one, row)
        for name, one in row._state.fields_cache.items()
        if via is None or one is not via
    }
    return type(row), row._state.db, row._state.adding, values, related


@pytest.fixture
def arguments(desk_for, players, outsider, browser_of, playing_room):  # noqa: F811
    """By name. There are rows for each query to find, and others for it to leave."""
    desk = desk_for()
    four = Four(desk, desk.open[1], players, browser_of)
    table, room, tournament = four.start(), four.room, desk.tournament
    hand, fixture_room = Hand.objects.get(match=table.match_id), FixtureRoom.objects.get(room=room)
    arrive(room.pk, players[0].pk)
    Seat.objects.filter(match=table.match_id, position=1).update(heir=outsider)
    Member.objects.create(room=room, player=outsider, muted=[players[0].pk])
    Member.objects.create(room=room, player=PlayerFactory(), status=Member.Status.REMOVED)
    for one in (playing_room, room):
        Alias.objects.create(room=one, player=outsider, same_as=players[1])
        Message.objects.bulk_create(Message(room=one, player=who, text="100 %s") for who in players)
    Sena.objects.create(
        hand=hand, seat=0, sena="ciego", mus_round=0, after_call=0, seen_by=[2], at=timezone.now()
    )
    tournament.claims.create(fixture=fixture_room.fixture, pair=fixture_room.b)
    tournament.arrangements.create(fixture=fixture_room.fixture, proposed_by=fixture_room.a)
    tournament.organisers.get().players.add(players[0])
    tournament.former_codes.create(code="earlier")
    tournament.fixture_rooms.create(fixture=99, a=fixture_room.a, b=fixture_room.b, room=playing_room)
    club = clubs.found(players[0], "Los del fondo")
    clubs.found(outsider, "Another")
    arrive(tables.open_table(club.pk, players[0]).pk, players[0].pk)
    for match in (begin(players[0]), play(begin(players[0]), WIN)):
        alone = membership.open_room(players[0], Setup(), solo=True)
        Room.objects.filter(pk=alone.pk).update(match=match.match_id)
    return {
        "club_id": club.pk,
        "room_id": room.pk,
        "code": room.code,
        "match_id": table.match_id,
        "hand_id": hand.pk,
        "tournament_id": tournament.pk,
        "fixture_id": fixture_room.fixture,
        "player_id": players[0].pk,
        "a": fixture_room.a_id,
        "b": fixture_room.b_id,
    }


def test_every_compiled_select_gives_the_rows_of_its_queryset_by_the_same_statement(arguments, monkeypatch):
    assert queries.attending in compiled.Select.every
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    for select in compiled.Select.every:
        real = [arguments[name] for name in signature(select.queryset).parameters]
        # It must not keep the time at which it was compiled.
        select(*real)
        now += timedelta(microseconds=1)
        for values, any_found in ((real, True), ([type(value)(0) for value in real], False)):
            with CaptureQueriesContext(connection) as run:
                rows, plain = select(*values), list(select.queryset(*values))
            assert [loaded(row) for row in rows] == [loaded(row) for row in plain], select.queryset
            assert bool(rows) == any_found, select.queryset
            ours, theirs = (re.sub("[()]", "", one["sql"]) for one in run)
            assert ours == theirs


def test_a_row_that_is_not_there_is_missed_as_the_orm_misses_it(db):
    assert queries.room.first(0) is None
    with pytest.raises(Room.DoesNotExist):
        queries.room.get(0)
    with pytest.raises(Match.DoesNotExist):
        store.load(0, lock=True)


def test_a_compiled_update_stores_what_the_querysets_does_and_in_no_other_row(full_room, players):
    by_us, by_orm, *others = (Member.objects.filter(room=full_room, player=one) for one in players)
    before, soon = [list(one.values()) for one in others], timezone.now() + timedelta(minutes=1)
    for values in (
        {"muted": [1, {"é": "%s"}], "ready": True, "ready_until": soon, "sent_to_id": full_room.pk},
        {"muted": [], "ready": False, "ready_until": None, "sent_to_id": None},
        {"seat": None, "claimed": None, "status": Member.Status.AT_DOOR, "drew": "1o'"},
    ):
        assert compiled.update(Member, values, room=full_room.pk, player=players[0].pk) == 1
        by_orm.update(**values)
        assert by_us.values(*values).get() == by_orm.values(*values).get() == values
    assert [list(one.values()) for one in others] == before
    assert compiled.update(Member, {"ready": True}, room=0, player=players[0].pk) == 0
