"""A claimed walkover decides a fixture only if it is online alone, has a time, and has no reported result."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import store
from rooms.models import Connection, Room
from rooms.services import bookings, walkovers
from rooms.state import snapshot
from rooms.tournaments.formats.records import Ending, Result
from tests.rooms.presence import arrive
from tests.scripts import WIN, play
from tests.tournaments.desk import problem, say_yes, soup, words
from tests.tournaments.four import Four

pytestmark = pytest.mark.django_db(transaction=True)

LONG_AGO = "2020-01-01T20:00"
WON_BY_THE_CLAIMANTS = Result(0, 1, Ending.WALKOVER)


class Claimants(Four):
    """Seats 1 and 3 claim."""

    @property
    def page(self):
        return f"matches/{self.fixture.id}/"

    def wait_in_the_lobby(self, seats=(1, 3)):
        for player in (self.gather().players[seat] for seat in seats):
            arrive(self.room.pk, player.pk)
            bookings.set_ready(self.room.pk, player.pk, True)

    def lose_a_rival(self):
        table = self.start()
        an_hour_ago = timezone.now() - timedelta(hours=1)
        self.room.members.update(joined_at=an_hour_ago)
        Connection.objects.filter(member__player=self.players[0]).update(expires_at=an_hour_ago)
        return table

    def claim(self):
        walkovers.claim(self.room.pk, self.players[1].pk)

    def at_the_table(self, selector, seat=1):
        return words(self.browsers[seat].get(self.room.get_absolute_url()), selector)


@pytest.fixture
def desk(desk_for):
    return desk_for("knockout", 4, length="game")


@pytest.fixture
def four(desk, players, browser_of):
    return Claimants(desk, desk.open[0], players, browser_of)


@pytest.fixture
def claimed(desk, four):
    desk.do("rounds/1/", "times", starts_at=LONG_AGO, deadline=LONG_AGO)
    four.wait_in_the_lobby()
    four.claim()
    return four


@pytest.mark.parametrize(
    ("venue", "timed", "reported", "playing", "decides"),
    [
        ("online", True, False, False, True),
        ("online", True, False, True, True),
        ("online", False, False, True, False),
        ("online", True, True, False, False),
        ("online", True, True, True, False),
        ("either", True, True, False, False),
        ("either", True, False, False, False),
        ("either", True, False, True, False),
        ("cards", True, False, True, False),
    ],
)
def test_when_a_claim_decides(desk, four, venue, timed, reported, playing, decides):
    if timed:
        desk.do("rounds/1/", "times", starts_at=LONG_AGO)
    if reported:
        desk.send(four.fixture, 1, 0, four.browsers[0])
    four.lose_a_rival() if playing else four.wait_in_the_lobby()
    desk.do("settings/", "options", venue=venue)
    assert ("your pair wins it" if decides else "goes to the organiser") in four.at_the_table("#walkover")

    four.claim()
    room = snapshot.load(four.room.pk)
    assert four.result == (WON_BY_THE_CLAIMANTS if decides else None)
    assert (room.progress == Room.Progress.WALKOVER, room.playing) == (decides, playing and not decides)
    assert bool(soup(desk.get("organise/")).select("[data-test=judge-claim]")) is not decides
    assert bool(four.at_the_table("[data-test=claim-referred]")) is not decides


def test_the_losers_claim_leaves_a_reported_result_to_be_confirmed(desk, four):
    desk.do("rounds/1/", "times", starts_at=LONG_AGO)
    desk.send(four.fixture, 1, 0, four.browsers[0])
    four.wait_in_the_lobby()
    four.claim()
    assert "A result has also been reported" in words(desk.get(four.page), "[data-test=claim]")
    assert "1–0, to be confirmed" in words(desk.get(four.page))
    desk.send(four.fixture, 1, 0, four.browsers[1])
    assert (four.result, desk.tournament.claims.count()) == (Result(1, 0), 0)


def test_everyone_is_told_of_a_claim_once(desk, claimed):
    claimed.claim()
    told = f"{desk.name(claimed.fixture.b)} claim"
    assert sum(line.startswith(told) for line in desk.log) == 1
    assert "Your claim has gone to the organiser" in claimed.at_the_table("[data-test=claim-referred]", 3)
    assert not claimed.at_the_table("[data-test=claim-walkover]")
    assert "The waiting pair has claimed" in claimed.at_the_table("[data-test=claim-referred]", 0)
    for browser in (Client(), *claimed.browsers[:2]):
        for page in ("", claimed.page):
            assert told in words(desk.get(page, browser), "[data-test=claimed]")
            assert not soup(desk.get(page, browser)).select("[data-test=claims], [data-test=claim]")
    for address in ("/", desk.url, desk.url + "organise/"):
        assert "A walkover has been claimed" in words(desk.browser.get(address))


def test_the_organiser_grants_a_claim(desk, claimed):
    desk.do(claimed.page, "walkover", winner=claimed.fixture.b)
    assert claimed.result == WON_BY_THE_CLAIMANTS
    assert "decided away from this table" in claimed.at_the_table("[data-test=ending]")
    desk.do(claimed.page, "clear", seen="0-1-walkover")
    assert not words(desk.get("organise/"), "[data-test=claims]")


def test_only_the_organiser_turns_a_claim_down_and_it_can_be_made_again(desk, claimed):
    pair = claimed.fixture.b
    assert "Only an organiser" in problem(
        desk.post(claimed.page, "turn-down", claimed.browsers[0], winner=pair)
    )
    for _tap in range(2):
        desk.do(claimed.page, "turn-down", winner=pair)
    assert sum("was turned down" in line for line in desk.log) == 1
    assert (claimed.result, claimed.booking.referred) == (None, frozenset())
    claimed.claim()
    assert claimed.booking.referred == {1}


def test_a_claim_lapses_when_the_rivals_come(desk, claimed):
    claimed.wait_in_the_lobby(seats=(0, 2))
    assert snapshot.load(claimed.room.pk).playing
    assert not desk.tournament.claims.exists()


def test_a_claim_made_in_play_lapses_if_the_match_is_finished(desk, four):
    table = four.lose_a_rival()
    four.claim()
    play(table, WIN)
    assert (four.result, desk.tournament.claims.count()) == (Result(1, 0), 0)


def test_granting_a_claim_made_in_play_calls_the_match_off(desk, four):
    table = four.lose_a_rival()
    four.claim()
    desk.agree(four.page, "walkover", winner=four.fixture.b)
    assert (four.result, store.load(table.match_id).ended) == (WON_BY_THE_CLAIMANTS, True)


def test_closing_a_round_spares_a_claim(desk, claimed):
    say_yes(desk.browser, desk.post("rounds/1/", "close"))
    assert [one.id for one in desk.open] == [claimed.fixture.id]


def test_undoing_the_draw_ends_a_claim(desk, claimed):
    desk.do("organise/", "undo-draw", undone=0)
    assert not desk.tournament.claims.exists()


def test_a_pair_that_waits_with_no_time_tells_the_organiser_who_starts_the_grace_period(desk, four):
    four.wait_in_the_lobby()
    assert four.at_the_table("[data-test=tell-waiting]")
    walkovers.tell_waiting(four.room.pk, four.players[0].pk)
    assert not desk.tournament.claims.exists()
    for seat in (1, 3):
        walkovers.tell_waiting(four.room.pk, four.players[seat].pk)
    assert sum("were waiting online" in line for line in desk.log) == 1
    assert four.at_the_table("[data-test=waiting-told]", 3)
    told = f"{desk.name(four.fixture.b)} have told the organiser"
    assert told in words(desk.get("organise/"), "[data-test=pair-waiting]")
    assert told in words(desk.get(by=four.browsers[0]), "[data-test=next]")
    assert "A pair is waiting online" in words(desk.browser.get("/"))

    assert "Only an organiser" in problem(desk.post(four.page, "start-grace", four.browsers[1]))
    desk.do(four.page, "start-grace")
    assert four.at_the_table("[data-test=grace]")
    assert not words(desk.get("organise/"), "[data-test=decisions]")


def test_a_wait_that_the_organiser_leaves_can_be_told_again(desk, four):
    four.wait_in_the_lobby()
    walkovers.tell_waiting(four.room.pk, four.players[1].pk)
    desk.do(four.page, "leave-waiting", winner=four.fixture.b)
    assert four.at_the_table("[data-test=tell-waiting]")
    assert not any("turned down" in line for line in desk.log)
