import json
import re
from datetime import timedelta
from random import Random

import pytest

from games import services as games
from games import store
from games.engine.cards import DECK
from games.state import signalling
from games.table.words import card_name
from rooms import limits
from rooms.realtime import database_queue
from rooms.services import matches, membership
from rooms.sockets import consumer, live
from tests.sockets import Page
from tests.tables import redeal, say, varied_call

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def known_room(playing_room):
    redeal(playing_room.match_id)
    return playing_room


def cards_in(text):
    """Every way in which a message could name a card: its code, its place in the sprite, its name."""
    codes = set(re.findall(r"(?<![\w.#-])\d{1,2}[oceb](?![\w-])", text))
    sprites = {number + suit for number, suit in re.findall(r"n(\d+) s([oceb])", text)}
    return (codes | sprites | {card for card in DECK if re.search(rf"\b{card_name(card)}", text)}) & set(DECK)


@pytest.mark.usefixtures("_tireless")
@pytest.mark.parametrize("pace", [0, 1])
async def test_no_byte_that_a_seat_or_a_watcher_receives_holds_a_hidden_card(
    connect, playing_room, players, outsider, settings, pace
):
    settings.MUS_PACE = pace
    await database_queue.run(membership.join, playing_room.pk, outsider, watch=True)
    pages = [await connect(playing_room, player) for player in (*players, outsider)]
    rng, discards, seen_own = Random(pace), 0, set()
    while True:
        table = await database_queue.run(store.load, playing_room.match_id)
        for seat, page in enumerate(pages):
            await page.until(lambda page=page, table=table: page.state["prompt"].startswith(table.prompt))
            await page.settle()
            own = set(table.hand.cards[seat]) if seat < 4 else set()
            shown = {
                card
                for hand in (table.previous, table.hand)
                if hand and hand.over
                for card in sum(hand.cards, ())
            }
            found = cards_in(" ".join(page.received))
            assert found <= own | (shown if table.hand.over or not table.hand.calls else set())
            seen_own |= found & own
            page.received.clear()
        if table.winner is not None:
            break
        if table.hand.over:
            for page in pages[:4]:
                await page.send(type="call", call="continue", prompt=table.prompt)
            await pages[0].until(lambda table=table: pages[0].state["prompt"] != table.prompt)
            continue
        call = varied_call(table.hand, rng)
        discards += bool(call.cards)
        await pages[call.seat].send(type="call", call=call.words, prompt=table.prompt)
        await pages[call.seat].settle()
    assert (discards > 8, len(seen_own) > 30) == (True, True)


async def test_a_missed_sena_causes_no_message_at_all(connect, known_room, players, outsider, monkeypatch):
    await database_queue.run(membership.join, known_room.pk, outsider, watch=True)
    monkeypatch.setattr(signalling, "risk", lambda table, seat, rival, time: float(rival == 1))
    pages = [await connect(known_room, player) for player in (*players, outsider)]
    for page in pages:
        await page.settle()
        page.received.clear()

    await pages[0].send(type="sena", sena="tres_reyes")
    for page in pages:
        await page.settle()

    news = [
        [text for text in page.received if not {"ping", "pong"} & set(json.loads(text))] for page in pages
    ]
    assert [len(messages) for messages in news] == [1, 1, 1, 0, 0]
    assert json.loads(news[2][0])["gestures"] == [[0, "tres_reyes", "Ane: Tres reyes"]]

    reloaded = [await connect(known_room, player) for player in players]
    assert ["Tres reyes" in page.regions["notes-0"] for page in reloaded] == [True, True, True, False]


async def test_a_computer_partners_sena_comes_no_later_than_the_first_question(connect, room, host):
    await database_queue.run(matches.start, room.pk, host.pk)
    await database_queue.run(room.refresh_from_db)
    await database_queue.run(redeal, room.match_id)
    page = await connect(room, host)
    assert ('data-call="mus"' in page.regions["actions"], "Ciego" in page.regions["notes-2"]) == (True, True)


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "http://testserver.evil.example", "null", "", "http://["]
)
async def test_another_sites_page_gets_no_socket(room, host, origin):
    assert not await Page(room, host, origin=origin).open()


async def test_someone_who_is_not_in_the_room_is_sent_nothing(connect, playing_room, outsider):
    for player in (outsider, None):
        page = await connect(playing_room, player)
        assert (page.close_code, page.received) == (consumer.NOT_ALLOWED, [])


async def test_a_removed_players_socket_is_closed(connect, playing_room, host, rival):
    hosts, rivals = await connect(playing_room, host), await connect(playing_room, rival)
    await hosts.send(type="remove", player=rival.pk)
    await rivals.until(lambda: rivals.close_code == consumer.NOT_ALLOWED)
    await hosts.until(lambda: "Computer" in hosts.regions["occupant-1"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "could not read"),
        ("[]", "Expected `object`"),
        ('{"type": "deal_me_kings"}', "Invalid value"),
        ('{"type": "sit", "seat": 4}', "$.seat"),
        ('{"type": "chat", "text": "\\ud800"}', "could not read"),
        ('{"type": "mute", "player": 99999999999999999999999, "muted": true}', "no longer in the room"),
        ('{"type": "call", "prompt": "1.1.99", "call": "mus"}', "already moved on"),
        ('{"type": "sena", "sena": "duples", "at": 1e308}', "do not allow"),
        (json.dumps({"type": "chat", "text": "x" * 40_000}), "too large"),
    ],
    ids=lambda value: value[:24],
)
async def test_a_bad_message_gets_a_clear_refusal_and_play_goes_on(connect, known_room, host, text, cause):
    page = await connect(known_room, host)
    await page.send_text(text)
    assert cause in (await page.next_with("refused"))["refused"]

    await page.send(type="call", call="mus", prompt=page.state["prompt"])
    await page.until(lambda: "Mus" in page.regions["talk-0"])


async def test_a_call_out_of_turn_is_refused_whatever_seat_it_names(connect, known_room, rival):
    page = await connect(known_room, rival)
    assert (
        await page.refusal(type="call", call="mus", seat=0, prompt=page.state["prompt"])
        == "It is not your turn."
    )


async def test_a_burst_of_one_kind_costs_no_call_and_a_flood_is_dropped(
    connect, known_room, host, monkeypatch
):
    monkeypatch.setattr(limits, "SOCKET_RATES", limits.SOCKET_RATES | {"room": (1, 0)})
    monkeypatch.setattr(limits, "FLOOD", (5, 0))
    page = await connect(known_room, host)
    await page.send(type="refresh")
    assert "too fast" in await page.refusal(type="refresh")
    await page.send(type="call", call="mus", prompt=page.state["prompt"])
    await page.until(lambda: "Mus" in page.regions["talk-0"])

    for _ in range(5):
        await page.send(type="refresh")
    await page.until(lambda: page.close_code == consumer.FLOODING)


async def test_a_player_who_drops_is_shown_away_stood_in_for_and_given_the_seat_back(
    connect, known_room, host, rival, settings
):
    settings.MUS_STAND_IN_WAIT = timedelta(milliseconds=50)
    dropping = await connect(known_room, host)
    waiting = await connect(known_room, rival)
    await dropping.close()
    await waiting.until(lambda: "away" in waiting.regions["occupant-0"])
    await waiting.until(
        lambda: "stand-in" in waiting.regions["occupant-0"] and "data-call" in waiting.regions["actions"]
    )

    await connect(known_room, host)
    await waiting.until(lambda: "status" not in waiting.regions["occupant-0"])
    table = await database_queue.run(store.load, known_room.match_id)
    assert (table.authors[0].source, table.authors[0].player) == ("stand_in", host.pk)


async def test_a_lost_hint_heals_on_the_heartbeat(connect, known_room, rival, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.05)
    page = await connect(known_room, rival)
    await page.settle()
    await database_queue.run(say, known_room.match_id, "0 mus")
    await page.until(lambda: 'data-call="mus"' in page.regions["actions"])


async def test_a_socket_that_stops_answering_is_dropped(connect, known_room, host, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.02)
    page = await connect(known_room, host)
    monkeypatch.setattr(consumer, "SILENCE_SECONDS", 0.05)
    await page.until(lambda: page.close_code == consumer.SILENT)


async def test_one_tab_too_many_closes_the_oldest(connect, room, host, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_MEMBER", 2)
    oldest, *_ = [await connect(room, host) for _ in range(3)]
    await oldest.until(lambda: oldest.close_code == consumer.CROWDED_OUT)


async def test_a_failure_on_the_server_is_reported_and_changes_nothing(
    connect, known_room, host, monkeypatch
):
    page = await connect(known_room, host)
    monkeypatch.setattr(games, "call", lambda *_: 1 / 0)
    assert "went wrong" in await page.refusal(type="call", call="mus", prompt=page.state["prompt"])
    assert (await database_queue.run(store.load, known_room.match_id)).hand.calls == ()


async def test_chat_reaches_everyone_but_those_who_muted_the_speaker(
    connect, full_room, host, partner, rival
):
    speaker, listener, muter = [await connect(full_room, player) for player in (host, partner, rival)]
    await muter.send(type="mute", player=host.pk, muted=True)
    await muter.next_with("chat")
    await speaker.send(type="chat", phrase="toro")

    [heard] = (await listener.next_with("chat"))["chat"]["messages"]
    assert (heard["name"], heard["text"], heard["seat"]) == ("Ane", "Hasta el rabo todo es toro", 0)
    await muter.settle()
    assert "toro" not in "".join(muter.received)


async def test_a_page_that_arrives_during_the_deal_sees_it_before_any_button(connect, room, host, settings):
    settings.MUS_PACE = 100
    await database_queue.run(matches.start, room.pk, host.pk)
    await database_queue.run(room.refresh_from_db)
    await database_queue.run(redeal, room.match_id)
    deal, question = json.loads((await connect(room, host)).received[-1])["frames"]

    assert (deal["lines"], deal["hold"] > 0) == ([["dealt", "New hand. Mano: You"]], True)
    assert ("data-call" in str(deal), "data-call" in str(question)) == (False, True)
