"""Rooms that a sponsor books for one match."""

from datetime import timedelta

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from games.engine.match import Length, Rules
from games.state.purpose import Purpose
from games.state.table import Exit, Setup, Source
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms import refusals
from rooms.maintenance import scheduler
from rooms.models import IDLE_LIFETIME, Room
from rooms.realtime import database_queue
from rooms.realtime.lost_time import lost_time
from rooms.services import bookings, chat, claims, membership, walkovers
from rooms.sockets import messages
from rooms.state.fingerprint import fingerprints
from stats.models import MatchResult, Outcome
from tests.factories import PlayerFactory
from tests.races import at_once
from tests.rooms.life import Life
from tests.rooms.sponsor import ADDRESS, GRACE, NAMES, Cup
from tests.rooms.test_purposes import refusal_of
from tests.scripts import Clock
from tests.tables import redeal

SETUP = Setup(Rules(length=Length.GAME), turn_clock=15)
SECONDS = GRACE.total_seconds()
ALL_CALLED_OFF = [*((Exit.CALLED_OFF, seat) for seat in range(4)), ("ended", None)]


class Booked(Life):
    def come(self, *players, ready=False):
        for player in players:
            bookings.enter(self.room.pk, player)
            self.connect(player)
            if ready:
                bookings.set_ready(self.room.pk, player.pk, True)

    def claim(self, player):
        return refusal_of(walkovers.claim, self.room.pk, player.pk)

    def rebook(self):
        bookings.rebook(self.room.pk)

    @property
    def seated(self):
        now = self.now
        return [one and one.person.id for one in map(now.at, range(4))]


def ids(players):
    return [player.pk for player in players]


@pytest.fixture
def cup(players):
    with Cup(ids(players), timezone.now()) as cup:
        yield cup


@pytest.fixture
def life(cup, monkeypatch):
    """Nobody has come yet, and it is the booked time."""
    clock = Clock()
    clock.now = cup.booking.starts_at
    monkeypatch.setattr(timezone, "now", clock.read)
    return Booked(bookings.open_booked_room(SETUP), clock)


@pytest.fixture
def match(life, cup, players):
    life.come(*players, ready=True)
    redeal(life.now.table.match_id)
    assert cup.heard.pop() == "dealt"
    return life


def test_each_gets_their_seat_and_booked_name_and_nobody_is_host(life, players, outsider):
    life.come(outsider, *reversed(players), players[0])
    now = life.now
    assert (life.seated, now.seat_of(outsider.pk), now.host_id) == (ids(players), None, None)
    assert Room.objects.get().host is None
    assert tuple(now.at(seat).person.name for seat in range(4)) == NAMES
    assert fingerprints([now.room_id])[now.room_id].confirm(now)
    chat.say(now.room_id, players[0].pk, "Aupa")
    assert life.now.chat[0].person.name == NAMES[0]


def test_the_rooms_own_link_comes_to_the_same(life, cup, rival, outsider, browser_of):
    cup.change(watchers=False)
    join = reverse("join-room", args=[life.room.code])
    assert 'data-test="join"' in browser_of(rival).get(life.room.get_absolute_url()).text
    browser_of(rival).post(join, {"watch": ""})
    refused = browser_of(outsider).post(join, {"wait": ""})
    assert (refused.status_code, life.seated) == (400, [None, rival.pk, None, None])
    assert str(refusals.NO_WATCHERS) in refused.text
    assert ADDRESS not in browser_of(outsider).post(reverse("leave-room", args=[life.room.code])).url


def test_it_is_dealt_once_all_four_are_there_and_ready(life, cup, players):
    life.come(*players[:3], ready=True)
    bookings.set_ready(life.room.pk, players[0].pk, False)
    life.come(players[3], ready=True)
    life.disconnect(players[1])
    bookings.set_ready(life.room.pk, players[0].pk, True)
    life.wait(5)
    assert life.now.table is None
    life.connect(players[1])
    life.wait()
    table = life.now.table
    assert (table.setup.purpose, cup.heard) == (Purpose.FIXTURE, ["dealt"])
    assert tuple(person.name for person in table.people.values()) == NAMES


def test_readiness_does_not_outlast_a_long_absence(life, players):
    life.come(*players[:3], ready=True)
    life.disconnect(players[1])
    life.wait(120)
    life.come(players[3], ready=True)
    life.connect(players[1])
    life.wait()
    assert (life.now.table, life.now.at(1).ready) == (None, False)


@pytest.mark.parametrize("stage", ["lobby", "playing", "ended"])
def test_no_message_changes_the_seats_or_terms_and_no_page_offers_one(life, players, outsider, stage):
    life.come(outsider)
    life.come(*players, ready=stage != "lobby")
    if stage == "ended":
        life.play()
        membership.leave(life.room.pk, players[3].pk)
    allowed = {"refresh", "chat", "mute", "rename", "step_out", "claim", "withdraw_claim", "answer_claim"}
    allowed |= {"ready", "claim_walkover", "tell_waiting"}
    values = {"seat": 3, "player": players[1].pk, "choices": {"target": "30"}}
    pages = life.page(players[0]) + life.page(outsider)
    for kind in messages.RoomMessage.__subclasses__():
        if (tag := kind.__struct_config__.tag) not in allowed:
            message = kind(*(values.get(field, True) for field in kind.__struct_fields__))
            for player in (players[0], outsider):
                assert refusal_of(message.perform, life.room.pk, player.pk) == refusals.BOOKED, tag
            assert f'"type":"{tag}"' not in pages
            assert f'data-message="{tag}"' not in pages


def test_ordinary_rooms_know_no_readiness_or_walkover(room, host):
    assert refusal_of(bookings.set_ready, room.pk, host.pk, True) == refusals.NOT_BOOKED
    assert refusal_of(walkovers.claim, room.pk, host.pk) == refusals.NOT_BOOKED


def test_no_computer_calls_even_with_a_turn_clock(life, players):
    assert life.now.setup.turn_clock == 0
    Room.objects.update(setup=msgspec.to_builtins(replace(life.now.setup, turn_clock=15)))
    life.come(*players, ready=True)
    life.wait(3600)
    life.disconnect(players[life.now.table.hand.to_act[0]])
    life.wait(3600)
    assert not life.now.table.hand.calls
    life.connect(*players)
    life.play()
    assert {author.source for author in life.now.table.authors} == {Source.PLAYER}


def test_a_played_match_leads_to_the_sponsor_and_is_never_dealt_again(match, cup, players):
    match.play()
    assert cup.heard == [("ended", 0)]
    for player in players:
        membership.leave(match.room.pk, player.pk)
    match.connections.clear()
    match.come(*players)
    assert refusal_of(bookings.set_ready, match.room.pk, players[0].pk, True) == refusals.BOOKING_OVER
    page = match.page(players[0])
    assert "You win!" in page
    assert f'href="{ADDRESS}" data-test="onward"' in page


def test_a_lobby_walkover_needs_a_whole_pair_and_the_whole_grace(life, cup, host, partner, rival, outsider):
    life.come(host, ready=True)
    life.come(partner, rival, outsider)
    life.wait(SECONDS - 1)
    assert life.claim(host) == refusals.PAIR_INCOMPLETE
    life.come(partner, ready=True)
    assert life.claim(host) == refusals.GRACE_RUNNING
    assert ["claim-walkover" in life.page(one) for one in (host, rival, outsider)] == [True, False, False]
    life.wait(1)
    assert (life.claim(rival), life.claim(outsider)) == (refusals.PAIR_INCOMPLETE, refusals.SEATED_ONLY)
    assert (life.claim(host), life.claim(partner)) == (None, refusals.BOOKING_OVER)
    assert refusal_of(bookings.set_ready, life.room.pk, rival.pk, True) == refusals.BOOKING_OVER
    assert cup.heard == [("walkover", 0)]
    assert "win by walkover" in life.page(rival)


def test_rivals_who_are_there_and_not_ready_are_missing_but_only_if_there_is_a_time(life, cup, players):
    life.come(*players[0::2], ready=True)
    life.come(*players[1::2])
    life.wait(SECONDS)
    starts_at = cup.booking.starts_at
    cup.change(starts_at=None)
    assert life.claim(players[0]) == refusals.NO_TIME_SET
    cup.change(starts_at=starts_at)
    assert life.claim(players[0]) is None


@pytest.mark.parametrize("comes_back_unready", [False, True])
def test_a_ready_rival_who_drops_out_late_has_the_grace_again(life, players, comes_back_unready):
    life.come(*players[1::2], ready=True)
    life.wait(2 * SECONDS)
    life.disconnect(players[1])
    life.come(*players[0::2], ready=True)
    life.wait(SECONDS - 1)
    if comes_back_unready:
        life.connect(players[1])
    assert life.claim(players[0]) == refusals.GRACE_RUNNING
    life.wait(1)
    assert life.claim(players[0]) is None


def test_a_walkover_in_play_counts_from_the_drop_and_is_nobodys_loss(match, cup, host, partner, rival):
    assert match.speak(host.pk, rash=False)
    match.wait(2 * SECONDS)
    assert match.claim(host) == refusals.NOBODY_MISSING
    match.disconnect(rival)
    match.wait(SECONDS - 1)
    assert match.claim(host) == refusals.GRACE_RUNNING
    assert "Time until you can claim" in match.page(host)
    match.wait(1)
    with match.what_if():
        match.connect(rival)
        assert match.claim(host) == refusals.NOBODY_MISSING
    with match.what_if():
        match.disconnect(partner)
        assert match.claim(host) == refusals.PAIR_INCOMPLETE
    assert (match.claim(host), match.claim(partner)) == (None, refusals.BOOKING_OVER)
    match.connect(rival)
    match.wait()
    assert (cup.heard, match.now.table) == ([("walkover", 0), *ALL_CALLED_OFF], None)
    assert set(MatchResult.objects.values_list("outcome", flat=True)) == {Outcome.VOID}


@pytest.mark.parametrize("rival_returns", [False, True])
def test_claims_at_once_give_one_outcome(transactional_db, match, cup, host, partner, rival, rival_returns):
    match.disconnect(rival)
    match.wait(SECONDS)
    returning = [lambda: match.connect(rival)] if rival_returns else []
    answers = at_once(lambda: match.claim(host), lambda: match.claim(partner), *returning)[:2]
    if rival_returns and match.now.playing:
        assert (answers, cup.heard) == ([refusals.NOBODY_MISSING] * 2, [])
    else:
        assert answers in ([None, refusals.BOOKING_OVER], [refusals.BOOKING_OVER, None])
        assert cup.heard == [("walkover", 0), *ALL_CALLED_OFF]


@pytest.mark.parametrize("in_play", [False, True])
def test_the_grace_starts_again_after_an_outage_but_not_a_stall(life, players, in_play, monkeypatch):
    monkeypatch.setattr(lost_time, "_ended", lost_time._ended)
    life.come(*(players if in_play else players[0::2]), ready=True)
    life.disconnect(players[1])
    life.wait(SECONDS)
    lost_time.note()
    assert life.claim(players[0]) == refusals.GRACE_RUNNING
    # As another process would judge it.
    lost_time._outage_ended = None
    life.wait(SECONDS - 1)
    assert life.claim(players[0]) == refusals.GRACE_RUNNING
    life.wait(1)
    lost_time.note(2)
    assert life.claim(players[0]) is None


@pytest.mark.parametrize("told", [True, False])
def test_the_lobby_follows_the_booking(life, cup, players, outsider, told):
    substitute = PlayerFactory()
    life.come(*players[:3], ready=True)
    life.come(substitute, outsider)
    cup.give(1, substitute.pk, "Leire")
    cup.change(watchers=False)
    life.rebook() if told else life.wait()
    now = life.now
    assert (now.at(1).person.id, now.at(1).person.name, now.at(1).ready) == (substitute.pk, "Leire", False)
    assert set(now.attendees) == {players[0].pk, players[2].pk, substitute.pk}


def test_one_player_with_two_places_gets_one_seat(life, cup, host):
    cup.give(2, host.pk)
    life.come(host)
    life.wait()
    assert life.seated == [host.pk, None, None, None]


def test_a_decision_calls_the_match_off(match, cup, host):
    match.speak(host.pk, rash=False)
    cup.change(decided=True)
    match.rebook()
    assert cup.heard == ALL_CALLED_OFF
    assert set(MatchResult.objects.values_list("outcome", flat=True)) == {Outcome.VOID}
    assert "decided away from this table" in match.page(host)
    cup.change(decided=False)
    assert refusal_of(bookings.set_ready, match.room.pk, host.pk, True) == refusals.BOOKING_OVER


def test_a_decision_in_the_lobby_can_be_taken_back(life, cup, players):
    cup.change(decided=True)
    life.come(*players)
    assert refusal_of(bookings.set_ready, life.room.pk, players[0].pk, True) == refusals.BOOKING_OVER
    cup.change(decided=False)
    life.come(*players, ready=True)
    assert life.now.playing


@pytest.mark.parametrize("by_the_pairs_link", [True, False])
def test_in_play_a_seat_passes_only_at_the_partners_word(match, cup, players, outsider, by_the_pairs_link):
    cup.change(watchers=False)
    match.disconnect(players[1])
    if by_the_pairs_link:
        cup.give(1, outsider.pk)
        match.rebook()
        bookings.enter(match.room.pk, outsider)
        assert claims.claimable_seats(match.now, outsider.pk) == [1]
    claims.claim(match.room.pk, outsider.pk, 1)
    match.connect(outsider)
    match.wait()
    assert match.seated == ids(players)
    assert refusal_of(claims.answer, match.room.pk, players[0].pk, outsider.pk, True)
    claims.answer(match.room.pk, players[3].pk, outsider.pk, True)
    match.rebook()
    assert (match.seated[1], match.now.table.people[1].name) == (outsider.pk, NAMES[1])
    assert cup.heard == [(Exit.RECLAIMED, 1)]
    outsider.refresh_from_db()
    assert outsider.name == players[1].name
    match.disconnect(players[0])
    match.wait(SECONDS)
    assert (match.claim(outsider), cup.heard[1]) == (None, ("walkover", 1))


def test_a_seat_that_passed_in_the_lobby_is_good_until_its_place_is_given_again(life, cup, players, outsider):
    life.come(*players[1:], ready=True)
    claims.claim(life.room.pk, outsider.pk, 1)
    claims.answer(life.room.pk, players[3].pk, outsider.pk, True)
    life.rebook()
    with life.what_if():
        life.come(outsider, players[0], ready=True)
        assert life.now.table.seat_of(outsider.pk) == 1
    with life.what_if():
        membership.leave(life.room.pk, outsider.pk)
        assert life.seated[1] == players[1].pk
    for holder in (outsider, players[1]):
        cup.give(1, holder.pk)
        life.rebook()
        assert life.seated[1] == holder.pk


def test_leaving_the_lobby_keeps_the_place(life, cup, host, outsider, browser_of):
    life.come(host, outsider)
    assert "Your place stays reserved" in life.page(host)
    assert browser_of(host).post(reverse("leave-room", args=[life.room.code])).url == ADDRESS
    life.wait()
    assert life.seated == [None] * 4
    life.come(host)
    assert (life.seated[0], cup.heard) == (host.pk, [])


@pytest.mark.parametrize("deleted", [False, True])
def test_leaving_the_match_forfeits_it(match, cup, host, rival, deleted):
    assert "your pair loses it" in match.page(rival)
    erase(rival) if deleted else membership.leave(match.room.pk, rival.pk)
    assert cup.heard == [(Exit.LEFT, 1), *((Exit.CALLED_OFF, seat) for seat in (0, 2, 3)), ("ended", None)]
    assert "A player left the match" in match.page(host)


@pytest.mark.parametrize("in_play", [False, True])
def test_a_merged_player_keeps_the_seat(life, cup, players, outsider, in_play):
    life.come(*players[1:], ready=True)
    life.come(players[0], ready=in_play)
    heard = list(cup.heard)
    merge(players[1], outsider)
    cup.give(1, outsider.pk)
    life.rebook()
    assert (life.seated[1], life.now.at(1).person.name, cup.heard) == (outsider.pk, NAMES[1], heard)


def test_closing(match, cup):
    with match.what_if():
        membership.close(match.room, called_off=True)
    assert cup.heard == ALL_CALLED_OFF
    cup.heard.clear()
    match.clock.now += IDLE_LIFETIME - timedelta(hours=1)
    assert scheduler.close_idle_rooms() == 0
    match.clock.now += timedelta(hours=2)
    assert (scheduler.close_idle_rooms(), cup.heard) == (1, [("ended", None)])
    match.rebook()


@pytest.mark.parametrize("in_play", [False, True])
def test_without_its_sponsor_it_admits_nobody_and_deals_nothing(
    life, cup, players, outsider, client, in_play
):
    life.come(*players, ready=in_play)
    cup.booking = None
    life.rebook()
    assert refusal_of(bookings.enter, life.room.pk, outsider) == refusals.BOOKING_OVER
    assert refusal_of(bookings.set_ready, life.room.pk, players[0].pk, True) == refusals.BOOKING_OVER
    assert life.claim(players[0]) == refusals.BOOKING_OVER
    assert client.get(life.room.get_absolute_url()).status_code == 200
    if in_play:
        life.play()
    assert 'href="/" data-test="onward"' in life.page(players[0])


def test_the_home_page_names_the_sponsor_and_the_other_three(life, host, browser_of):
    life.come(host)
    page = browser_of(host).get("/", follow=True).text
    assert "Copa de San Fermín" in page
    assert [name in page for name in NAMES] == [False, True, True, True]


def test_a_snapshot_costs_no_more_than_an_ordinary_rooms_besides_asking_the_sponsor(life, players, full_room):
    def queries(room):
        with CaptureQueriesContext(connection) as made:
            assert Life(room, None).now
        return len(made)

    life.come(*players)
    # Tournaments are asked too, in one query.
    assert queries(life.room) <= queries(full_room)


async def test_the_last_ready_deals_on_every_page(connect, cup, players):
    room = await database_queue.run(bookings.open_booked_room, SETUP)
    pages = []
    for player in players:
        await database_queue.run(bookings.enter, room.pk, player)
        pages.append(await connect(room, player))
    assert await pages[0].refusal(type="start") == refusals.BOOKED
    for page in pages:
        await page.send(type="ready", ready=True)
    for page in pages:
        await page.until(lambda page=page: page.state.get("mode") == "table")
        assert page is pages[1] or NAMES[1] in page.regions["occupant-1"]
    await database_queue.run(cup.change, decided=True)
    await database_queue.run(bookings.rebook, room.pk)
    await pages[0].until(lambda: 'data-test="ending"' in pages[0].regions.get("seating", ""))
