"""The count of a room's matches costs no more for there being many."""

import pytest
from django.core.cache import cache

from accounts.models import FORMER_PLAYER, Player
from games.models import Match
from mus_site.loadtest import histories
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.models import Room
from rooms.state import snapshot, tally
from tests.counting import counted

MATCHES = 12


@pytest.fixture
def old_room(db):
    return Room.objects.get(code=histories.old_room(MATCHES, seed=1).code)


def wins(room):
    return {tuple(person.id for person in one.people): one.wins for one in snapshot.load(room.pk).tally}


def test_only_the_latest_match_is_read_again(old_room, monkeypatch):
    ids = list(old_room.members.order_by("seat").values_list("player", flat=True))
    expected = {tuple(ids[pair::2]): Match.objects.filter(winner=pair).count() for pair in (0, 1)}
    read = counted(monkeypatch, tally, "seats_of_deleted")

    assert (wins(old_room), sum(expected.values()), len(read)) == (expected, MATCHES, MATCHES)
    assert (wins(old_room), len(read)) == (expected, MATCHES + 1)


@pytest.mark.parametrize("merged", [False, True])
def test_a_remembered_count_follows_a_deletion_and_a_merge(old_room, outsider, merged):
    wins(old_room)
    going = Player.objects.get(memberships__room=old_room, memberships__seat=1)
    merge(going, outsider) if merged else erase(going)

    remembered = wins(old_room)
    cache.clear()
    assert remembered == wins(old_room)
    assert any((outsider.pk if merged else FORMER_PLAYER) in pair for pair in remembered)
