import json
import re

import pytest
from django.urls import reverse

from games import pacer, services, store
from games.engine.calls import Call, Kind
from games.engine.match import Length
from games.engine.talk import Phrase
from games.models import Hand
from games.state import moves, talking
from rooms import limits
from rooms.learn.services import archive
from rooms.realtime import database_queue
from rooms.services import membership
from tests.scripts import CUT, begin, go_on, play
from tests.tables import redeal


def talk(table, player, phrase):
    return services.say(table, player.pk, table.prompt, phrase)


def heard_by(page):
    frames = (frame for text in page.received for frame in json.loads(text).get("frames", ()))
    return [
        line[1].split(": ")[1] for frame in frames for line in frame.get("lines", ()) if line[0] == "spoken"
    ]


@pytest.fixture
def bluffed(players):
    """A finished match, in which seat 2 said "Llevo" on nothing."""
    table = talk(play(begin(*players), CUT), players[0], Phrase.LLEVAS)
    return go_on(talk(table, players[2], Phrase.LLEVO), "0 ordago, 1 quiero")


@pytest.mark.django_db(transaction=True)
async def test_everyone_hears_talk_once_and_a_watcher_cannot_join_in(
    connect, playing_room, players, outsider
):
    table = await database_queue.run(redeal, playing_room.match_id)
    await database_queue.run(membership.join, playing_room.pk, outsider, watch=True)
    asker, rival, partner, watcher = pages = [
        await connect(playing_room, one) for one in (*players[:3], outsider)
    ]

    await asker.send(type="talk", prompt=table.prompt, phrase="corto")
    await partner.until(lambda: "dale_mus" in partner.regions.get("phrases", ""))
    assert "watching" in await watcher.refusal(type="talk", prompt=table.prompt, phrase="corta")
    assert "cannot be said" in await rival.refusal(type="talk", prompt=table.prompt, phrase="corta")
    assert "phrase" in await partner.refusal(type="talk", prompt=table.prompt, phrase="hola")
    await partner.send(type="talk", prompt=table.prompt, phrase="corta")
    await asker.until(lambda: "Corta" in asker.regions["talk-2"])
    await asker.send(type="call", prompt=table.prompt, call="mus")
    for page in pages:
        await page.until(lambda page=page: page.state["prompt"] != table.prompt)
    assert [heard_by(page) for page in pages] == [["¿Corto?", "Corta"]] * 4

    late = await connect(playing_room, players[3])
    await late.settle()
    assert "".join(late.received).count('"spoken"') == 2


@pytest.mark.django_db(transaction=True)
async def test_talk_has_its_own_rate_limit(connect, playing_room, host, monkeypatch):
    monkeypatch.setitem(limits.SOCKET_RATES, "talk", (1, 0))
    table, page = await database_queue.run(redeal, playing_room.match_id), await connect(playing_room, host)
    old_tab = await page.refusal(type="talk", prompt="old", phrase="corto")
    assert await page.refusal(type="talk", prompt=table.prompt, phrase="corto") != old_tab
    assert (await database_queue.run(store.load, table.match_id)).talk == ()


def test_talk_is_stored_and_reaches_a_process_that_had_the_table_before(players):
    known = play(begin(*players), CUT)
    asked = talk(known, players[0], Phrase.LLEVAS)
    assert store.load(known.match_id).talk == store.reload(known).talk == asked.talk != ()
    assert go_on(known, "0 paso").talk == asked.talk


def test_a_computer_that_asks_makes_its_call_at_the_next_step(host, monkeypatch):
    monkeypatch.setitem(talking._ASKS_BEFORE, Kind.NO_HAY_MUS, 1)
    step, cut = pacer.Step(services.this_moment().now, pacer.Task.CALL, 2), Call(2, Kind.NO_HAY_MUS)
    table = play(begin(host), "0 mus, 1 mus")
    asked = pacer.take(table, step, cut)

    assert (asked.hand, [said.phrase for said in asked.talk]) == (table.hand, [Phrase.CORTO])
    assert pacer.take(table, step, cut).talk == asked.talk
    assert pacer.take(asked, step, cut).hand.calls[-1] == cut


def test_a_replay_shows_talk_in_its_place(bluffed, host, browser_of):
    steps = browser_of(host).get(reverse("replay", args=[bluffed.match_id, 1])).context["steps"]
    assert [step.text.split(": ")[1] for step in steps[1:5]] == ["No hay mus", "¿Llevas?", "Llevo", "Órdago"]
    assert [step.regions["talk-2"].bubble.text for step in steps[3:5]] == ["Llevo"] * 2


def test_a_review_knows_what_had_been_heard_by_then(bluffed):
    played = archive.read(Hand.objects.get().match).hand(1)
    assert [len(played.view(state, 0).talk) for state in played.states()[:2]] == [0, 2]


def test_the_record_of_who_lied_is_stored_for_the_next_hand(players):
    table = talk(play(begin(*players, length=Length.VACA), CUT), players[0], Phrase.LLEVAS)
    table = services.change(go_on(talk(table, players[2], Phrase.LLEVO), "0 ordago, 1 quiero"), moves.go_on)
    stored = store.load(table.match_id)
    assert (stored.talk, stored.candour[2]) == ((), ((0, 0, 0), (0, 0, 0), (1, 0, 0)))


def test_talk_is_exported_and_outlives_its_speaker_only_as_a_seats(bluffed, host, partner, browser_of):
    browser_of(partner).post("/profile/delete/")
    [hand] = browser_of(host).get("/profile/export/").json()["matches"][0]["hands"]
    replay = browser_of(host).get(reverse("replay", args=[bluffed.match_id, 1]))

    assert hand["talk"][1] == {"seat": 2, "phrase": "llevo", "after_call": 1}
    assert not re.search(r"\bJon\b", replay.text)
    assert "A former player: Llevo" in replay.text
