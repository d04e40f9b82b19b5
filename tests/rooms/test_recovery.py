"""What heals a room when hints, leases or Redis fail."""

import asyncio
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone
from limits import RateLimitItemPerMinute

from accounts.models import Player
from games import services as games
from games import store
from games.engine.senas import Sena
from games.state import seating
from rooms.common import rates
from rooms.models import Connection
from rooms.realtime import channel_layer, database_queue
from rooms.services import chat, lobby, membership, presence
from rooms.sockets import consumer, lease_renewal, live
from rooms.state import snapshot
from rooms.state.fingerprint import fingerprints
from tests.backends import free_port
from tests.rooms.presence import arrive
from tests.tables import redeal, say

CHANGES = {
    "a call": lambda room, host: say(room.match_id, "0 mus"),
    "a seña": lambda room, host: games.send_sena(store.load(room.match_id), host.pk, Sena.TRES_REYES),
    "chat": lambda room, host: chat.say(room.pk, host.pk, "Aupa", ""),
    "a new name": lambda room, host: lobby.rename(host.pk, "Anne"),
    "a sign-out": lambda room, host: Player.objects.filter(pk=host.pk).update(sign_outs=1),
    "a lapsed lease": lambda room, host: Connection.objects.update(expires_at=timezone.now()),
    "its closing": lambda room, host: membership.close(room),
}


@pytest.fixture
def known(playing_room, host):
    redeal(playing_room.match_id)
    arrive(playing_room.pk, host.pk)
    return snapshot.load(playing_room.pk)


@pytest.mark.parametrize("change", CHANGES)
def test_a_fingerprint_notices(change, known, playing_room, host):
    assert fingerprints([known.room_id])[known.room_id].confirm(known) == known
    CHANGES[change](playing_room, host)
    assert fingerprints([known.room_id])[known.room_id].confirm(known) is None


def test_a_fingerprint_brings_renewed_leases_and_costs_two_queries(known, host, django_assert_num_queries):
    presence.renew({known.room_id: Connection.objects.values_list("pk", flat=True)})
    with django_assert_num_queries(2):
        confirmed = fingerprints([known.room_id])[known.room_id].confirm(known)
    assert confirmed.attendance[host.pk] > known.attendance[host.pk]


def test_a_table_is_read_with_its_version_and_its_hand_in_one_statement(known, django_assert_num_queries):
    with django_assert_num_queries(3) as run:
        store.load(known.table.match_id)
    assert all(column in run.captured_queries[0]["sql"] for column in ('"version"', '"record"'))


def test_a_plain_step_is_read_in_one_query_and_any_more_in_full(known, django_assert_num_queries):
    before = known.table
    after = say(before.match_id, "0 mus")
    with django_assert_num_queries(1):
        assert store.reload(before) == after

    stood_in = games.change(after, lambda table, _: seating.stand_in(table, 1))
    assert store.reload(before) == stood_in


async def test_the_heartbeat_renews_a_lease(connect, room, host, monkeypatch):
    for module, name in (
        (live, "HEARTBEAT_SECONDS"),
        (live, "RENEWAL_SECONDS"),
        (lease_renewal, "GATHER_SECONDS"),
    ):
        monkeypatch.setattr(module, name, 0.02)
    page = await connect(room, host)
    first = (await database_queue.run(Connection.objects.get)).expires_at
    for _ in range(500):
        await page.next_with("ping")
        await page.send(type="pong")
        if (await database_queue.run(Connection.objects.get)).expires_at > first:
            return
    pytest.fail("The lease was never renewed")


async def test_pages_whose_leases_could_not_be_renewed_are_made_to_arrive_again(
    connect, room, host, monkeypatch
):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.02)
    page = await connect(room, host)
    monkeypatch.setattr(presence, "LEASE", timedelta(0))
    await page.until(lambda: page.close_code == live.LAPSED)


async def test_a_page_is_not_taken_for_silent_while_its_own_message_waits(connect, room, host, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.02)
    page, begun, go_on = await connect(room, host), Event(), Event()
    monkeypatch.setattr(lobby, "rename", lambda *_: (begun.set(), go_on.wait(20)))
    await page.send(type="rename", name="Anne")
    await asyncio.to_thread(begun.wait, 20)
    monkeypatch.setattr(consumer, "SILENCE_SECONDS", 0)
    try:
        # The heartbeats that were already sent prove nothing, so read until a later one.
        since = timezone.now() + timedelta(seconds=0.2)
        await page.until(lambda: page.close_code or timezone.now() > since)
    finally:
        go_on.set()
    assert page.close_code is None


async def test_a_page_is_asked_twice_however_late_the_heartbeats_are(connect, room, host, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(consumer, "SILENCE_SECONDS", 0)
    page = await connect(room, host)
    await page.until(lambda: page.close_code == consumer.SILENT)
    assert sum('"ping"' in text for text in page.received) >= 2


@pytest.mark.parametrize(("rooms", "batches"), [(50, [25, 25]), (400, [400])])
async def test_a_backlog_of_lease_renewals_is_cleared_at_once(monkeypatch, rooms, batches):
    seen, finished, queue = [], asyncio.Event(), lease_renewal.LeaseRenewal()

    async def see(batch):
        seen.append(len(batch))
        if sum(seen) == rooms:
            finished.set()

    monkeypatch.setattr(queue, "_renew", see)
    for _ in range(rooms):
        queue.add(object())
    await asyncio.wait_for(finished.wait(), 20)
    assert seen == batches


async def test_a_round_trip_leaves_no_channel_behind():
    layer = channel_layer.channel_layer()
    before = {*layer.channels, *layer.groups}
    await channel_layer.round_trip()
    assert {*layer.channels, *layer.groups} <= before


async def test_a_listener_that_is_stopped_as_a_message_arrives_leaves_no_channel_behind():
    subscription, listening = channel_layer.Subscription(0), asyncio.Event()

    async def listen():
        async with subscription:
            listening.set()
            await subscription.receive()

    listener = asyncio.create_task(listen())
    await listening.wait()
    listener.cancel()
    await channel_layer.publish_change(0)
    await asyncio.wait([listener])
    assert subscription.channel not in channel_layer.channel_layer().channels


def test_rates_are_still_limited_while_redis_is_away(settings, monkeypatch):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    monkeypatch.setattr(rates, "_limiter", rates._limiter.__wrapped__)
    twice = RateLimitItemPerMinute(2, namespace="while-redis-is-away")
    assert [rates.spend(twice, "someone") for _ in range(3)] == [True, True, False]
