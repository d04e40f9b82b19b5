"""What merging, deletion and the daily tidying do to clubs."""

from datetime import timedelta
from itertools import count

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.jobs import runner
from mus_site.personal_data.erasure import begin_erasing, erase
from mus_site.personal_data.merge import begin_merging, merge
from rooms.clubs.models import Claim, Member
from rooms.clubs.services import claims, clubs, members, tables
from rooms.maintenance import retention, scheduler
from rooms.models import Room
from rooms.realtime import channel_layer
from rooms.services import membership
from rooms.state import snapshot
from tests.jobs import finish_all, steps_then_kill


@pytest.fixture
def sponsors_announced(monkeypatch):
    """By room id, the sponsor that its pages were last told to read."""
    read = {}

    def announce(room_id):
        read[room_id] = snapshot.load(room_id).sponsor

    monkeypatch.setattr(channel_layer, "async_to_sync", lambda _: announce)
    return read


def test_a_table_hears_that_its_guest_has_become_a_member(club, host, partner, outsider, sponsors_announced):
    room = tables.open_table(club.pk, host)
    membership.join(room.pk, outsider)
    merge(partner, outsider)
    assert outsider.pk in sponsors_announced[room.pk].members


def test_a_table_hears_that_its_club_has_gone_with_its_last_member(host, outsider, sponsors_announced):
    room = tables.open_table(clubs.found(host, "Bakarrik").pk, host)
    membership.join(room.pk, outsider)
    membership.leave(room.pk, host.pk)
    erase(host)
    assert sponsors_announced == {room.pk: None}


def test_a_request_for_a_name_goes_as_soon_as_its_player_is_deleted(ledger, club, outsider):
    claims.ask(club.pk, outsider, ledger["Jon"].pk)
    begin_erasing(outsider)
    assert not Claim.objects.exists()


@pytest.mark.parametrize("merging", [True, False])
def test_a_kill_after_any_step_leaves_the_club_the_same(ledger, club, host, outsider, merging):
    members.join(club.pk, outsider, "Anita")
    ledger.enter(), ledger.enter("Anita Jon Nerea Amama"), tables.open_table(club.pk, host)
    begin_merging(host, outsider) if merging else begin_erasing(host)
    outcomes = []
    for steps in count():
        with transaction.atomic():
            cut_short = steps_then_kill(steps)
            finish_all()
            names = list(Member.objects.order_by("pk").values_list("name", "player", "status", "admin"))
            outcomes.append((names, ledger.ratings()))
            transaction.set_rollback(True)
        if not cut_short:
            break
    assert (len(outcomes) > 2, outcomes) == (True, outcomes[:1] * len(outcomes))
    assert ("Ane" in outcomes[0][1], "Anita" in outcomes[0][1]) == (False, True)


def test_tidying_leaves_a_club_its_members_requests_and_tables(ledger, club, host, outsider, monkeypatch):
    claims.ask(club.pk, outsider, ledger["Amama"].pk)
    tables.open_table(club.pk, host)
    later = timezone.now() + timedelta(days=500)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert scheduler.close_idle_rooms() == 1
    runner.finish(retention.enqueue_cleanup())
    assert (Player.objects.count(), Claim.objects.count(), Room.objects.count()) == (5, 1, 1)
