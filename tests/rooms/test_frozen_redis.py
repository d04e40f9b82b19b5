"""A Redis that neither answers nor hangs up."""

import asyncio
from threading import Event

import pytest
from asgiref.sync import sync_to_async
from limits import RateLimitItemPerMinute, storage, strategies
from limits.errors import StorageError

from rooms.common import rates
from rooms.realtime import channel_layer, database_queue
from rooms.services import chat
from rooms.sockets import live
from tests.tables import redeal


class FrozenLayer:
    def __init__(self):
        self.thawed, self.sent = asyncio.Event(), []

    async def group_send(self, group, message):
        await self.thawed.wait()
        self.sent.append(message)

    async def new_channel(self):
        await asyncio.Event().wait()


@pytest.fixture
async def frozen(monkeypatch):
    layer = FrozenLayer()
    monkeypatch.setattr(channel_layer, "channel_layer", lambda: layer)
    # So that only the thaw, and no time-out or checkup, could end a wait for it.
    monkeypatch.setattr(channel_layer, "PATIENCE_SECONDS", 3600)
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 3600)
    monkeypatch.setattr(channel_layer, "ANNOUNCING_SECONDS", 0.01)
    yield layer
    await thaw(layer)


async def thaw(layer):
    layer.thawed.set()
    if outbox := channel_layer._Outbox.of_loop.get(asyncio.get_running_loop()):
        await outbox.sending


@pytest.fixture
def known_room(playing_room):
    redeal(playing_room.match_id)
    return playing_room


async def test_a_table_on_one_process_plays_on_and_hears_from_its_views(
    frozen, connect, known_room, host, rival
):
    hosts, rivals = await connect(known_room, host), await connect(known_room, rival)
    for call in ("no_hay_mus", "paso"):
        await hosts.send(type="call", call=call, prompt=hosts.state["prompt"])
        await hosts.settle()
    await rivals.until(lambda: "Paso" in rivals.regions["talk-0"])

    await database_queue.run(chat.say, known_room.pk, host.pk, "Aupa")
    await sync_to_async(channel_layer.announce_change)(known_room.pk)
    assert (await rivals.next_with("chat"))["chat"]["messages"][0]["text"] == "Aupa"
    assert frozen.sent == []


async def test_what_waited_goes_out_in_order_with_each_hint_once_and_within_a_limit(frozen, monkeypatch):
    monkeypatch.setattr(channel_layer, "OUTBOX_MESSAGES", 3)
    for note in range(3):
        await channel_layer.publish(1, {"type": "voice", "sender": "a", "note": note})
    for _ in range(5):
        await channel_layer.publish_play(1, "a")
    await thaw(frozen)
    assert [message.get("note", message["type"]) for message in frozen.sent] == [1, 2, "played"]


def test_after_one_failure_nobody_waits_for_redis_until_it_answers_again(monkeypatch):
    thawed, asked = Event(), []

    class Frozen(storage.MemoryStorage):
        def incr(self, *arguments, **options):
            asked.append(thawed.is_set())
            if not thawed.is_set():
                raise StorageError(TimeoutError())
            return super().incr(*arguments, **options)

        def check(self):
            return thawed.wait(20)

    shared = strategies.FixedWindowRateLimiter(Frozen())
    monkeypatch.setattr(rates, "_limiter", lambda: shared)
    twice = RateLimitItemPerMinute(2, namespace="while-redis-is-frozen")
    assert [rates.spend(twice, "someone") for _ in range(3)] == [True, True, False]
    thawed.set()
    rates._probes[shared].result()
    rates.spend(twice, "someone")
    assert asked == [False, True]
