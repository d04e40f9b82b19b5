import json
from time import time

import pytest
from channels.layers import get_channel_layer
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from accounts.models import Player
from games.state.table import Setup
from rooms import limits
from rooms.realtime import database_queue
from rooms.services import membership
from rooms.sockets import consumer, live
from rooms.voice import connection, ice, roster

OFFER = {"kind": "offer", "attempt": 1, "sdp": "v=0 c=IN IP4 192.0.2.7"}
RELAY = {"MUS_TURN_URLS": ["turn:127.0.0.1:3478?transport=udp"], "MUS_TURN_SECRET": "txapela"}


@pytest.fixture
def _relay(settings):
    for name, value in RELAY.items():
        setattr(settings, name, value)


@pytest.fixture
def another_process(monkeypatch):
    """From then on, new sockets share nothing with the earlier ones but the database and the layer."""
    return lambda: monkeypatch.setattr(consumer, "LiveRoom", type("Other", (live.LiveRoom,), {"by_id": {}}))


def news(page, key):
    return [voice for text in page.received if key in (voice := json.loads(text).get("voice", {}))]


def in_call(page):
    """Each caller's microphone, by name, as the page was last told."""
    seats = ([{"seats": []}, *news(page, "seats")])[-1]["seats"]
    return {seat["name"]: seat["microphone"] for seat in seats if "session" in seat}


async def join(page, **fields):
    before = len(news(page, "configuration"))
    await page.send(type="voice_join", **{"microphone": "on", **fields})
    await page.until(lambda: len(news(page, "configuration")) > before)
    return news(page, "configuration")[-1]


def signal_to(welcome, **changes):
    address = {"player": welcome["player"], "session": welcome["session"]}
    return {"type": "voice_signal", **address, "signal": {**OFFER, **changes}}


@pytest.mark.parametrize("processes", [1, 2])
async def test_a_signal_reaches_only_the_player_that_it_is_for_and_a_watcher_is_sent_nothing(
    connect, full_room, host, partner, rival, outsider, another_process, processes
):
    await database_queue.run(membership.join, full_room.pk, outsider, watch=True)
    ane = await connect(full_room, host)
    sender = await join(ane)
    if processes == 2:
        another_process()
    jon, nerea, watcher = [await connect(full_room, player) for player in (partner, rival, outsider)]
    await jon.until(lambda: in_call(jon) == {"Ane": "on"})
    target = await join(jon, microphone="none")
    await join(nerea)

    await ane.send(**signal_to(target, smuggled="dropped"))
    await ane.send(type="voice_microphone", microphone="muted")
    for page in (ane, jon, nerea):
        await page.until(lambda page=page: in_call(page) == {"Ane": "muted", "Jon": "none", "Nerea": "on"})
    await watcher.settle()
    assert news(jon, "signal") == [
        {"signal": OFFER, "sender": {"player": host.pk, "session": sender["session"]}}
    ]
    assert news(nerea, "signal") == news(ane, "signal") == []
    assert not any("voice" in json.loads(text) for text in watcher.received)


@pytest.mark.usefixtures("_relay")
async def test_signalling_from_a_watcher_or_another_room_is_refused(
    connect, room, host, partner, rival, outsider
):
    await database_queue.run(membership.join, room.pk, partner)
    await database_queue.run(membership.join, room.pk, outsider, watch=True)
    elsewhere = await database_queue.run(membership.open_room, rival, Setup())
    ane, jon, watcher = [await connect(room, player) for player in (host, partner, outsider)]
    stranger = await connect(elsewhere, rival)
    target = await join(ane)
    await join(stranger)

    assert await watcher.refusal(type="voice_join", microphone="on") == "Take a seat first."
    assert await watcher.refusal(**signal_to(target)) == "Take a seat first."
    assert await jon.refusal(**signal_to(target)) == "Join voice first."
    assert "seated in this room" in await stranger.refusal(**signal_to(target))
    assert "seated in this room" in await ane.refusal(**signal_to({**target, "player": outsider.pk}))
    await ane.settle()
    assert news(ane, "signal") == []
    assert in_call(ane) == {"Ane": "on"}
    assert not any("credential" in text for text in watcher.received + jon.received)


async def test_whoever_loses_their_seat_drops_out_of_the_call(
    connect, full_room, host, partner, rival, another_process
):
    ane = await connect(full_room, host)
    another_process()
    jon, nerea = await connect(full_room, partner), await connect(full_room, rival)
    target, _, _ = [await join(page) for page in (ane, jon, nerea)]
    await ane.until(lambda: len(in_call(ane)) == 3)

    await jon.send(type="sit", seat=None)
    await ane.send(type="remove", player=rival.pk)
    await ane.until(lambda: [seat["name"] for seat in news(ane, "seats")[-1]["seats"]] == ["Ane", "Iker"])
    assert await jon.refusal(**signal_to(target)) == "Take a seat first."
    assert news(jon, "dropped") == [{"dropped": "unseated"}]
    assert in_call(jon) == {}


async def test_a_new_socket_resumes_the_call_and_a_new_tab_takes_it_over(connect, full_room, host, partner):
    ane, jon = await connect(full_room, host), await connect(full_room, partner)
    await join(ane)
    first = await join(jon)
    reconnected = await connect(full_room, partner)
    await join(reconnected, session=first["session"])
    await ane.send(**signal_to(first))
    await reconnected.until(lambda: news(reconnected, "signal"))
    await jon.settle()
    await ane.settle()
    assert news(jon, "signal") == news(ane, "left") == []

    tab = await connect(full_room, partner)
    await join(tab, microphone="muted")
    await reconnected.until(lambda: news(reconnected, "dropped") == [{"dropped": "elsewhere"}])
    await join(jon, session=first["session"])
    await jon.until(lambda: news(jon, "dropped"))
    await ane.settle()
    assert in_call(ane) == {"Ane": "on", "Jon": "muted"}

    await tab.send(type="voice_leave")
    await ane.until(lambda: in_call(ane) == {"Ane": "on"})


async def test_the_callers_of_a_process_that_died_are_forgotten(
    connect, full_room, host, partner, another_process, monkeypatch
):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.05)
    jon = await connect(full_room, partner)
    another_process()
    ane = await connect(full_room, host)
    await join(jon)
    await ane.until(lambda: in_call(ane) == {"Jon": "on"})

    async def unheard(group, message):
        """Nothing comes from a dead process, not even a goodbye."""

    monkeypatch.setattr(get_channel_layer(), "group_send", unheard)
    monkeypatch.setattr(roster, "LEASE_SECONDS", 0.2)
    await ane.until(lambda: in_call(ane) == {})


async def test_signals_are_limited_in_size_and_rate_and_never_cost_another_message(
    connect, full_room, host, partner, monkeypatch
):
    monkeypatch.setitem(limits.SOCKET_RATES, "voice", (4, 0))
    ane, jon = await connect(full_room, host), await connect(full_room, partner)
    await join(ane)
    target = await join(jon)
    longest = "x" * limits.VOICE_DESCRIPTION_LENGTH
    assert "signal.sdp" in await ane.refusal(**signal_to(target, sdp=longest + "x"))
    many = [{"candidate": "c"}] * (limits.VOICE_CANDIDATES + 1)
    assert "signal.candidates" in await ane.refusal(**signal_to(target, candidates=many))

    for _ in range(3):
        await ane.send(**signal_to(target, sdp=longest))
    assert "too fast" in await ane.refusal(**signal_to(target))
    await ane.send(type="start")
    await jon.until(lambda: jon.state["mode"] == "table")
    assert len(news(jon, "signal")) == 3


@pytest.mark.usefixtures("_relay")
async def test_relay_credentials_last_an_hour_and_are_renewed_during_a_call(connect, room, host, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.05)
    ane, before = await connect(room, host), int(time())
    [server] = (await join(ane))["configuration"]["iceServers"]
    expiry, player = map(int, server["username"].split(":"))
    assert before + 3600 <= expiry <= time() + 3600
    assert player == host.pk
    assert RELAY["MUS_TURN_SECRET"] not in "".join(ane.received)

    later = connection.monotonic() + 1801
    monkeypatch.setattr(connection, "monotonic", lambda: later)
    await ane.until(lambda: len(news(ane, "configuration")) == 2)


def test_no_server_is_used_by_default():
    assert ice.configuration(1) == {"iceServers": [], "iceTransportPolicy": "all"}


def test_stun_servers_are_for_a_site_without_a_relay(settings):
    settings.MUS_STUN_URLS = [" stun:127.0.0.1", "stun:[::1]:3478"]
    assert ice.configuration(1)["iceServers"] == [{"urls": ["stun:127.0.0.1", "stun:[::1]:3478"]}]


@pytest.mark.usefixtures("_relay")
@pytest.mark.parametrize("relay_only", [False, True])
def test_a_site_with_a_relay_offers_nothing_else(settings, relay_only):
    settings.MUS_STUN_URLS, settings.MUS_VOICE_RELAY_ONLY = ["stun:127.0.0.1"], relay_only
    call_command("check")
    configuration = ice.configuration(1)
    assert configuration["iceTransportPolicy"] == "relay"
    assert [server["urls"] for server in configuration["iceServers"]] == [RELAY["MUS_TURN_URLS"]]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"MUS_STUN_URLS": ["localhost:3478"]}, "MUS_STUN_URLS holds 'localhost:3478'"),
        ({**RELAY, "MUS_TURN_URLS": ["turn://localhost"]}, "MUS_TURN_URLS holds 'turn://localhost'"),
        ({**RELAY, "MUS_TURN_URLS": ["turn:localhost:70000"]}, "MUS_TURN_URLS holds"),
        ({**RELAY, "MUS_TURN_SECRET": ""}, "without MUS_TURN_SECRET"),
        ({**RELAY, "MUS_TURN_URLS": []}, "MUS_TURN_SECRET is set without MUS_TURN_URLS"),
        ({"MUS_VOICE_RELAY_ONLY": True}, "MUS_VOICE_RELAY_ONLY is on without MUS_TURN_URLS"),
    ],
)
def test_settings_that_no_call_could_use_are_named(settings, values, cause):
    for name, value in values.items():
        setattr(settings, name, value)
    with pytest.raises(SystemCheckError, match=cause):
        call_command("check")


@pytest.mark.usefixtures("_relay")
async def test_someone_who_hides_their_address_joins_through_the_relay(connect, room, host):
    await database_queue.run(Player.objects.filter(pk=host.pk).update, hide_address=True)
    assert (await join(await connect(room, host)))["configuration"]["iceTransportPolicy"] == "relay"


async def test_without_a_relay_they_are_kept_out_even_by_a_page_that_does_not_know(connect, room, host):
    ane = await connect(room, host)
    await database_queue.run(Player.objects.filter(pk=host.pk).update, hide_address=True)
    await ane.send(type="voice_join", microphone="on")
    await ane.until(lambda: news(ane, "dropped"))
    assert (len(news(ane, "hide_address")), news(ane, "configuration")) == (1, [])


@pytest.mark.parametrize("offers", [True, False])
async def test_once_it_is_hidden_on_another_device_no_offer_passes(connect, full_room, host, partner, offers):
    ane, jon = await connect(full_room, host), await connect(full_room, partner)
    hers, his = await join(ane), await join(jon)
    await database_queue.run(Player.objects.filter(pk=host.pk).update, hide_address=True)
    await (ane.send(**signal_to(his)) if offers else jon.send(**signal_to(hers)))
    await ane.until(lambda: news(ane, "dropped"))
    await jon.until(lambda: news(jon, "left"))
    assert news(ane, "signal") == news(jon, "signal") == news(jon, "dropped") == []


async def test_hiding_it_on_another_device_ends_a_direct_call(connect, full_room, host, partner, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.05)
    ane, jon = await connect(full_room, host), await connect(full_room, partner)
    await join(ane), await join(jon)
    await database_queue.run(Player.objects.filter(pk=host.pk).update, hide_address=True)
    await ane.until(lambda: news(ane, "dropped"))
    await jon.until(lambda: news(jon, "left"))
    assert (len(news(ane, "hide_address")), news(jon, "dropped")) == (1, [])
