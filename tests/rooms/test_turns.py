import re
from collections import Counter
from random import Random

import pytest

from games import services as games
from games.engine.partners import deal_for_partners, got_a_rey
from games.state.table import Setup
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.services import claims, lobby, matches, membership, queue, seats, turns
from rooms.state import snapshot
from tests.factories import PlayerFactory
from tests.tables import redeal


def come(life, *names):
    players = [PlayerFactory(name=name) for name in names]
    for player in players:
        life.wait(1)
        membership.join(life.room.pk, player, wait=True)
        life.connect(player)
    return players


def seated(life):
    return [one.person.name for one in queue.seated(life.now)]


def waiting(life):
    return [one.person.name for one in queue.waiting(life.now)]


def test_a_fifth_friend_is_offered_the_queue_and_everyone_sees_it(gathered, host, outsider, browser_of):
    address = gathered.room.get_absolute_url()
    assert "Join the queue" in browser_of(outsider).get(address).text
    browser_of(outsider).post(address + "join/", {"name": "Leire", "wait": ""})
    come(gathered, "Unai")
    assert waiting(gathered) == ["Leire", "Unai"]
    assert "Waiting for a seat" in gathered.page(host)
    for wants in (True, False, True):
        gathered.wait(1)
        turns.wait_for_a_seat(gathered.room.pk, outsider.pk, wants)
    assert waiting(gathered) == ["Unai", "Leire"]


def test_a_seat_freed_in_the_lobby_goes_to_the_first_who_waits_and_never_to_a_watcher(
    gathered, rival, outsider
):
    membership.join(gathered.room.pk, outsider, watch=True)
    come(gathered, "Leire", "Unai")
    seats.stand_up(gathered.room.pk, rival.pk)
    assert (seated(gathered), waiting(gathered)) == (["Ane", "Leire", "Jon", "Iker"], ["Unai"])


def test_a_locked_phone_keeps_its_place_and_one_long_gone_is_passed_over(gathered):
    leire, _ = come(gathered, "Leire", "Unai")
    gathered.disconnect(leire)
    gathered.wait(60)
    assert waiting(gathered) == ["Leire", "Unai"]
    gathered.wait(queue.PLACE_KEPT.total_seconds())
    assert waiting(gathered) == ["Unai"]


def test_winners_stay_and_the_longest_waiting_come_in(finished, host, rival):
    come(finished, "Leire", "Unai", "Maite")
    assert ["winners-stay" in finished.page(player) for player in (host, rival)] == [True, False]
    assert ["Ane chooses who" in finished.page(player) for player in (host, rival)] == [False, True]
    with pytest.raises(RefusedError):
        turns.winners_stay(finished.room.pk, rival.pk)
    turns.winners_stay(finished.room.pk, host.pk)
    with pytest.raises(RefusedError):
        turns.winners_stay(finished.room.pk, host.pk)
    assert (seated(finished), waiting(finished)) == (
        ["Ane", "Leire", "Jon", "Unai"],
        ["Maite", "Nerea", "Iker"],
    )


def test_with_five_the_loser_who_has_sat_longest_gives_way(finished, host):
    come(finished, "Leire")
    rested = []
    for _ in range(4):
        turns.winners_stay(finished.room.pk, host.pk)
        rested += waiting(finished)
        matches.start(finished.room.pk, host.pk)
        redeal(finished.now.table.match_id)
        finished.play()
    assert rested == ["Nerea", "Iker", "Leire", "Nerea"]


def test_a_draw_brings_in_those_who_waited_and_pairs_the_two_reyes(finished, host):
    come(finished, "Leire", "Unai")
    turns.draw_partners(finished.room.pk, host.pk)
    with pytest.raises(RefusedError):
        turns.draw_partners(finished.room.pk, host.pk)
    assert (set(seated(finished)), waiting(finished)) == ({"Leire", "Unai", "Nerea", "Iker"}, ["Ane", "Jon"])
    assert [got_a_rey(one.drew) for one in queue.seated(finished.now)] == [True, False, True, False]
    assert finished.page(host).count('class="crowned"') == 2
    matches.start(finished.room.pk, host.pk)
    finished.play()
    before = seated(finished)
    turns.same_again(finished.room.pk, host.pk)
    assert (finished.now.playing, seated(finished)) == (True, before)


def test_a_claim_follows_its_person_through_a_draw(gathered, host, outsider):
    claims.claim(gathered.room.pk, outsider.pk, 1)
    for _ in range(4):
        turns.draw_partners(gathered.room.pk, host.pk, after_match=False)
        now = gathered.now
        assert now.at(now.attendees[outsider.pk].claim).person.name == "Nerea"


def test_the_deal_stops_at_the_second_rey_and_any_two_may_be_partners():
    rng, partners = Random(1), Counter()
    for _ in range(600):
        dealt = deal_for_partners(rng)
        cards = [card for held in dealt for card in held]
        assert (len(set(cards)), sum(card.startswith("12") for card in cards)) == (len(cards), 2)
        partners[tuple(map(got_a_rey, dealt))] += 1
    assert len(partners) == 6


def test_a_seat_freed_after_a_match_goes_to_the_queue_and_not_to_a_computer(finished, host, rival):
    come(finished, "Leire", "Unai")
    membership.leave(finished.room.pk, rival.pk)
    assert (seated(finished), waiting(finished)) == (["Ane", "Leire", "Jon", "Iker"], ["Unai"])
    turns.same_again(finished.room.pk, host.pk)
    assert len(finished.now.table.people) == 4


def test_whoever_took_a_losers_seat_after_the_match_is_no_loser(finished, host, rival):
    come(finished, "Leire", "Unai", "Maite")
    membership.leave(finished.room.pk, rival.pk)
    turns.winners_stay(finished.room.pk, host.pk)
    assert (seated(finished), waiting(finished)) == (["Ane", "Leire", "Jon", "Unai"], ["Maite", "Iker"])


def test_a_draw_keeps_whoever_has_only_just_sat_down(finished, host, rival):
    come(finished, "Leire", "Unai", "Maite", "Peio", "Begoña")
    membership.leave(finished.room.pk, rival.pk)
    turns.draw_partners(finished.room.pk, host.pk)
    assert set(seated(finished)) == {"Leire", "Unai", "Maite", "Peio"}


def test_a_seat_freed_during_play_is_not_a_newcomers_and_is_the_queues_at_the_end(playing, rival):
    come(playing, "Leire")
    membership.leave(playing.room.pk, rival.pk)
    [unai] = come(playing, "Unai")
    assert waiting(playing) == ["Leire", "Unai"]
    turns.wait_for_a_seat(playing.room.pk, unai.pk, False)
    assert 'data-test="wait"' in playing.page(unai)
    playing.play()
    assert seated(playing) == ["Ane", "Leire", "Jon", "Iker"]


def test_someone_back_after_their_place_lapsed_goes_to_the_end_or_to_a_free_seat(gathered, rival, partner):
    leire, _ = come(gathered, "Leire", "Unai")
    gathered.disconnect(leire)
    gathered.wait(queue.PLACE_KEPT.total_seconds() + 1)
    with gathered.what_if():
        gathered.connect(leire)
        assert waiting(gathered) == ["Unai", "Leire"]
    for player in (rival, partner):
        membership.leave(gathered.room.pk, player.pk)
    gathered.connect(leire)
    gathered.wait()
    assert (len(seated(gathered)), waiting(gathered)) == (4, [])


def test_the_drawn_cards_go_once_the_partners_are_others(gathered, host):
    turns.draw_partners(gathered.room.pk, host.pk, after_match=False)
    first, second = (gathered.now.at(seat).person.id for seat in (0, 1))
    lobby.swap(gathered.room.pk, first, second)
    assert "crowned" not in gathered.page(host)


@pytest.mark.parametrize("turn", [turns.winners_stay, turns.draw_partners, turns.same_again])
def test_there_are_no_turns_at_ones_own_table(host, turn):
    room = membership.play_computer(host, Setup())
    games.close(snapshot.load(room.pk).table.match_id)
    with pytest.raises(RefusedError) as raised:
        turn(room.pk, host.pk)
    assert raised.value.reason is refusals.PRIVATE


def test_a_seat_freed_during_play_is_offered_to_the_first_in_the_queue_who_is_there(playing, rival, outsider):
    membership.join(playing.room.pk, outsider, watch=True)
    leire, unai = come(playing, "Leire", "Unai")
    membership.leave(playing.room.pk, rival.pk)
    assert ["take-over" in playing.page(one) for one in (leire, unai, outsider)] == [True, False, False]
    for player in (unai, outsider):
        with pytest.raises(RefusedError) as raised:
            seats.take_over(playing.room.pk, player.pk, 1)
        assert raised.value.reason is refusals.QUEUE_FIRST
    playing.disconnect(leire)
    seats.take_over(playing.room.pk, unai.pk, 1)
    assert (playing.now.is_promised_a_seat(unai.pk), waiting(playing)) == (True, ["Leire"])


def test_two_free_seats_are_offered_to_the_first_two(playing, rival, partner):
    three = come(playing, "Leire", "Unai", "Maite")
    for player in (rival, partner):
        membership.leave(playing.room.pk, player.pk)
    assert ["take-over" in playing.page(one) for one in three] == [True, True, False]
    seats.take_over(playing.room.pk, three[1].pk, 1)
    assert ["take-over" in playing.page(one) for one in three] == [True, False, False]


def test_someone_in_the_queue_is_offered_only_the_names_of_those_who_are_away(playing, rival):
    [leire] = come(playing, "Leire")
    assert "I am " not in playing.page(leire)
    playing.disconnect(rival)
    assert re.findall(r"I am \W*(\w+)", playing.page(leire)) == ["Nerea"]
    turns.wait_for_a_seat(playing.room.pk, leire.pk, False)
    assert playing.page(leire).count("I am ") == 4


@pytest.fixture
def host_in_the_queue(finished, host):
    """All four who are seated have asked for a rematch."""
    come(finished, "Leire")
    seats.stand_up(finished.room.pk, host.pk)
    turns.wait_for_a_seat(finished.room.pk, host.pk, True)
    for one in queue.seated(finished.now):
        matches.ask_for_rematch(finished.room.pk, one.person.id)
    return finished


def test_those_seated_cannot_play_on_without_the_word_of_a_host_who_waits(host_in_the_queue, host, rival):
    life = host_in_the_queue
    life.wait(300)
    assert not life.now.playing
    assert re.search(r"Waiting for \W*Ane", life.page(rival))
    turns.same_again(life.room.pk, host.pk)
    assert life.now.playing


def test_they_play_on_once_that_host_has_gone(host_in_the_queue, host):
    host_in_the_queue.disconnect(host)
    host_in_the_queue.wait(matches.RELOAD_WAIT.total_seconds() + 1)
    assert host_in_the_queue.now.playing


def test_they_play_on_once_nobody_waits(host_in_the_queue, host):
    turns.wait_for_a_seat(host_in_the_queue.room.pk, host.pk, False)
    host_in_the_queue.wait()
    assert host_in_the_queue.now.playing


@pytest.mark.parametrize("way", ["door", "queue", "after standing up", "claim", "claim and back"])
def test_a_seat_taken_during_a_match_is_kept_when_it_ends(playing, partner, host, outsider, way):
    room_id, player = playing.room.pk, outsider
    if way == "door":
        membership.leave(room_id, partner.pk)
        membership.join(room_id, outsider)
    elif way == "queue":
        membership.join(room_id, outsider, wait=True)
        membership.leave(room_id, partner.pk)
        seats.take_over(room_id, outsider.pk, 2)
    elif way == "after standing up":
        seats.stand_up(room_id, (player := partner).pk)
        seats.take_over(room_id, partner.pk, 2)
    else:
        membership.join(room_id, outsider, watch=True)
        for player in [outsider] if way == "claim" else [outsider, partner]:
            claims.claim(room_id, player.pk, 2)
            claims.answer(room_id, host.pk, player.pk, True)
    playing.connect(player)
    playing.play(rash=False, until=lambda table: table.hand_number > 1)
    playing.play()
    assert (playing.now.table.ended, playing.now.seat_of(player.pk)) == (True, 2)


def play_the_next(life, host):
    matches.start(life.room.pk, host.pk)
    redeal(life.now.table.match_id)
    life.play()


@pytest.mark.parametrize("turn", [turns.winners_stay, turns.draw_partners])
def test_a_loser_who_went_home_is_neither_queued_nor_seated_again(finished, host, rival, turn):
    come(finished, "Leire")
    finished.disconnect(rival)
    for _ in range(2):
        turn(finished.room.pk, host.pk)
        assert (set(seated(finished)), waiting(finished)) == ({"Ane", "Leire", "Jon", "Iker"}, [])
        play_the_next(finished, host)


def test_a_loser_who_is_reading_the_review_joins_the_queue(finished, host, rival):
    come(finished, "Leire")
    matches.step_out(finished.room.pk, rival.pk, True)
    finished.disconnect(rival)
    turns.winners_stay(finished.room.pk, host.pk)
    assert waiting(finished) == ["Nerea"]


def test_someone_away_keeps_their_place_in_the_queue_while_those_who_are_here_play(finished, host):
    leire, _ = come(finished, "Leire", "Unai")
    finished.disconnect(leire)
    with finished.what_if():
        turns.draw_partners(finished.room.pk, host.pk)
        assert waiting(finished)[0] == "Leire"
    turns.winners_stay(finished.room.pk, host.pk)
    assert (seated(finished), waiting(finished)) == (["Ane", "Unai", "Jon", "Iker"], ["Leire", "Nerea"])


def test_a_free_seat_goes_to_the_first_in_the_queue_who_is_here_or_waits_for_their_return(
    gathered, rival, partner
):
    leire, _ = come(gathered, "Leire", "Unai")
    gathered.disconnect(leire)
    for player in (rival, partner):
        membership.leave(gathered.room.pk, player.pk)
    assert (seated(gathered), waiting(gathered)) == (["Ane", "Unai", "Iker"], ["Leire"])
    gathered.connect(leire)
    gathered.wait()
    assert seated(gathered) == ["Ane", "Unai", "Leire", "Iker"]


@pytest.mark.parametrize(
    ("seconds", "playing_next", "queued"),
    [(5, ["Ane", "Leire", "Jon", "Iker"], ["Nerea"]), (60, ["Ane", "Nerea", "Leire", "Iker"], [])],
)
def test_a_winner_stays_through_a_reload_but_not_once_gone_home(
    finished, host, partner, seconds, playing_next, queued
):
    come(finished, "Leire")
    finished.disconnect(partner)
    finished.wait(seconds)
    turns.winners_stay(finished.room.pk, host.pk)
    assert (seated(finished), waiting(finished)) == (playing_next, queued)


def test_only_the_host_can_go_to_the_lobby_while_somebody_waits(finished, host, rival):
    [leire] = come(finished, "Leire")
    assert ["change-partners" in finished.page(one) for one in (host, rival, leire)] == [True, False, False]
    with pytest.raises(RefusedError) as raised:
        matches.change_partners(finished.room.pk, rival.pk)
    assert (raised.value.reason, finished.now.table.ended) == (refusals.HOST_ONLY, True)
    turns.wait_for_a_seat(finished.room.pk, leire.pk, False)
    assert "change-partners" in finished.page(rival)
    matches.change_partners(finished.room.pk, rival.pk)
    assert finished.now.table is None
