import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.text import isolated
from games import store
from games.models import Match
from games.state.purpose import Purpose
from mus_site.loadtest.organiser import audit
from mus_site.personal_data.erasure import erase
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Member, Room
from rooms.services import bookings, membership, walkovers
from rooms.state import snapshot
from rooms.tournaments.formats.records import Ending, Result
from rooms.tournaments.models import FixtureRoom
from rooms.tournaments.services import results
from tests import scripts
from tests.factories import PlayerFactory
from tests.races import at_once
from tests.rooms.presence import arrive
from tests.scripts import LOSE, WIN, play, unlocked
from tests.tournaments.desk import problem, say_yes, soup, words
from tests.tournaments.four import Four

# Rooms are told of a change once it has been committed.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def desk(desk_for):
    return desk_for("knockout", 4, length="game")


@pytest.fixture
def four(desk, players, browser_of):
    return Four(desk, desk.open[0], players, browser_of)


def test_the_four_get_one_table_and_its_result_enters_by_itself_with_a_replay(desk, four, players):
    table = four.start()
    assert table.setup.purpose is Purpose.FIXTURE
    assert [table.seat_of(player.pk) for player in players] == [0, 1, 2, 3]
    assert "Being played online" in words(desk.get(by=Client()))
    assert not soup(desk.get(by=Client())).select("[data-test=replay]")
    assert "being played online" in problem(desk.send(four.fixture, 1, 0, four.browsers[0]))

    play(table, LOSE)
    assert four.result == Result(0, 1)
    assert sum("Played online" in line for line in desk.log) == 1
    replay = soup(desk.get(by=Client())).select_one("[data-test=replay]")["href"]
    assert [Client().get(replay + hand).status_code for hand in ("", "1/")] == [200, 200]
    assert "already has its result" in problem(
        desk.post(f"matches/{four.fixture.id}/", "table", four.browsers[0])
    )


def test_a_public_replay_has_the_names_that_were_entered_and_no_profiles(desk, four, players):
    entered = [
        desk.entrants(pair)[index].name for index in (0, 1) for pair in (four.fixture.a, four.fixture.b)
    ]
    play(four.start(), WIN)
    desk.do(f"pairs/{four.fixture.a}/", "substitute", entrant=players[0].entries.get().pk, name="Maite")
    replay = soup(desk.get(by=Client())).select_one("[data-test=replay]")["href"]
    assert Client().get(replay + "1/").context["names"] == [isolated(name) for name in entered]
    for hand in ("", "1/"):
        page = Client().get(replay + hand).text
        assert not re.search(rf"\b({'|'.join(player.name for player in players)}|Maite)\b", page)


def test_a_replay_calls_a_name_that_was_deleted_from_another_browser_a_former_player(
    desk, four, outsider, browser_of
):
    play(four.start(), WIN)
    desk.sit(four.fixture.a, browser=browser_of(outsider))
    erase(outsider)
    replay = soup(desk.get(by=Client())).select_one("[data-test=replay]")["href"]
    assert Client().get(replay + "1/").context["names"][0] == isolated("A former player")


def test_the_load_tests_audit_notices_a_result_that_is_not_its_tables(desk, four):
    play(four.start(), LOSE)
    assert audit(desk.tournament.code) == {"results": 1, "wrong_results": 0}
    desk.win(desk.fixture(four.fixture))
    assert audit(desk.tournament.code) == {"results": 1, "wrong_results": 1}


def test_watchers_are_the_organisers_choice(desk, four):
    page, stranger = f"matches/{four.fixture.id}/", Client()
    assert "Nobody is at" in problem(desk.post(page, "table", stranger))
    four.gather()
    assert desk.post(page, "table", stranger).status_code >= 400
    desk.do("settings/", "options", watchers="True")
    desk.do(page, "table", stranger)
    assert four.room.members.count() == 5
    desk.do("settings/", "options", watchers="False")
    assert four.room.members.filter(status__in=Member.ATTENDING).count() == 4


def test_the_venue_decides_what_a_player_may_do(desk, four):
    desk.do("settings/", "options", venue="cards")
    assert "real cards" in problem(desk.post(f"matches/{four.fixture.id}/", "table", four.browsers[0]))
    desk.do("settings/", "options", venue="online")
    assert "played online" in problem(desk.send(four.fixture, 1, 0, four.browsers[0]))


@pytest.mark.parametrize(
    "going", [membership.leave, lambda room_id, player_id: erase(Player.objects.get(pk=player_id))]
)
def test_whoever_leaves_the_match_gives_their_rivals_a_walkover(four, rival, going):
    four.start()
    going(four.room.pk, rival.pk)
    assert four.result == Result(1, 0, Ending.WALKOVER)


def test_a_walkover_can_be_claimed_only_after_the_fixtures_time_and_its_grace(desk, four, host, partner):
    desk.do("settings/", "options", venue="online")
    four.gather()
    for player in (host, partner):
        arrive(four.room.pk, player.pk)
        bookings.set_ready(four.room.pk, player.pk, True)
    for minutes_ago in (None, 10):
        if minutes_ago:
            start = timezone.now() - timedelta(minutes=minutes_ago)
            desk.do("rounds/1/", "times", starts_at=f"{start:%Y-%m-%dT%H:%M}")
        with pytest.raises(RefusedError):
            walkovers.claim(four.room.pk, host.pk)
    desk.do("settings/", "options", grace_minutes="5")
    walkovers.claim(four.room.pk, host.pk)
    assert four.result == Result(1, 0, Ending.WALKOVER)
    assert "Claimed after the grace period" in desk.log[-1]


@pytest.mark.parametrize("ending", ["played", "left", "decided"])
def test_a_pair_that_is_still_at_its_last_match_is_not_absent(
    desk_for, players, browser_of, monkeypatch, ending
):
    desk = desk_for("league", 4, length="game")
    first = Four(desk, desk.open[0], players, browser_of)
    later = next(one for one in desk.open if one.round == 2 and first.fixture.a in (one.a, one.b))
    waiting = [PlayerFactory(), PlayerFactory()]
    for index, player in enumerate(waiting):
        browser = desk.sit(later.a + later.b - first.fixture.a, index, browser_of(player))
        address = desk.do(f"matches/{later.id}/", "table", browser).url
        room = Room.objects.get(code=address.split("/")[2])
        arrive(room.pk, player.pk)
        bookings.set_ready(room.pk, player.pk, True)
    desk.do("rounds/2/", "times", starts_at="2020-01-01T20:00")
    desk.tournament.fixture_rooms.update(starts_at=timezone.now() - timedelta(hours=1))
    told = []
    monkeypatch.setattr(bookings, "_announce", told.append)

    table = first.start()
    assert room.pk in told
    assert "still playing another match" in words(browser.get(address), "[data-test=rivals-busy]")
    with pytest.raises(RefusedError) as refusal:
        walkovers.claim(room.pk, player.pk)
    assert refusal.value.reason is refusals.RIVALS_BUSY

    told.clear()
    if ending == "played":
        play(table, WIN)
    elif ending == "left":
        membership.leave(first.room.pk, players[1].pk)
    else:
        say_yes(desk.browser, desk.send(first.fixture, 0, 1))
    assert room.pk in told
    assert snapshot.load(room.pk).booking.starts_at == Match.objects.get(pk=table.match_id).ended_at
    with pytest.raises(RefusedError) as refusal:
        walkovers.claim(room.pk, player.pk)
    assert refusal.value.reason is refusals.GRACE_RUNNING


def test_a_round_that_runs_late_starts_its_grace_when_the_pairs_are_known(desk, players, browser_of):
    desk.do("rounds/2/", "times", starts_at="2020-01-01T20:00")
    before = timezone.now()
    for fixture in desk.open:
        desk.win(fixture)
    assert Four(desk, desk.open[0], players, browser_of).gather().booking.starts_at > before


def test_an_organisers_result_asks_first_and_then_calls_the_match_off(desk, four, host):
    table = four.start()
    question = desk.send(four.fixture, 0, 1)
    assert "would be called off" in words(question)
    assert not store.load(table.match_id).ended
    say_yes(desk.browser, question)
    assert store.load(table.match_id).ended
    assert four.result == Result(0, 1)
    assert not host.match_results.exclude(outcome="void").exists()


def test_a_result_that_is_taken_back_is_played_at_a_new_table(desk, four):
    play(four.start(), WIN)
    first = four.room
    desk.do(f"matches/{four.fixture.id}/", "clear", seen="1-0-played")
    play(four.start(), LOSE)
    assert four.room != first
    assert four.result == Result(0, 1)


def test_a_substitute_takes_the_reserved_seat_but_not_during_the_match(
    desk, four, host, outsider, browser_of
):
    page = f"pairs/{four.fixture.a}/"
    four.gather()
    desk.do(page, "substitute", entrant=host.entries.get().pk, name="Maite")
    assert snapshot.load(four.room.pk).seat_of(host.pk) is None
    four.players[0], four.browsers[0] = outsider, desk.sit(four.fixture.a, 1, browser_of(outsider))
    four.start()
    assert "being played" in problem(
        desk.post(page, "substitute", entrant=outsider.entries.get().pk, name="Eva")
    )


@pytest.mark.parametrize(("page", "do"), [("organise/", "undo-draw"), ("settings/", "delete")])
def test_a_table_closes_with_its_draw_or_its_tournament(desk, four, page, do):
    four.gather()
    desk.do(page, do, undone=0)
    four.room.refresh_from_db()
    assert four.room.closed
    assert not FixtureRoom.objects.exists()


def test_champions_who_played_online_get_the_achievement_and_a_correction_takes_it_back(desk, four, players):
    play(four.start(), WIN)
    desk.win(desk.open[0])
    [final] = desk.open
    desk.win(final, side=int(final.b == four.fixture.a))
    assert ["tournament" in unlocked(player) for player in players] == [True, False, True, False]
    assert scripts.statistics() == scripts.rebuilt()

    desk.agree(f"matches/{final.id}/", "clear", seen=results.token_of(desk.fixture(final).result))
    assert not any("tournament" in unlocked(player) for player in players)


@pytest.mark.parametrize(("length", "score"), [("vaca", Result(2, 1)), ("partida", Result(2, 0))])
def test_a_longer_match_enters_in_games_or_in_vacas(desk_for, players, browser_of, length, score):
    desk = desk_for("knockout", 4, length=length, games_per_vaca="2", vacas_per_partida="2")
    four = Four(desk, desk.open[0], players, browser_of)
    table = play(four.start(), LOSE)
    while not table.ended:
        table = play(table, WIN)
    assert four.result == score


def test_a_final_played_online_gives_the_achievement_at_once(desk, players, browser_of):
    for fixture in desk.open:
        desk.win(fixture)
    play(Four(desk, desk.open[0], players, browser_of).start(), LOSE)
    assert ["tournament" in unlocked(player) for player in players] == [False, True, False, True]


def test_only_an_organiser_drops_a_played_match_and_the_last_call_stands(desk_for, players, browser_of):
    desk = desk_for("lives", 4, length="game")
    first = desk.open[0]
    desk.win(first)
    while desk.open[0].round < 3:
        desk.win(desk.open[0], side=int(desk.open[0].a == first.a))
    while desk.open:
        desk.win(desk.open[0], side=int(desk.open[0].b == first.a))
    # With the first result reversed, the champions would have been out after the second round.
    final = desk.contest.fixtures[-1]
    desk.agree(f"matches/{first.id}/", "clear", seen="1-0-played")
    before, four = desk.contest, Four(desk, first, players, browser_of)
    assert "an organiser has to" in problem(desk.post(f"pairs/{first.a}/", "withdraw", four.browsers[0]))

    assert store.load(play(four.start(), LOSE).match_id).winner == 1
    assert desk.contest == before
    assert "an organiser has to enter it" in desk.log[-1]
    assert "0–1, to be confirmed" in words(desk.get("organise/"))
    assert "an organiser has to" in problem(desk.send(first, 0, 1, four.browsers[0]))
    say_yes(desk.browser, desk.send(first, 0, 1))
    assert (four.result, desk.fixture(final)) == (Result(0, 1), None)


@pytest.mark.parametrize("how", ["cleared", "reinstated", "drawn again"])
def test_a_fixture_that_is_reopened_after_its_time_has_its_grace_again(desk, players, browser_of, how):
    desk.do("rounds/1/", "times", starts_at="2020-01-01T20:00")
    fixture, before = desk.open[0], timezone.now()
    if how == "cleared":
        desk.do(f"matches/{fixture.id}/", "walkover", winner=fixture.a)
        desk.do(f"matches/{fixture.id}/", "clear", seen="1-0-walkover")
    elif how == "reinstated":
        for do in ("withdraw", "reinstate"):
            desk.agree(f"pairs/{fixture.b}/", do)
    else:
        for do in ("undo-draw", "draw"):
            desk.do("organise/", do, undone=0)
    assert Four(desk, desk.open[0], players, browser_of).gather().booking.starts_at > before


def test_a_deleted_players_place_still_has_a_name(four, rival):
    four.gather()
    erase(rival)
    for page in (four.room.get_absolute_url(), "/"):
        shown = words(four.browsers[0].get(page), "[data-seat='1'], .open-table")
        assert "A former player" in shown, page


def test_an_organisers_result_that_races_the_last_call_gives_one_outcome(desk, four, organiser):
    table, tournament, fixture = four.start(), desk.tournament, four.fixture
    agreed = soup(desk.send(fixture, 1, 0)).select_one("[name=agreed]")["value"]
    calls, last = LOSE.rsplit(", ", 1)
    table = play(table, calls)
    _call, refusal = at_once(
        lambda: scripts.go_on(table, last),
        lambda: results.decide(tournament.pk, organiser.pk, fixture.id, Result(1, 0), agreed=agreed),
    )
    assert four.result == (Result(0, 1) if refusal else Result(1, 0))
    assert sum(line.startswith(("Result:", "Played online:")) for line in desk.log) == 1
    assert store.load(table.match_id).ended
