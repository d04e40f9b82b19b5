"""One person in two browsers is one, and two people of one name are two."""

import pytest

from accounts.models import Player
from games.table.cast import name_of
from mus_site.personal_data.erasure import erase
from rooms.services import chat, claims, lobby, matches, membership, seats
from rooms.sockets.feed import Feed
from rooms.state.snapshot import load
from tests.factories import PlayerFactory


def moves(life, old, new, approver):
    """The person of `old` says who they are in the browser of `new`."""
    seat = life.now.seat_of(old.pk)
    life.disconnect(old)
    claims.claim(life.room.pk, new.pk, seat)
    life.connect(new)
    assert 'data-test="approve"' in life.page(approver)
    claims.answer(life.room.pk, approver.pk, new.pk, approve=True)
    life.wait()


@pytest.mark.parametrize("stage", ["gathered", "playing", "finished"])
def test_the_seat_the_name_and_the_hosts_role_pass_to_the_new_browser(
    request, stage, host, partner, outsider
):
    life = request.getfixturevalue(stage)
    moves(life, host, outsider, partner)
    life.connect(host)
    life.wait(100)

    known = life.now
    assert (known.seat_of(outsider.pk), known.seat_of(host.pk), known.host_id) == (0, None, outsider.pk)
    assert known.attendees[outsider.pk].person.name == "Ane"
    assert life.page(partner).count("<li data-player=") == 4
    assert "private link" in life.page(outsider)
    assert "Your place has passed to your other browser" in life.page(host)


def test_the_tally_and_the_chat_stay_one_persons(finished, host, partner, outsider):
    chat.say(finished.room.pk, host.pk, "Aupa")
    moves(finished, host, outsider, partner)
    for player_id in finished.connections:
        matches.ask_for_rematch(finished.room.pk, player_id)
    finished.play()

    tally = {tuple(sorted(one.name for one in row.people)): row.wins for row in finished.now.tally}
    assert (set(tally), sum(tally.values())) == ({("Ane", "Jon"), ("Iker", "Nerea")}, 2)
    assert [line["mine"] for line in Feed(outsider.pk).update(finished.now)["chat"]["messages"]] == [True]
    assert (host.match_results.count(), outsider.match_results.count()) == (1, 1)


def test_the_old_browser_can_take_the_place_back(gathered, host, partner, outsider):
    moves(gathered, host, outsider, partner)
    moves(gathered, outsider, host, partner)
    assert (gathered.now.seat_of(host.pk), gathered.now.host_id) == (0, host.pk)


def test_a_new_browser_that_stands_up_is_not_shown_a_second_seats_cards(playing, players, outsider):
    moves(playing, players[0], outsider, players[2])
    seats.stand_up(playing.room.pk, outsider.pk)
    moves(playing, players[1], outsider, players[3])
    assert playing.now.is_promised_a_seat(outsider.pk)
    assert "data-card" not in playing.page(outsider)


def test_a_claim_follows_its_person_to_another_seat(gathered, host, rival, outsider):
    claims.claim(gathered.room.pk, outsider.pk, 0)
    lobby.swap(gathered.room.pk, host.pk, rival.pk)
    assert gathered.now.attendees[outsider.pk].claim == 1


@pytest.mark.parametrize("locked", [False, True])
def test_a_claimant_with_nobody_to_ask_is_told_what_to_do(playing, players, outsider, locked):
    lobby.lock(playing.room.pk, players[0].pk, locked)
    claims.claim(playing.room.pk, outsider.pk, 0)
    playing.connect(outsider)
    assert "Nobody who can confirm" not in playing.page(outsider)
    for player in players:
        playing.disconnect(player)
    assert all(words in playing.page(outsider) for words in ("Nobody who can confirm", "private link"))


def test_a_refusal_is_told_to_the_claimant_and_to_the_table(playing, partner, rival, outsider):
    claims.claim(playing.room.pk, outsider.pk, 0)
    claims.answer(playing.room.pk, partner.pk, outsider.pk, approve=False)
    assert "said no" in playing.page(outsider)
    log = [line.text for line in Feed(rival.pk).update(playing.now)["log"]]
    assert "Someone asked for the seat of Ane, and was told no." in log
    claims.withdraw(playing.room.pk, outsider.pk)
    assert "said no" not in playing.page(outsider)


def test_someone_at_a_locked_door_is_told_why_their_wait_has_ended(
    playing, host, rival, outsider, browser_of
):
    lobby.lock(playing.room.pk, host.pk, True)
    claims.claim(playing.room.pk, outsider.pk, 1)
    seats.stand_up(playing.room.pk, rival.pk)
    assert "Your request has ended" in browser_of(outsider).get(playing.room.get_absolute_url()).text


def test_two_people_named_jon_are_told_apart_everywhere(room, host, partner, client, browser_of):
    other = PlayerFactory(name="JÓN")
    for jon in (partner, other):
        membership.join(room.pk, jon)
        chat.say(room.pk, jon.pk, "Kaixo")
    matches.start(room.pk, host.pk)
    names = ["Jon", "JÓN\u00a0(2)"]

    assert all(f"I am {name}<" in client.get(room.get_absolute_url()).text for name in names)
    assert all(f"<bdi>{name}</bdi>" in browser_of(host).get(room.get_absolute_url()).text for name in names)
    assert ", ".join(names) in browser_of(host).get("/").text
    assert [line["name"] for line in Feed(host.pk).update(load(room.pk))["chat"]["messages"]] == names


def test_namesakes_keep_their_numbers_when_the_first_changes_browser(playing, host, partner, rival, outsider):
    Player.objects.filter(pk=rival.pk).update(name="Ane")
    moves(playing, host, outsider, partner)
    assert [name_of(chair) for chair in playing.now.table.chairs[:2]] == ["Ane", "Ane\u00a0(2)"]


def test_a_new_name_or_a_deletion_reaches_the_chat_that_is_on_the_page(gathered, host, partner):
    feed = Feed(host.pk)
    feed.update(gathered.now)
    chat.say(gathered.room.pk, partner.pk, "Kaixo")
    assert not feed.update(gathered.now)["chat"]["whole"]
    Player.objects.filter(pk=partner.pk).update(name="Jontxu")
    assert [line["name"] for line in feed.update(gathered.now)["chat"]["messages"]] == ["Jontxu"]
    erase(partner)
    assert feed.update(gathered.now)["chat"] == {"whole": True, "messages": []}


def test_a_line_that_is_sent_again_is_said_once(gathered, host):
    for key in ("a1", "a1", "b2"):
        chat.say(gathered.room.pk, host.pk, "Aupa", key=key)
    assert len(gathered.now.chat) == 2
