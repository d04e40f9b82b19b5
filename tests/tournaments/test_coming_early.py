"""A fixture's four wait in its room, and are dealt when its time comes."""

from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.engine.match import Length
from games.state.table import Setup
from rooms.realtime import database_queue
from rooms.services import bookings, claims, presence
from rooms.terms.setup import read_setup
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Result
from rooms.tournaments.services import draws, pairs, schedule, seats, tournaments
from rooms.tournaments.services.results import token_of
from tests.factories import PlayerFactory
from tests.rooms.conftest import connect  # noqa: F401
from tests.rooms.life import Life
from tests.scripts import Clock
from tests.tournaments.desk import say_yes, words
from tests.tournaments.four import Four
from tests.tournaments.test_clubs_and_people import merge

# Rooms are told of a change once it has been committed.
pytestmark = pytest.mark.django_db(transaction=True)

HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    clock.now = timezone.now().replace(second=0, microsecond=0) + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", clock.read)
    return clock


@pytest.fixture
def desk(desk_for, request):
    return desk_for(getattr(request, "param", "league"))


@pytest.fixture
def start_in(clock, desk):
    def set_time(seconds):
        time = f"{clock.now + timedelta(seconds=seconds):%Y-%m-%dT%H:%M}" if seconds else ""
        desk.do("rounds/1/", "times", starts_at=time)

    return set_time


@pytest.fixture
def gather(clock, desk, browser_of):
    """Has a fixture's four ready in its room, and gives that room's life."""
    people = {}

    def ready(fixture):
        for pair in {fixture.a, fixture.b} - people.keys():
            people[pair] = PlayerFactory.create_batch(2)
        players = [people[(fixture.a, fixture.b)[seat % 2]][seat // 2] for seat in range(4)]
        life = Life(Four(desk, fixture, players, browser_of).gather().room, clock)
        life.players = players
        life.connect(*players)
        for player in players:
            bookings.set_ready(life.room.pk, player.pk, True)
        return life

    return ready


@pytest.fixture
def waiting(desk, start_in, gather):
    start_in(HOUR)
    return gather(desk.open[0])


def is_dealt_in(life, seconds):
    """Then, and no sooner."""
    life.wait(seconds - 1)
    sooner = life.now.playing
    life.wait(1)
    return life.now.playing and not sooner


def test_they_are_told_what_they_wait_for_and_are_dealt_at_the_time_that_it_was_moved_to(waiting, start_in):
    assert "Time until this match starts" in waiting.page(waiting.players[0])
    start_in(2 * HOUR)
    assert f'data-before="{int(waiting.clock.now.timestamp()) + 2 * HOUR}"' in waiting.page(
        waiting.players[0]
    )
    assert is_dealt_in(waiting, 2 * HOUR)


def test_they_are_dealt_at_once_when_the_time_is_taken_away(waiting, start_in):
    start_in(None)
    waiting.wait()
    assert waiting.now.playing


def test_all_four_together_may_start_sooner(waiting):
    for player in waiting.players:
        assert not waiting.now.playing
        bookings.set_ready(waiting.room.pk, player.pk, True, early=True)
    assert waiting.now.playing


def test_a_server_that_is_down_at_the_time_deals_as_the_pages_return(waiting):
    waiting.clock.now += timedelta(seconds=HOUR + 600)
    ids = [player.pk for player in waiting.players]
    with waiting.what_if():
        waiting.connections = dict(zip(ids, presence.arrive_together(waiting.room.pk, ids), strict=True))
        waiting.wait()
        assert not waiting.now.playing, "whoever stayed away themselves must say again that they are ready"
    returned = presence.arrive_together(waiting.room.pk, ids, after_lost_time=True)
    waiting.connections = dict(zip(ids, returned, strict=True))
    waiting.wait()
    assert waiting.now.playing


def test_a_pair_that_waits_in_two_rooms_is_dealt_into_one(desk, waiting, gather):
    other = gather(desk.open[2])
    assert is_dealt_in(waiting, HOUR)
    other.wait()
    assert not other.now.playing
    assert other.now.booking.busy


def test_after_a_withdrawal_the_room_says_so_and_never_deals(desk, waiting):
    desk.agree(f"pairs/{desk.open[0].b}/", "withdraw")
    waiting.wait(HOUR)
    assert waiting.now.table is None
    assert "decided away from this table" in waiting.page(waiting.players[0])


@pytest.mark.sweep
@pytest.mark.parametrize("desk", ["knockout"], indirect=True)
def test_a_correction_that_changes_the_rivals_ends_the_wait(clock, desk, gather):
    first, second = desk.open
    desk.do("rounds/2/", "times", starts_at=f"{clock.now + timedelta(hours=1):%Y-%m-%dT%H:%M}")
    desk.win(first)
    desk.win(second)
    final = gather(desk.open[0])
    seen = token_of(desk.fixture(first).result)
    desk.agree(f"matches/{first.id}/", "save", games_a=0, games_b=3, seen=seen)
    final.wait(HOUR)
    assert final.now.table is None
    assert "the pairings have changed" in final.page(final.players[0])


@pytest.mark.sweep
def test_the_tournaments_own_start_holds_them_too_and_its_coming_tells_no_room(
    desk, organiser, clock, gather
):
    tournaments.configure(desk.tournament.pk, organiser.pk, {"starts_at": clock.now + timedelta(hours=1)})
    waiting = gather(desk.open[0])
    waiting.wait(HOUR - 1)
    before, clock.now = waiting.now, clock.now + timedelta(seconds=1)
    seats.caught_up(desk.tournament)
    assert (before.playing, waiting.now.active_at) == (False, before.active_at)
    waiting.wait()
    assert waiting.now.playing


def test_terms_that_change_during_the_wait_are_those_of_the_match(desk, organiser, waiting):
    rules = replace(read_setup(desk.tournament.setup).rules, length=Length.GAME, target=30)
    tournaments.set_terms(desk.tournament.pk, organiser.pk, Setup(rules), final=False)
    assert is_dealt_in(waiting, HOUR)
    assert waiting.now.table.rules == rules


async def test_open_pages_are_dealt_at_the_time(connect, desk, organiser, players, browser_of):  # noqa: F811
    def start_in(seconds):
        time = timezone.now() + timedelta(seconds=seconds)
        schedule.time_round(desk.tournament.pk, organiser.pk, 1, time, None)

    await database_queue.run_alone(start_in, HOUR)
    four = await database_queue.run_alone(lambda: Four(desk, desk.open[0], players, browser_of).gather())
    pages = [await connect(four.room, player) for player in players]
    for page in pages:
        await page.send(type="ready", ready=True, early=page is pages[1])
    await pages[0].until(lambda: pages[0].regions["seating"].count("data-ready") == 4)
    assert "For starting now" in pages[0].regions["start"]
    await database_queue.run_alone(start_in, 1.2)
    for page in pages:
        await page.until(lambda page=page: page.state.get("mode") == "table")


def test_a_match_that_a_correction_makes_the_final_is_dealt_on_the_finals_terms(
    desk_for, organiser, clock, browser_of, monkeypatch
):
    monkeypatch.setattr(draws.secrets, "randbits", lambda _: 0)
    desk = desk_for("lives", 3)
    short = replace(read_setup(desk.tournament.setup).rules, length=Length.GAME, target=30)
    tournaments.set_terms(desk.tournament.pk, organiser.pk, Setup(short), final=True)

    def outcomes(contest):
        fixture = next(one for one in contest.fixtures if one.is_open)
        return [contests.record(contest, fixture.id, Result(*games)) for games in ((3, 0), (0, 3))]

    def turns_on_the_second_result(side):
        one, other = (after.fixtures[-1] for after in outcomes(outcomes(desk.contest)[side]))
        return one.final != other.final

    desk.win(desk.open[0], next(filter(turns_on_the_second_result, (0, 1))))
    [second] = desk.open
    desk.win(second)
    [third] = desk.open
    room = Four(desk, third, PlayerFactory.create_batch(4), browser_of).gather().room

    result = desk.fixture(second).result
    answer = desk.send(desk.fixture(second), result.games_b, result.games_a)
    assert (answer if answer.status_code == 302 else say_yes(desk.browser, answer)).status_code == 302

    room.refresh_from_db()
    assert desk.fixture(third).final != third.final
    assert (read_setup(room.setup).rules == short) == desk.fixture(third).final


def test_round_by_round_a_match_that_was_put_off_is_dealt_at_its_own_time(desk, organiser, clock, gather):
    tournament_id, (put_off, other, *_) = desk.tournament.pk, desk.open
    tournaments.configure(tournament_id, organiser.pk, {"by_rounds": True})
    time = clock.now.replace(microsecond=0) + timedelta(days=2)
    schedule.move_fixture(tournament_id, organiser.pk, put_off.id, time, None)
    for fixture in (other, *(one for one in desk.open if one.round == 2)):
        desk.win(fixture)
    schedule.time_round(tournament_id, organiser.pk, 3, time + timedelta(hours=2), None)
    clock.now = time - timedelta(minutes=10)
    assert seats.caught_up(desk.tournament).seating.round == 3
    assert is_dealt_in(gather(put_off), 600)


def test_those_who_wait_are_not_dealt_once_it_is_to_be_played_with_cards(desk, organiser, waiting):
    tournaments.configure(desk.tournament.pk, organiser.pk, {"venue": "cards"})
    waiting.wait(2 * HOUR)
    assert not waiting.now.playing
    assert desk.contest.fixtures[0].is_open


def test_a_player_whose_partner_is_replaced_stays_ready(desk, organiser, waiting):
    pair = desk.open[0].a
    pairs.substitute(desk.tournament.pk, organiser.pk, pair, desk.entrants(pair)[0].pk, "Maite")
    assert all(waiting.now.attendees[one.pk].ready for one in waiting.players[1:])


def test_an_undone_draw_does_not_tell_those_who_wait_to_open_a_room(desk, organiser, waiting, browser_of):
    draws.undo(desk.tournament.pk, organiser.pk, desk.tournament.undone_fixtures)
    page = browser_of(waiting.players[0]).get(waiting.room.get_absolute_url())
    assert "This tournament’s table has closed" in words(page)


def test_a_restart_does_not_revive_a_ready_that_is_days_old(clock, desk, start_in, gather):
    start_in(7 * 24 * HOUR)
    life = gather(desk.open[0])
    life.disconnect(life.players[0])
    clock.now += timedelta(days=3)
    presence.arrive_together(life.room.pk, [life.players[0].pk], after_lost_time=True)
    assert not life.now.attendees[life.players[0].pk].ready


def test_a_browser_whose_place_has_passed_on_is_told_so(desk, organiser, waiting, browser_of):
    pair, address = desk.open[0].a, waiting.room.get_absolute_url()
    pairs.substitute(desk.tournament.pk, organiser.pk, pair, desk.entrants(pair)[0].pk, "Maite")
    waiting.wait()
    assert "it has passed to your other" in words(browser_of(waiting.players[0]).get(address))
    assert "it has passed to your other" not in words(browser_of(PlayerFactory()).get(address))


def test_combining_two_earlier_browsers_leaves_the_seat_with_the_latest(desk, waiting, browser_of):
    (first, _, partner, _), (second, latest) = waiting.players, PlayerFactory.create_batch(2)
    room, fixture = waiting.room, desk.open[0]
    desk.do(f"matches/{fixture.id}/", "table", desk.sit(fixture.a, 0, browser_of(second)))
    claims.claim(room.pk, latest.pk, 0)
    claims.answer(room.pk, partner.pk, latest.pk, True)
    merge(second, first)
    waiting.wait()
    assert waiting.now.seat_of(latest.pk) == 0


def test_the_home_page_does_not_count_its_reader_as_missing_from_a_table_where_they_are(waiting, browser_of):
    waiting.disconnect(waiting.players[3])
    assert "1 more needed" in words(browser_of(waiting.players[0]).get("/"))
    waiting.disconnect(waiting.players[0])
    assert "2 more needed" in words(browser_of(waiting.players[0]).get("/"))
